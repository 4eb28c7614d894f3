#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace geodesic {

// How the effort of a search grows with its steps, such as its depth, to forecast its end.
class Trend {
 public:
  // `step` is done. Steps count from 1.
  void record(double step, double effort) {
    if (!points_.empty() && effort < 1.1 * points_.back().effort) return;
    points_.push_back({step, std::max(effort, 1.0)});
  }

  // The effort at `last_step`, if it has taken `effort` to come within `step`. It assumes a power
  // law through the last three quarters of that, which errs on the hopeful side.
  double extrapolate(double step, double effort, double last_step) const {
    const auto is_recent = [&](Point point) {
      return point.effort > effort / 4 || point.step >= step;
    };
    const auto recent = std::ranges::find_if(points_, is_recent);
    if (recent == points_.begin()) return effort * last_step / step;
    const Point from = recent[-1];
    const double power = std::log(effort / from.effort) / std::log(step / from.step);
    // A step that has taken many times as long as all before it may go on for as many times again.
    const double overdue = std::max(effort / (4 * points_.back().effort), 1.0);
    return effort * overdue * std::pow(last_step / step, power);
  }

 private:
  struct Point {
    double step, effort;
  };

  std::vector<Point> points_;
};

}  // namespace geodesic

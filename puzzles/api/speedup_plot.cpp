#include <absl/strings/str_format.h>

#include <algorithm>
#include <cmath>

#include "puzzles/api/scale.h"
#include "puzzles/render/chart.h"
#include "puzzles/render/svg.h"

namespace geodesic {
namespace {

constexpr double kRoomForLabel = 36;
constexpr const char* kMeasuredStroke = R"(stroke="#1f5fbf" stroke-width="2.5")";
constexpr const char* kIdealStroke = R"(stroke="#777" stroke-width="1.5" stroke-dasharray="6 4")";

std::string measured_curve(const std::vector<Timing>& timings, const Chart& chart) {
  std::string points;
  std::string marks;
  double labelled = -kRoomForLabel;
  for (const Timing& timing : timings) {
    const Point at = chart.at(timing.threads, timing.speedup);
    absl::StrAppendFormat(&points, "%.1f,%.1f ", at.x, at.y);
    marks += svg_circle(at, 4, R"(fill="#1f5fbf")");
    const bool crowded = &timing != &timings.back() &&
                         (at.x - labelled < kRoomForLabel || Chart::kRight - at.x < kRoomForLabel);
    marks += chart.tick(timing.threads, crowded ? "" : std::to_string(timing.threads));
    if (crowded) continue;
    labelled = at.x;
    marks += svg_text(at - Point{0, 12}, "middle", absl::StrFormat("%.2f", timing.speedup));
  }
  return absl::StrFormat("<polyline points=\"%s\" fill=\"none\" %s/>\n%s", points, kMeasuredStroke,
                         marks);
}

std::string legend_entry(double x, const char* stroke, const char* name) {
  const Point at{Chart::kLeft + x, Chart::kTop - 18};
  return svg_line(at, at + Point{28, 0}, stroke) + svg_text(at + Point{36, 4}, "start", name);
}

}  // namespace

std::string plot_speedup(const Scaling& scaling, const std::string& title) {
  const std::vector<Timing>& timings = scaling.timings;
  const double most_threads = timings.back().threads;
  const double ideal = most_threads / timings.front().threads;
  const double highest = std::max(ideal, std::ranges::max(timings, {}, &Timing::speedup).speedup);
  const Chart chart(most_threads, highest, std::exp2(std::ceil(std::log2(highest / 8))));
  const auto in_digits = [](double level) { return absl::StrFormat("%g", level); };
  return Chart::document(title, scaling.hardware.in_words(),
                         legend_entry(0, kMeasuredStroke, "measured") +
                             legend_entry(130, kIdealStroke, "ideal") +
                             chart.axes("threads", "speed-up", in_digits) +
                             svg_line(chart.at(0, 0), chart.at(most_threads, ideal), kIdealStroke) +
                             measured_curve(timings, chart));
}

}  // namespace geodesic

#include <absl/strings/str_format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "puzzles/api/scale.h"
#include "puzzles/render/chart.h"
#include "puzzles/render/svg.h"

namespace geodesic {
namespace {

constexpr double kRoomForLabel = 36;
constexpr const char* kIdealStroke = R"(stroke="#777" stroke-width="1.5" stroke-dasharray="6 4")";

// The legend lies under the chart.
constexpr int kLegendColumns = 2;
constexpr double kLegendRow = 20;

const char* colour_of_curve(std::size_t curve) {
  constexpr std::array kColours{"#1f5fbf", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#222222"};
  return kColours[curve % kColours.size()];
}

std::string stroke_of_curve(std::size_t curve) {
  return absl::StrFormat(R"(stroke="%s" stroke-width="2.5" stroke-dasharray="%d %d")",
                         colour_of_curve(curve), 3 * (curve / 6), curve < 6 ? 0 : 3);
}

std::string measured_curve(const std::vector<Timing>& timings, std::size_t curve,
                           const std::set<int>& labelled, const Chart& chart) {
  std::string points;
  std::string marks;
  for (const Timing& timing : timings) {
    const Point at = chart.at(timing.threads, timing.speedup);
    absl::StrAppendFormat(&points, "%.1f,%.1f ", at.x, at.y);
    marks += svg_circle(at, 4, absl::StrFormat(R"(fill="%s")", colour_of_curve(curve)));
    if (labelled.contains(timing.threads))
      marks += svg_text(at - Point{0, 12}, "middle", absl::StrFormat("%.2f", timing.speedup));
  }
  return absl::StrFormat("<polyline points=\"%s\" fill=\"none\" %s/>\n%s", points,
                         stroke_of_curve(curve), marks);
}

std::string legend_entry(std::size_t number, const std::string& stroke, const std::string& name) {
  const auto [row, column] = std::div(static_cast<int>(number), kLegendColumns);
  const Point at{Chart::kLeft + 270.0 * column, Chart::kHeight + kLegendRow * row + 6};
  return svg_line(at, at + Point{28, 0}, stroke) + svg_text(at + Point{36, 4}, "start", name);
}

}  // namespace

std::string plot_speedup(const Curves& curves, const std::string& title) {
  std::set<int> counts;
  double highest = 0;
  for (const auto& [name, scaling] : curves) {
    for (const Timing& timing : scaling.timings) {
      counts.insert(timing.threads);
      highest = std::max(highest, timing.speedup);
    }
  }
  const double most_threads = *counts.rbegin();
  const double ideal = most_threads / *counts.begin();
  highest = std::max(highest, ideal);
  const Chart chart(most_threads, highest, std::exp2(std::ceil(std::log2(highest / 8))));
  const Scaling& first = curves.front().second;
  std::string content = chart.axes("threads", first.is_weak ? "scaled speed-up" : "speed-up",
                                   [](double level) { return absl::StrFormat("%g", level); }) +
                        svg_line(chart.at(0, 0), chart.at(most_threads, ideal), kIdealStroke);
  std::set<int> labelled;
  for (const int threads : counts) {
    const double x = chart.at(threads, 0).x;
    const bool has_room =
        Chart::kRight - x >= kRoomForLabel &&
        (labelled.empty() || x - chart.at(*labelled.rbegin(), 0).x >= kRoomForLabel);
    if (has_room || threads == most_threads) labelled.insert(threads);
    content += chart.tick(threads, labelled.contains(threads) ? std::to_string(threads) : "");
  }
  if (curves.size() > 1) labelled.clear();
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    content += measured_curve(curves[curve].second.timings, curve, labelled, chart) +
               legend_entry(curve, stroke_of_curve(curve), curves[curve].first);
  }
  const std::size_t rows = curves.size() / kLegendColumns + 1;
  return Chart::document(title, first.hardware.in_words(),
                         content + legend_entry(curves.size(), kIdealStroke, "ideal"),
                         kLegendRow * rows + 4);
}

}  // namespace geodesic

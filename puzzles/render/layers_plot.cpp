#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <vector>

#include "engine/model/outcome.h"
#include "puzzles/input/text/text.h"
#include "puzzles/render/chart.h"
#include "puzzles/render/svg.h"

namespace geodesic {
namespace {

constexpr std::size_t kMostBars = 530;  // one for each pixel
constexpr double kLinearPowers = 4;     // of ten; larger layers get a logarithmic axis

// From the digits, since a count may be past the range of a double.
double logarithm(const std::string& digits) {
  return std::log10(std::stod(absl::StrCat("0.", digits.substr(0, 17)))) + digits.size();
}

// 1, 2 or 5 times a power of ten, such that `most` is at most `steps` of it.
double round_step(double most, int steps) {
  for (double power = 1;; power *= 10) {
    for (const double step : {power, 2 * power, 5 * power}) {
      if (step * steps >= most) return step;
    }
  }
}

std::string summary(const Outcome& outcome, std::size_t layers_a_bar) {
  const std::string digits = digits_of(outcome.states);
  return absl::StrCat(
      digits.size() <= 20 ? counted(digits, "state")
                          : absl::StrCat("about ", digits.substr(0, 1), ".", digits.substr(1, 2),
                                         "e", digits.size() - 1, " states"),
      outcome.status == Status::complete ? ", radius " : " before a limit, to depth ",
      layer_count(outcome) - 1,
      layers_a_bar > 1 ? absl::StrCat("; a bar is the largest of ", layers_a_bar, " layers") : "");
}

}  // namespace

std::string plot_layers(const Outcome& outcome, const std::string& title) {
  const std::size_t layers = layer_count(outcome);
  const std::size_t layers_a_bar = (layers + kMostBars - 1) / kMostBars;
  std::vector<double> heights((layers + layers_a_bar - 1) / layers_a_bar);
  for (std::size_t depth = 0; depth < layers; ++depth) {
    double& height = heights[depth / layers_a_bar];
    height = std::max(height, logarithm(layer_in_digits(outcome, depth)));
  }
  const bool linear = std::ranges::max(heights) <= kLinearPowers;
  if (linear) {
    for (double& height : heights) height = std::round(std::pow(10, height));
  }

  const double highest = std::ranges::max(heights);
  const Chart chart(heights.size() * layers_a_bar, highest, round_step(highest, 8));
  std::string svg = chart.axes(
      "moves from the start", linear ? "states" : "states (log scale)",
      [&](double level) { return absl::StrFormat("%s%.0f", linear ? "" : "1e", level); });
  const double pitch = (Chart::kRight - Chart::kLeft) / heights.size();
  for (std::size_t bar = 0; bar < heights.size(); ++bar) {
    const Point top = chart.at((bar + 0.5) * layers_a_bar, heights[bar]);
    // A layer of one state still shows on the logarithmic axis.
    svg += svg_line({top.x, Chart::kBottom}, {top.x, std::min(top.y, Chart::kBottom - 2)},
                    absl::StrFormat(R"(class="bar" stroke="#1f5fbf" stroke-width="%.1f")",
                                    pitch > 4 ? 0.8 * pitch : pitch + 0.4));
  }
  const auto step = static_cast<std::size_t>(round_step(layers, layers < 10'000 ? 12 : 6));
  for (std::size_t depth = 0; depth < layers; depth += step) {
    svg += chart.tick(depth + 0.5, std::to_string(depth));
  }
  return Chart::document(title, summary(outcome, layers_a_bar), svg);
}

}  // namespace geodesic

#include "cli/scale/plot.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <cmath>

#include "cli/report/json_text.h"

namespace geodesic::cli {
namespace {

// The frame of the axes.
constexpr double kLeft = 70;
constexpr double kRight = 600;
constexpr double kTop = 90;
constexpr double kBottom = 390;

constexpr double kLabelRoom = 36;
constexpr const char* kMeasuredStroke = R"(stroke="#1f5fbf" stroke-width="2.5")";
constexpr const char* kIdealStroke = R"(stroke="#777" stroke-width="1.5" stroke-dasharray="6 4")";

// XML can hold no control characters or stray bytes, even escaped. JSON replaces the bytes.
std::string escaped(const std::string& text) {
  std::string clean = parse_json_string(json_string(text)).value();
  std::ranges::replace_if(clean, absl::ascii_iscntrl, ' ');
  return absl::StrReplaceAll(
      clean, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\uFFFE", " "}, {"\uFFFF", " "}});
}

std::string line(double x1, double y1, double x2, double y2, const char* stroke) {
  return absl::StrFormat("<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" %s/>\n", x1, y1, x2,
                         y2, stroke);
}

std::string text(double x, double y, const char* anchor, const std::string& words,
                 const char* style = "") {
  return absl::StrFormat("<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" %s>%s</text>\n", x, y,
                         anchor, style, escaped(words));
}

// Both axes start at zero, so the ideal is a straight line.
class Plot {
 public:
  explicit Plot(const std::vector<Timing>& timings)
      : timings_(timings),
        most_threads_(timings.back().threads),
        ideal_(most_threads_ / timings.front().threads) {
    const double highest =
        std::max(ideal_, std::ranges::max(timings, {}, &Timing::speedup).speedup);
    step_ = std::exp2(std::ceil(std::log2(highest / 8)));
    steps_ = static_cast<int>(std::ceil(highest / step_));
  }

  std::string axes() const {
    std::string svg;
    for (int step = 0; step <= steps_; ++step) {
      const double at = y(step * step_);
      svg += line(kLeft, at, kRight, at, step == 0 ? R"(stroke="#222")" : R"(stroke="#e4e4e4")");
      svg += text(kLeft - 8, at + 4, "end", absl::StrFormat("%g", step * step_));
    }
    return svg + text((kLeft + kRight) / 2, kBottom + 44, "middle", "threads") +
           text(-(kTop + kBottom) / 2, 22, "middle", "speed-up", R"x(transform="rotate(-90)")x");
  }

  std::string curves() const {
    std::string points;
    std::string marks;
    double labelled = -kLabelRoom;
    for (const Timing& timing : timings_) {
      const double across = x(timing.threads);
      const double up = y(timing.speedup);
      absl::StrAppendFormat(&points, "%.1f,%.1f ", across, up);
      absl::StrAppendFormat(&marks, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" fill=\"#1f5fbf\"/>\n",
                            across, up);
      marks += line(across, kBottom, across, kBottom + 5, R"(stroke="#222")");
      const bool crowded = across - labelled < kLabelRoom || kRight - across < kLabelRoom;
      if (crowded && &timing != &timings_.back()) continue;
      labelled = across;
      marks += text(across, kBottom + 20, "middle", std::to_string(timing.threads));
      marks += text(across, up - 12, "middle", absl::StrFormat("%.2f", timing.speedup));
    }
    return line(x(0), y(0), x(most_threads_), y(ideal_), kIdealStroke) +
           absl::StrFormat("<polyline points=\"%s\" fill=\"none\" %s/>\n", points,
                           kMeasuredStroke) +
           marks;
  }

 private:
  double x(double threads) const { return std::lerp(kLeft, kRight, threads / most_threads_); }
  double y(double speedup) const { return std::lerp(kBottom, kTop, speedup / (steps_ * step_)); }

  const std::vector<Timing>& timings_;
  double most_threads_;
  double ideal_;
  double step_;
  int steps_;
};

std::string legend_entry(double x, const char* stroke, const char* name) {
  return line(x, kTop - 18, x + 28, kTop - 18, stroke) + text(x + 36, kTop - 14, "start", name);
}

}  // namespace

std::string plot_speedup(const Scaling& scaling, const std::string& title) {
  const Plot plot(scaling.timings);
  return R"(<svg xmlns="http://www.w3.org/2000/svg" width="640" height="450" viewBox="0 0 640 450"
 font-family="sans-serif" font-size="13" fill="#222">
<rect width="640" height="450" fill="white"/>
)" + text(kLeft, 28, "start", title, R"(font-size="16" font-weight="bold")") +
         text(kLeft, 48, "start", scaling.hardware.in_words()) +
         legend_entry(kLeft, kMeasuredStroke, "measured") +
         legend_entry(kLeft + 130, kIdealStroke, "ideal") + plot.axes() + plot.curves() +
         "</svg>\n";
}

}  // namespace geodesic::cli

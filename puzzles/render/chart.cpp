#include "puzzles/render/chart.h"

#include "puzzles/render/svg.h"

namespace geodesic {
namespace {

constexpr const char* kAxisStroke = R"(stroke="#222")";

}  // namespace

Chart::Chart(double widest, double highest, double step)
    : widest_(widest), step_(step), steps_(static_cast<int>(std::ceil(highest / step))) {}

Point Chart::at(double across, double up) const {
  return {std::lerp(kLeft, kRight, across / widest_),
          std::lerp(kBottom, kTop, up / (steps_ * step_))};
}

std::string Chart::axes(const std::string& across, const std::string& up,
                        absl::FunctionRef<std::string(double)> level_label) const {
  std::string svg;
  for (int step = 0; step <= steps_; ++step) {
    const Point left = at(0, step * step_);
    svg += svg_line(left, {kRight, left.y}, step == 0 ? kAxisStroke : R"(stroke="#e4e4e4")");
    svg += svg_text(left + Point{-8, 4}, "end", level_label(step * step_));
  }
  return svg + svg_text({(kLeft + kRight) / 2, kBottom + 44}, "middle", across) +
         svg_text({-(kTop + kBottom) / 2, 22}, "middle", up, R"x(transform="rotate(-90)")x");
}

std::string Chart::tick(double across, const std::string& label) const {
  const Point foot = at(across, 0);
  return svg_line(foot, foot + Point{0, 5}, kAxisStroke) +
         (label.empty() ? "" : svg_text(foot + Point{0, 20}, "middle", label));
}

std::string Chart::document(const std::string& title, const std::string& subtitle,
                            const std::string& content, double room_below) {
  return svg_document(
      {640, kHeight + room_below}, title,
      svg_text({kLeft, 28}, "start", title, R"(font-size="16" font-weight="bold")") +
          svg_text({kLeft, 48}, "start", subtitle) + content);
}

}  // namespace geodesic

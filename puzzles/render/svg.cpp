#include "puzzles/render/svg.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace geodesic {

std::string printable(const std::string& text) {
  using nlohmann::json;  // which replaces the stray bytes
  std::string clean = json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
  std::ranges::replace_if(clean, absl::ascii_iscntrl, ' ');
  return absl::StrReplaceAll(clean, {{"\uFFFE", " "}, {"\uFFFF", " "}});
}

double width_of(std::string_view text) {
  // Letters of three bytes or more are mostly square.
  double width = 0;
  for (const unsigned char byte : text)
    width += byte >= 0xe0 ? 1 : (byte & 0xc0) == 0x80 ? 0 : 0.64;
  return width;
}

std::string escaped(const std::string& text) {
  return absl::StrReplaceAll(printable(text),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string svg_line(Point from, Point to, const std::string& style) {
  return absl::StrFormat("<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" %s/>\n", from.x,
                         from.y, to.x, to.y, style);
}

std::string svg_circle(Point centre, double radius, const std::string& style) {
  return absl::StrFormat("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" %s/>\n", centre.x, centre.y,
                         radius, style);
}

std::string svg_box(Point centre, Point size, double rounding, const std::string& style) {
  return absl::StrFormat(
      "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"%.1f\" %s/>\n",
      centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y, rounding, style);
}

std::string svg_text(Point at, const char* anchor, const std::string& words,
                     const std::string& style) {
  return absl::StrFormat("<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" %s>%s</text>\n", at.x,
                         at.y, anchor, style, escaped(words));
}

std::string svg_label(Point at, const std::string& label, double largest, double width,
                      const char* role, const char* colour) {
  if (label.empty()) return "";
  const double size = std::min(largest, width / width_of(label));
  return svg_text(at + Point{0, 0.35 * size}, "middle", label,
                  absl::StrFormat(R"(class="%s" font-size="%.1f" font-weight="600" fill="%s")",
                                  role, size, colour));
}

std::string svg_moved(Point by, const std::string& content) {
  return absl::StrFormat("<g transform=\"translate(%.1f %.1f)\">\n%s</g>\n", by.x, by.y, content);
}

std::string svg_document(Point size, const std::string& title, const std::string& content) {
  return absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="%1$.0f" height="%2$.0f" viewBox="0 0 %1$.0f %2$.0f"
 role="img" font-family="Inter, Helvetica, Arial, sans-serif" font-size="13" fill="#222">
<title>%3$s</title>
<rect width="100%%" height="100%%" fill="white"/>
%4$s</svg>
)",
      size.x, size.y, escaped(title), content);
}

}  // namespace geodesic

#pragma once

#include <string>

#include "puzzles/scene/point.h"

// Pieces of SVG. `style` is attributes, and never a user's text.

namespace geodesic {

// Without what no document can hold: control characters, and bytes that are not UTF-8.
std::string printable(const std::string& text);

// About how wide a text is, in units of its font's size.
double width_of(std::string_view text);

// Text for XML or HTML, in an element or in an attribute.
std::string escaped(const std::string& text);

std::string svg_line(Point from, Point to, const std::string& style);
std::string svg_circle(Point centre, double radius, const std::string& style);
std::string svg_box(Point centre, Point size, double rounding, const std::string& style);
std::string svg_text(Point at, const char* anchor, const std::string& words,
                     const std::string& style = "");
// Centred on `at`, and as small as it must be to fit `width`. `role` is its class.
std::string svg_label(Point at, const std::string& label, double largest, double width,
                      const char* role, const char* colour);
std::string svg_moved(Point by, const std::string& content);

// A whole file, on white.
std::string svg_document(Point size, const std::string& title, const std::string& content);

}  // namespace geodesic

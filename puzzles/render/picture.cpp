#include "puzzles/render/picture.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>

#include "puzzles/render/svg.h"

namespace geodesic {
namespace {

constexpr const char* kInk = "#2b2f3a";

std::string link_style(const Scene::Link& link, double width) {
  const std::string paint = link.colour.empty() ? R"(class="link" stroke="#a9a294")"
                                                : absl::StrCat("stroke=\"", link.colour, "\"");
  return absl::StrCat(paint, R"( fill="none" stroke-linecap="round" stroke-width=")", width, "\"");
}

std::string draw_arrowhead(Point tip, Point from, double length, const std::string& style) {
  const Point back = (from - tip) * (length / (from - tip).length());
  const Point side{back.y / 2, -back.x / 2};
  return svg_line(tip, tip + back + side, style) + svg_line(tip, tip + back - side, style);
}

std::string draw_link(const Scene::Link& link) {
  using Stroke = Scene::Link::Stroke;
  const Curve& curve = link.curve;
  const auto path = [&](const std::string& style) {
    return absl::StrFormat("<path d=\"M%.1f %.1fQ%.1f %.1f %.1f %.1f\" %s/>\n", curve.begin.x,
                           curve.begin.y, curve.control.x, curve.control.y, curve.end.x,
                           curve.end.y, style);
  };
  const std::string style = link_style(link, link.colour.empty() ? 2.5 : 4);
  std::string svg;
  if (link.stroke == Stroke::plain) svg = path(style);
  if (link.stroke == Stroke::dotted) svg = path(link_style(link, 4) + R"( stroke-dasharray="0 8")");
  if (link.stroke == Stroke::hollow) {
    svg = path(link_style(link, 8)) +
          path(R"(class="hollow" fill="none" stroke="#f7f4ed" stroke-width="4")");
  }
  if (link.arrow_at_begin) svg += draw_arrowhead(curve.begin, curve.control, 10, style);
  if (link.arrow_at_end) svg += draw_arrowhead(curve.end, curve.control, 10, style);
  if (link.arrow_at_middle) {
    const Point along = curve.end - curve.begin;
    const Point middle = curve.at(0.5);
    svg += draw_arrowhead(middle + along * (8 / along.length()), middle, 16, style);
  }
  return svg;
}

std::string draw_place(const Scene::Place& place, bool is_faint) {
  const auto& [name, label, shape, at, size] = place;
  if (is_faint) {
    return svg_circle(at, size.x / 2, R"(class="cell" fill="#e7e1d4")") +
           svg_label(at, label, 10, 0.84 * size.x, "faint", "#8a8374");
  }
  if (shape == Scene::Place::Shape::circle) {
    return svg_circle(at, size.x / 2,
                      R"(class="circle" fill="#fff" stroke="#7d776b" stroke-width="2")") +
           svg_label(at, label, 0.48 * size.x, 0.84 * size.x, "label", kInk);
  }
  if (shape == Scene::Place::Shape::cell) {
    return svg_box(at, size, 11, R"(class="cell" fill="#e7e1d4")");
  }
  const std::string wood = R"(class="peg" fill="#b9ae9a")";
  return svg_box(at - Point{0, size.y / 2 - 4}, {8, size.y + 8}, 4, wood) +
         svg_box(at + Point{0, 5}, {size.x, 10}, 5, wood) +
         svg_label(at + Point{0, 28}, label, 18, size.x, "label", kInk);
}

bool is_dark(const std::string& colour) {
  const auto channel = [&](int at) { return std::stoi(colour.substr(at, 2), nullptr, 16); };
  return 0.3 * channel(1) + 0.6 * channel(3) + 0.1 * channel(5) < 110;
}

// A box on each cell of a piece, and on each pair or square of cells that touch.
std::string draw_body(const Scene::Piece& piece, Point shrink, double rounding) {
  std::vector<Point> cells = piece.further_cells;
  cells.emplace_back();
  const auto has = [&](double x, double y) {
    return std::ranges::any_of(cells, [&](Point cell) { return cell.x == x && cell.y == y; });
  };
  std::string svg;
  for (const Point first : cells) {
    for (const Point last : cells) {
      const Point span = last - first;
      if (std::min(span.x, span.y) >= 0 && std::max(span.x, span.y) < 2 * piece.size.x &&
          has(first.x, last.y) && has(last.x, first.y))
        svg += svg_box(first + span * 0.5, piece.size + span - shrink, rounding, "");
    }
  }
  return svg;
}

// The middle of a block, if the block is there.
Point place_of_label(const Scene::Piece& piece) {
  Point middle;
  for (const Point cell : piece.further_cells) middle = middle + cell;
  middle = middle * (1 / (piece.further_cells.size() + 1.0));
  const auto is_near = [&](Point cell) { return (cell - middle).length() < 0.8 * piece.size.x; };
  return std::ranges::any_of(piece.further_cells, is_near) ? middle : Point();
}

}  // namespace

std::string draw_board(const Scene& scene) {
  std::string svg;
  for (const Point wall : scene.walls)
    svg += svg_box(wall, {scene.pitch + 1, scene.pitch + 1}, 0, R"(class="wall" fill="#8d8676")");
  for (const Scene::Link& link : scene.links) svg += draw_link(link);
  for (const Scene::Place& place : scene.places) svg += draw_place(place, scene.has_faint_labels);
  return svg;
}

std::string draw_piece(const Scene::Piece& piece) {
  const auto& [name, label, shape, size, colour, top_colour, further_cells] = piece;
  const double rounding = shape == Scene::Piece::Shape::tile ? 10 : size.y / 2;
  const double depth = std::min(3.0, size.y / 8);
  const std::string paint = absl::StrCat("fill=\"", colour, "\"");

  // The face lies over a darker copy, which shows as its lower edge.
  const Point face{0, -depth / 2};
  const std::string whole = draw_body(piece, {}, rounding);
  std::string svg = absl::StrCat(
      R"(<g class="body)", is_dark(colour) ? " dark" : "", "\" ", paint, ">", whole,
      R"(</g><g fill="#000" opacity=".24">)", whole, "</g><g ", paint, ">",
      svg_moved(face, draw_body(piece, {depth / 2, 1.5 * depth}, rounding - depth / 2)), "</g>");
  if (!top_colour.empty()) {
    const double radius = size.y / 2;
    svg += absl::StrFormat(
        R"(<path d="M%1$.1f 0a%2$.1f %2$.1f 0 0 1 %2$.1f -%2$.1fh%3$.1fa%2$.1f %2$.1f 0 0 1 )"
        R"(%2$.1f %2$.1fz" fill="%4$s"/>)",
        -size.x / 2, radius, size.x - size.y, top_colour);
  }
  if (shape == Scene::Piece::Shape::coin) {
    svg += svg_circle(face, 0.34 * size.x,
                      R"(fill="none" stroke="#fff" stroke-opacity=".55" stroke-width="2")");
  }
  const double font = shape == Scene::Piece::Shape::disk ? 0.6 * size.y : 0.4 * size.y;
  return svg + svg_label(face + place_of_label(piece), label, font, 0.62 * size.x, "mark",
                         is_dark(colour) ? "#fff" : "#1c1f27");
}

std::vector<PlacedPiece> pieces_in(const Scene& scene, const Layout& layout, StateView state) {
  std::vector<PlacedPiece> placed;
  std::vector<double> piled(scene.places.size());
  for (std::uint32_t variable = layout.variables(); variable-- > 0;) {
    const auto spot = scene.spot(variable, layout.get(state, variable));
    if (!spot) continue;
    const Scene::Piece& piece = scene.pieces[spot->piece];
    Point at = scene.places[spot->place].at;
    if (scene.places[spot->place].shape == Scene::Place::Shape::peg) {
      at.y -= piled[spot->place] + piece.size.y / 2;
      piled[spot->place] += piece.size.y;
    }
    placed.push_back({piece, scene.places[spot->place], at});
  }
  return placed;
}

std::string draw_state(const Scene& scene, const Layout& layout, StateView state) {
  std::string svg = draw_board(scene);
  for (const PlacedPiece& each : pieces_in(scene, layout, state))
    svg += svg_moved(each.at, draw_piece(each.piece));
  return svg;
}

std::string draw_target(const Scene& scene, const PlacedPiece& target) {
  const auto& [piece, place, at] = target;
  const std::string& colour = piece.top_colour.empty() ? piece.colour : piece.top_colour;
  const std::string style =
      absl::StrCat(R"(class="target-mark)", is_dark(colour) ? " dark" : "",
                   R"(" fill="none" stroke-linecap="round" stroke=")", colour, "\" ");
  if (place.shape == Scene::Place::Shape::circle) {
    const double radius = place.size.x / 2 + (scene.has_faint_labels ? 3 : 8);
    return svg_circle(at, radius, style + R"(stroke-width="3" stroke-dasharray="7 8.7")");
  }
  if (place.shape == Scene::Place::Shape::peg) {
    return svg_box(at, piece.size - Point{2, 2}, piece.size.y / 2,
                   style + R"(stroke-width="1.5" stroke-dasharray="4 5")");
  }
  std::vector<Point> cells = piece.further_cells;
  cells.emplace_back();
  std::string svg;
  for (const Point cell : cells) {
    for (const Point side : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
      const auto is_beyond = [&](Point other) {
        return (cell + side * scene.pitch - other).length() < 1;
      };
      if (std::ranges::any_of(cells, is_beyond)) continue;
      const Point middle = at + cell + side * (scene.pitch / 2);
      const Point half = Point{side.y, side.x} * (scene.pitch / 2);
      svg += svg_line(middle - half, middle + half,
                      style + R"(stroke-width="4" stroke-dasharray="8 9")");
    }
  }
  return svg;
}

std::string draw_picture(const Scene& scene, const Problem& whole, const std::string& title,
                         Runtime& runtime) {
  const Problem& problem = scene.shown(whole);
  constexpr double kGap = 20;
  constexpr double kHeading = 32;
  constexpr double kTitle = 56;
  const Point panel = scene.size + Point{0, kHeading};
  const auto draw_panel = [&](const char* heading, StateView state) {
    return svg_box(panel * 0.5, panel, 16, R"(fill="#f7f4ed")") +
           svg_text({18, 28}, "start", heading,
                    R"(font-size="15" font-weight="600" fill="#6b6558")") +
           svg_moved({0, kHeading}, draw_state(scene, problem.domain->layout(), state));
  };
  const Point first{kGap, kTitle};
  const Point second =
      first + (panel.x > 2 * panel.y ? Point{0, panel.y + kGap} : Point{panel.x + kGap, 0});
  const Point size = second + panel + Point{kGap, kGap + (scene.legend.empty() ? 0 : kGap)};
  return svg_document(
      size, title + ": start and goal",
      svg_label({size.x / 2, kTitle / 2}, title, 22, size.x, "title", kInk) +
          svg_moved(first, draw_panel("Start", problem.start)) +
          svg_moved(second, draw_panel("Goal", goal_to_show(scene, problem, runtime))) +
          svg_label({size.x / 2, size.y - kGap}, scene.legend, 14, size.x, "legend", "#6b6558"));
}

}  // namespace geodesic

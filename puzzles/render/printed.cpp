#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <set>
#include <utility>

#include "puzzles/input/text/text.h"
#include "puzzles/render/picture.h"
#include "puzzles/render/sheets.h"
#include "puzzles/render/svg.h"

namespace geodesic {
namespace {

using PlaceShape = Scene::Place::Shape;

constexpr const char* kPrintInk = "#1c1f27";
constexpr double kRulerRoom = 14;
constexpr Point kNameRoom{100, 20};

// Colours may be lost in print, so their marks go on small badges. A goal's is dashed.
std::string draw_badge(Point at, const std::string& mark, bool is_goal) {
  if (mark.empty()) return "";
  return svg_circle(at, 10.5,
                    absl::StrCat(R"(fill="#fff" stroke="#444" stroke-width="1.3")",
                                 is_goal ? R"( stroke-dasharray="3 2.5")" : "")) +
         svg_label(at, mark, 14, 18, "mark", kPrintInk);
}

// A coin bears the name of its circle, which it hides.
std::string draw_for_print(const PlacedPiece& placed) {
  if (placed.place.shape != PlaceShape::circle)
    return svg_moved(placed.at, draw_piece(placed.piece));
  Scene::Piece coin = placed.piece;
  coin.label = placed.place.label;
  return svg_moved(placed.at, draw_piece(coin) + draw_badge({-21, -21}, placed.piece.label, false));
}

// The numbers of the rows and the columns, by which moves name cells.
std::string draw_rulers(const Scene& scene) {
  std::set<std::string> labels;
  for (const Scene::Place& place : scene.places) {
    const std::pair<std::string, std::string> cell = absl::StrSplit(place.name, ',');
    labels.insert(svg_label({0, place.at.y}, cell.first, 18, 30, "label", "#555"));
    labels.insert(svg_label({place.at.x, 0}, cell.second, 18, 30, "label", "#555"));
  }
  std::string svg;
  for (const std::string& label : labels) svg += label;
  return svg;
}

// The first side of a place that is about as far from its links as any.
Point free_side_of(const Scene& scene, std::uint32_t place) {
  const auto nearness = [&](Point side) {
    double most = 0.7;  // the cosine of 45 degrees
    for (const Scene::Link& link : scene.links) {
      if (link.from != place && link.to != place) continue;
      const Point way = link.curve.at(0.5) - scene.places[place].at;
      most = std::max(most, (way.x * side.x + way.y * side.y) / way.length());
    }
    return most;
  };
  return std::ranges::min({Point{0, 1}, Point{0, -1}, Point{1, 0}, Point{-1, 0}}, {}, nearness);
}

// Names that would be too small in their circles go beside them, on up to two lines.
std::string move_long_names_out(Scene& scene) {
  constexpr double kLongestInside = 3.4, kFont = 13, kLine = 14, kNameWidth = 110;
  std::string svg;
  for (std::uint32_t number = 0; number < scene.places.size(); ++number) {
    Scene::Place& place = scene.places[number];
    if (place.shape != PlaceShape::circle || scene.has_faint_labels ||
        width_of(place.label) <= kLongestInside)
      continue;
    const std::vector<std::string> lines =
        absl::StrSplit(std::exchange(place.label, ""), absl::MaxSplits(' ', 1));
    const double ems = std::max(width_of(lines.front()), width_of(lines.back()));
    const Point box{std::min(kFont * ems, kNameWidth), kLine * lines.size()};
    const Point side = free_side_of(scene, number);
    const Point reach = (place.size + box) * 0.5 + Point{10, 10};
    const Point middle = place.at + Point{side.x * reach.x, side.y * reach.y};
    svg += svg_box(middle, box, 4, R"(fill="#fff" opacity=".85")");
    Point at = middle + Point{0, (kLine - box.y) / 2};
    for (const std::string& line : lines) {
      svg += svg_label(at, line, kFont, box.x, "label", kPrintInk);
      at.y += kLine;
    }
  }
  return svg;
}

// Outlines cannot show the colours and faces of disks, nor lie on other disks, nor part the blocks
// of a whole board.
bool needs_own_picture(const Scene& scene, const std::vector<PlacedPiece>& start,
                       const std::vector<PlacedPiece>& goal) {
  if (scene.places.front().shape == PlaceShape::peg) {
    const auto place = [](const PlacedPiece& placed) { return &placed.place; };
    return scene.restated ||
           std::ranges::find_first_of(start, goal, {}, place, place) != start.end();
  }
  return scene.pitch != 0 && scene.legend.empty() &&
         std::ranges::any_of(goal, [](const PlacedPiece& placed) {
           return !placed.piece.further_cells.empty() || placed.piece.label.empty();
         });
}

}  // namespace

// Below a wide board, and else beside it.
void Printed::add_goal_picture(const std::string& picture, Point extent) {
  constexpr double kScale = 0.62, kHeading = 30;
  const bool is_below = size.x > 1.6 * size.y;
  const Point room = extent * kScale + Point{0, kHeading};
  const Point corner =
      is_below ? Point{(size.x - room.x) / 2, size.y} : Point{size.x, (size.y - room.y) / 2};
  absl::StrAppend(
      &board, svg_box(corner + room * 0.5, room, 12, R"(fill="none" stroke="#999")"),
      svg_label(corner + Point{room.x / 2, 18}, "Goal", 20, room.x, "label", "#555"),
      svg_moved(corner + Point{0, kHeading},
                absl::StrCat("<g transform=\"scale(", kScale, ")\">\n", picture, "</g>\n")));
  size = {std::max(size.x, corner.x + room.x), std::max(size.y, corner.y + room.y)};
}

Printed::Printed(const Puzzle& puzzle, Caption given, Runtime& runtime)
    : caption(std::move(given)) {
  Scene scene = puzzle.scene(runtime);
  const std::vector<std::string> spoken = spoken_names(scene);
  for (std::size_t place = 0; place < spoken.size(); ++place) {
    const bool is_renamed = scene.places[place].label != spoken[place];
    places_[scene.places[place].name] = {
        std::string(absl::StripPrefix(spoken[place], is_renamed ? "the " : "")),
        scene.places[place].at};
  }
  const std::string long_names = move_long_names_out(scene);

  const Problem whole = puzzle.problem();
  const Problem& problem = scene.shown(whole);
  const Layout& layout = problem.domain->layout();
  const auto start = pieces_in(scene, layout, problem.start);
  const State shown_goal = goal_to_show(scene, problem, runtime);
  auto goal = pieces_in(scene, layout, shown_goal);
  const bool is_goal_apart = needs_own_picture(scene, start, goal);
  if (is_goal_apart) goal.clear();
  const bool has_cells = scene.places.front().shape == PlaceShape::cell;
  const bool has_corners = has_cells && (scene.pitch == 0 || scene.legend.empty());
  moves_by_number_ = has_cells && scene.pitch == 0;

  board = draw_board(scene);
  std::string above;
  bool has_badges = false;
  for (const PlacedPiece& target : goal) {
    Scene::Piece inked = target.piece;
    if (inked.label.empty() || scene.has_faint_labels) inked.colour = kPrintInk;
    const bool is_ring = target.place.shape == PlaceShape::circle && !scene.has_faint_labels;
    if (!has_corners)
      (is_ring ? board : above) += draw_target(scene, {inked, target.place, target.at});
    if (target.place.shape == PlaceShape::peg) {
      const Point end = target.at + Point{inked.size.x / 2 + 9, 0};
      above += svg_label(end, inked.label, 13, 18, "mark", "#555");
    } else if (has_corners || !has_cells || goal.size() > 1) {
      above += draw_badge(target.at + Point{22, 22}, inked.label, true);
      has_badges |= !inked.label.empty();
    }
  }
  for (const PlacedPiece& placed : start) board += draw_for_print(placed);
  board += above + long_names;
  if (scene.has_faint_labels) least_scale = 0.8;
  size = scene.size;
  if (has_cells && !moves_by_number_) {
    board = svg_moved({kRulerRoom, kRulerRoom}, board + draw_rulers(scene));
    size = size + Point{kRulerRoom, kRulerRoom};
  }
  if (!long_names.empty()) {
    board = svg_moved(kNameRoom, board);
    size = size + kNameRoom * 2;
  }
  absl::StrAppend(&caption.text, caption.text.empty() ? "" : " ", scene.instructions);
  if (is_goal_apart) {
    add_goal_picture(draw_state(scene, layout, shown_goal), scene.size);
    if (!scene.legend.empty()) caption.text += " " + scene.legend;
  } else if (has_badges) {
    caption.text += " A dashed badge names the piece that must end there.";
  } else if (scene.places.front().shape != PlaceShape::circle || scene.has_faint_labels) {
    caption.text += " The goal is dashed.";
  }
}

std::string Printed::in_short(const Move& move) const {
  const auto shown = [&](const std::string& name) {
    return places_.contains(name) ? places_.at(name).first : name;
  };
  if (move.from.empty()) return "+" + shown(move.to);
  if (move.to.empty()) return "−" + shown(move.from);
  if (!moves_by_number_) return shown(move.from) + "→" + shown(move.to);
  const auto [x, y] = places_.at(move.to).second - places_.at(move.from).second;
  return move.piece + (x < 0 ? "←" : x > 0 ? "→" : y < 0 ? "↑" : "↓");
}

void Printed::learn(const Solution& solution) {
  const Outcome& outcome = solution.outcome;
  if (outcome.status == Status::unsolvable) {
    length = "no solution";
    notes = {absl::StrCat("This puzzle has no solution: ", outcome.proof, ".")};
    return;
  }
  notes = {"The search met a limit before it found a solution."};
  if (outcome.status != Status::solved) return;
  const std::string digits = digits_of(outcome.length);
  constexpr std::size_t kLongestLength = 24;
  length = absl::StrCat(outcome.optimal ? "" : "at most ",
                        digits.size() <= kLongestLength
                            ? counted(digits, "move")
                            : absl::StrCat("a ", digits.size(), "-digit number of moves"));
  notes = {"The answer key does not hold all the moves."};
  struct Enough {};
  try {
    if (!solution.moves) return;
    solution.moves([&](const Move& move) {
      if (answer.size() == kMostMoves) throw Enough();
      answer.push_back(in_short(move));
    });
    notes.clear();
  } catch (const Enough&) {
  }
}

}  // namespace geodesic

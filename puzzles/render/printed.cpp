#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <set>

#include "puzzles/input/text/text.h"
#include "puzzles/render/picture.h"
#include "puzzles/render/sheets.h"
#include "puzzles/render/svg.h"

namespace geodesic {
namespace {

using PlaceShape = Scene::Place::Shape;

constexpr const char* kPrintInk = "#1c1f27";
constexpr double kRulerRoom = 14;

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

}  // namespace

Printed::Printed(const Puzzle& puzzle, Caption given, Runtime& runtime)
    : caption(std::move(given)) {
  const Scene scene = puzzle.scene(runtime);
  const Problem whole = puzzle.problem();
  const Problem& problem = scene.shown(whole);
  const Layout& layout = problem.domain->layout();
  const auto start = pieces_in(scene, layout, problem.start);
  const auto goal = pieces_in(scene, layout, goal_to_show(scene, problem, runtime));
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
  board += above;
  if (scene.has_faint_labels) least_scale = 0.8;
  size = scene.size;
  if (has_cells && !moves_by_number_) {
    board = svg_moved({kRulerRoom, kRulerRoom}, board + draw_rulers(scene));
    size = size + Point{kRulerRoom, kRulerRoom};
  }
  absl::StrAppend(&caption.text, caption.text.empty() ? "" : " ", scene.instructions,
                  has_badges ? " A dashed badge names the piece that must end there."
                  : scene.places.front().shape == PlaceShape::circle && !scene.has_faint_labels
                      ? ""
                      : " The goal is dashed.");

  const std::vector<std::string> spoken = spoken_names(scene);
  for (std::size_t place = 0; place < spoken.size(); ++place) {
    const bool is_renamed = scene.places[place].label != spoken[place];
    places_[scene.places[place].name] = {
        std::string(absl::StripPrefix(spoken[place], is_renamed ? "the " : "")),
        scene.places[place].at};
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

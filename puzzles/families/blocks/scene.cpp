#include <absl/strings/str_cat.h>

#include <algorithm>
#include <map>

#include "engine/model/errors.h"
#include "puzzles/families/blocks/domain.h"

namespace geodesic {
namespace {

constexpr Point kCellSize{62, 62};
constexpr double kCellPitch = 68;
constexpr double kBoardMargin = 16;

Point offset_of(Blocks::Square square) {
  return Point{1.0 * square.column, 1.0 * square.row} * kCellPitch;
}

std::string instructions_for(const Blocks& blocks) {
  const bool is_whole = blocks.goal.size() >= blocks.pieces.size();
  return absl::StrCat(
      blocks.spelling == Blocks::Spelling::rush_hour
          ? "Slide the cars along their length, until the red one is at the right edge."
      : is_whole ? "Slide the pieces until they lie as in the goal."
                 : "Slide the pieces until those in the goal are in their places.",
      blocks.metric == Blocks::Metric::step       ? " Each cell is a move."
      : blocks.metric == Blocks::Metric::straight ? " A move is any distance in one direction."
                                                  : " A move takes one piece along any path.");
}

// Those of the goal stand out. The others share a colour if they have one shape.
void add_pieces(Scene& scene, const BlocksDomain& domain) {
  constexpr std::array kQuiet{"#8fb4e3", "#e9c470", "#8fc7a4", "#b9a5dd", "#83c6c8", "#d3b494"};
  std::vector<std::string> names;
  std::map<std::vector<Blocks::Square>, std::size_t> shapes;
  for (const BlocksDomain::Kind& kind : domain.kinds()) {
    if (!kind.name.empty()) names.push_back(kind.name);
  }
  const bool are_tiles = domain.blocks().spelling == Blocks::Spelling::tiles;
  for (const auto& [name, alike] : domain.kinds()) {
    const std::vector<Blocks::Square>& shape = alike.front()->shape;
    const double place = std::ranges::find(names, name) - names.begin();
    Scene::Piece piece{
        absl::StrCat(are_tiles ? "tile" : "piece", name.empty() ? "" : " ", name), name,
        Scene::Piece::Shape::tile, kCellSize,
        !name.empty() ? rainbow_colour(place / std::max(names.size() - 1.0, 1.0))
        : names.size() > 1
            ? "#c5cad3"
            : kQuiet[shapes.emplace(shape, shapes.size()).first->second % kQuiet.size()]};
    for (const Blocks::Square cell : std::span(shape).subspan(1))
      piece.further_cells.push_back(offset_of(cell));
    scene.pieces.push_back(std::move(piece));
  }
}

}  // namespace

Scene scene_of(const SharedBlocks& domain) {
  const Blocks& blocks = domain->blocks();
  Scene scene;
  scene.size = offset_of({blocks.rows, blocks.columns}) + Point{2, 2} * kBoardMargin;
  scene.pitch = kCellPitch;
  std::vector<std::uint32_t> places(blocks.walls.size());
  for (std::size_t index = 0; index < places.size(); ++index) {
    const Blocks::Square square = blocks.square_at(index);
    const Point centre = offset_of(square) + Point{1, 1} * (kBoardMargin + kCellPitch / 2);
    places[index] = scene.places.size();
    if (blocks.walls[index]) {
      scene.walls.push_back(centre);
    } else {
      scene.places.push_back({square.name(), "", Scene::Place::Shape::cell, centre, kCellSize});
    }
  }
  add_pieces(scene, *domain);
  scene.instructions = instructions_for(blocks);
  scene.refusals.no_way =
      blocks.spelling == Blocks::Spelling::rush_hour ? "A car slides only along its length."
      : blocks.metric == Blocks::Metric::step        ? "A move is one cell, within the walls."
      : blocks.metric == Blocks::Metric::straight ? "A move is in one direction, within the walls."
                                                  : "No free path leads there.";
  scene.refusals.taken = scene.refusals.blocked = "The marked piece is in the way.";
  scene.spot = [=](std::uint32_t variable, std::uint32_t value) -> std::optional<Scene::Spot> {
    if (value == 0) return std::nullopt;
    const BlocksDomain::Placement& placement =
        domain->placements()[domain->number_of(variable, value)];
    return Scene::Spot{placement.kind, places[domain->blocks().index_of(placement.at)]};
  };

  scene.chains_moves = blocks.metric == Blocks::Metric::finger;
  const Blocks::Metric metric = scene.chains_moves ? Blocks::Metric::step : blocks.metric;
  scene.rule_count = count_rules(*domain, metric);
  scene.test_count = scene.rule_count * std::min<std::size_t>(domain->floor(), 30);
  scene.rules = [=] {
    check_drawable(domain->layout().widest_range() - 1, Rule::kLargestRange - 1, "kinds of piece");
    return rules_of(*domain, metric);
  };

  const auto values = goal_values(*domain);
  if (!values) throw InputError("the goal cannot be drawn: a wall stands in its place");
  scene.goal = State(domain->words());
  scene.goals.emplace_back();
  for (const auto& [variable, value] : *values) {
    domain->layout().set(*scene.goal, variable, value);
    scene.goals[0].push_back({variable, value});
  }
  if (values->size() < blocks.pieces.size()) scene.legend = "The other pieces may end anywhere.";
  return scene;
}

}  // namespace geodesic

#include "puzzles/families/tokens/config/parts.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

namespace geodesic {
namespace {

// Together these keep a lattice within Graph::kMostVertices.
constexpr int kFarthestCell = 300;
constexpr int kWidestMargin = 150;

constexpr int kDefaultMargin = 12;

Lattice read_lattice_board(const Value& size, Lattice::Shape shape) {
  const std::string expected = "a width and a height, as in [5, 4]";
  const std::vector<Value>& sides = size.list(expected);
  if (sides.size() != 2) size.fail_expecting(expected);
  const int width = sides[0].integer(1, kFarthestCell);
  return Lattice::board(shape, width, sides[1].integer(1, kFarthestCell));
}

Lattice read_extent(const Value& config, std::span<const LatticeCell> cells,
                    std::uint32_t touching) {
  const Value& name = config.require("lattice");
  const bool square = name.keyword({"triangular", "square"}) == "square";
  const Lattice::Shape shape = square ? Lattice::Shape::square : Lattice::Shape::triangular;
  const Value* margin = config.find("margin");
  if (cells.empty()) name.fail("the lattice has no coins");
  if (const Value* size = config.find("size")) {
    if (margin != nullptr) margin->fail("'margin' is for a lattice without 'size'");
    return read_lattice_board(*size, shape);
  }

  // A cell outside a convex part has at most this many neighbours in it.
  if (const std::uint32_t most_inside = square ? 1 : 2; touching > most_inside) {
    if (margin != nullptr) margin->fail("'margin' is not needed, since these coins cannot spread");
    return Lattice::around(shape, cells, 0, Lattice::Extent::sufficient);
  }
  const int rings = margin != nullptr ? margin->integer(1, kWidestMargin) : kDefaultMargin;
  return Lattice::around(shape, cells, rings + 1, Lattice::Extent::window);
}

}  // namespace

LatticeCell read_cell(const Value& item) {
  const std::string expected =
      absl::StrCat(R"(cells such as [2, 0] or "2,0", within ±)", kFarthestCell);
  if (item.kind() == Value::Kind::text) {
    const std::vector<std::string> parts = absl::StrSplit(item.text(), ',');
    const auto parse = [](const std::string& part, int& number) {
      return absl::SimpleAtoi(part, &number) && -kFarthestCell <= number && number <= kFarthestCell;
    };
    LatticeCell cell;
    if (parts.size() == 2 && parse(parts[0], cell.x) && parse(parts[1], cell.y)) return cell;
  }
  const std::vector<Value>& pair = item.list(expected);
  if (pair.size() != 2) item.fail_expecting(expected);
  const int x = pair[0].integer(-kFarthestCell, kFarthestCell);
  return {x, static_cast<int>(pair[1].integer(-kFarthestCell, kFarthestCell))};
}

void read_lattice(const Value& config, const std::vector<Group>& start,
                  const std::vector<Group>& goal, Tokens& tokens) {
  const auto for_each_item = [&](auto visit) {
    for (const std::vector<Group>* groups : {&start, &goal}) {
      for (const Group& group : *groups) std::ranges::for_each(group.vertices, visit);
    }
  };
  std::vector<LatticeCell> cells;
  for_each_item([&](const Value& item) { cells.push_back(read_cell(item)); });
  tokens.lattice = std::make_shared<const Lattice>(read_extent(config, cells, tokens.touching));
  for_each_item([&](const Value& item) {
    if (const LatticeCell cell = read_cell(item); !tokens.lattice->vertex_at(cell)) {
      item.fail("the cell " + cell.name() + " is off the board, whose cells count from 0,0");
    }
  });
  tokens.graph = std::make_shared<const Graph>(tokens.lattice->graph());
}

}  // namespace geodesic

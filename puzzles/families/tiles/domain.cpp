#include "puzzles/families/tiles/domain.h"

#include <span>

namespace geodesic {

TilesDomain::TilesDomain(const Tiles& tiles)
    : is_line_(tiles.is_line()),
      layout_(tiles.cells(), tiles.cells()),
      fields_(layout_),
      beside_(tiles.cells()) {
  for (Cell cell = 0; cell < tiles.cells(); ++cell) {
    auto& [cells, count] = beside_[cell];
    for (const Cell other : tiles.beside(cell)) cells[count++] = other;
  }
}

// On a line only the blank's place changes. Elsewhere half of all arrangements can be reached.
double TilesDomain::state_bound() const {
  if (is_line_) return beside_.size();
  double half_factorial = 1;
  for (Cell factor = 3; factor <= beside_.size(); ++factor) half_factorial *= factor;
  return half_factorial;
}

void TilesDomain::expand(StateBatch states, Direction /*direction*/, Children& children) const {
  if (layout_.words() == 1) {
    expand_one_word(states, children);
  } else {
    for_each_state(states, layout_.words(), [&](StateView state) { expand_wide(state, children); });
  }
}

// Four children are always written and the real ones kept, so no branch depends on the blank.
void TilesDomain::expand_one_word(StateBatch states, Children& children) const {
  const unsigned bits = fields_.bits();
  const Word tile_mask = fields_.value_mask();
  for (const Word state : states) {
    const Word blank = fields_.equal_to(Tiles::kBlank, state);
    const auto [cells, count] = beside_[fields_.first(blank)];
    Word* child = children.reserve(cells.size());
    for (std::size_t side = 0; side < cells.size(); ++side) {
      const unsigned shift = cells[side] * bits;
      const Word tile = state >> shift & tile_mask;
      child[side] = state ^ tile << shift ^ tile * blank;
    }
    children.commit(child + count);
  }
}

void TilesDomain::expand_wide(StateView state, Children& children) const {
  const Cell blank = blank_in(state);
  const auto& [cells, count] = beside_[blank];
  for (const Cell cell : std::span(cells.data(), count)) {
    const std::span<Word> child = children.add(state);
    layout_.set(child, blank, layout_.get(state, cell));
    layout_.set(child, cell, Tiles::kBlank);
  }
}

std::vector<Rule> rules_of(const Tiles& tiles) {
  std::vector<Rule> rules;
  for (Cell from = 0; from < tiles.cells(); ++from) {
    for (const Cell to : tiles.beside(from)) {
      for (Tile tile = 1; tile < tiles.cells(); ++tile) {
        rules.push_back({{}, {{from, tile, Tiles::kBlank}, {to, Tiles::kBlank, tile}}});
      }
    }
  }
  return rules;
}

}  // namespace geodesic

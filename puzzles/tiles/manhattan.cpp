#include "puzzles/tiles/manhattan.h"

#include <utility>

namespace geodesic {

Manhattan::Manhattan(const Tiles& tiles, std::shared_ptr<const TilesDomain> domain)
    : domain_(std::move(domain)), places_(tiles.cells()), homes_(tiles.cells()) {
  for (Cell cell = 0; cell < tiles.cells(); ++cell) {
    places_[cell] = {static_cast<Estimate>(cell / tiles.columns),
                     static_cast<Estimate>(cell % tiles.columns)};
    homes_[tiles.goal[cell]] = places_[cell];
  }
}

Estimate Manhattan::estimate(StateView state) const {
  Estimate total = 0;
  for (Cell cell = 0; cell < places_.size(); ++cell) {
    const Tile tile = domain_->layout().get(state, cell);
    if (tile != Tiles::kBlank) total += distance(tile, cell);
  }
  return total;
}

Estimate Manhattan::after(StateView parent, Estimate parent_estimate, StateView child) const {
  const Cell from = domain_->blank_in(child);
  const Cell to = domain_->blank_in(parent);
  const Tile tile = domain_->layout().get(parent, from);
  return parent_estimate - distance(tile, from) + distance(tile, to);
}

}  // namespace geodesic

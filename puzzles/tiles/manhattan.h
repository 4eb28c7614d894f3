#pragma once

#include <cstdlib>
#include <memory>
#include <vector>

#include "engine/heuristic/heuristic.h"
#include "puzzles/tiles/domain.h"
#include "puzzles/tiles/tiles.h"

namespace geodesic {

// The sum over the tiles of the rows and columns between each and its goal.
class Manhattan final : public Heuristic {
 public:
  Manhattan(const Tiles& tiles, std::shared_ptr<const TilesDomain> domain);

  Estimate estimate(StateView state) const override;
  Estimate after(StateView parent, Estimate parent_estimate, StateView child) const override;

  // How far `tile`, which is not the blank, has to go from `cell`.
  Estimate distance(Tile tile, Cell cell) const {
    return std::abs(places_[cell].row - homes_[tile].row) +
           std::abs(places_[cell].column - homes_[tile].column);
  }

 private:
  struct Place {
    Estimate row, column;
  };

  std::shared_ptr<const TilesDomain> domain_;
  std::vector<Place> places_;  // by cell
  std::vector<Place> homes_;   // by tile
};

}  // namespace geodesic

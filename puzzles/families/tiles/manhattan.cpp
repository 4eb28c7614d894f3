#include "puzzles/families/tiles/heuristics.h"

#include <array>
#include <cstdlib>

#include "puzzles/families/tiles/tree.h"

namespace geodesic {
namespace {

class Manhattan {
 public:
  struct Mark {
    Estimate estimate;
  };

  explicit Manhattan(const Tiles& tiles) : places_(tiles.cells()), homes_(tiles.cells()) {
    for (Cell cell = 0; cell < tiles.cells(); ++cell) {
      for (std::size_t heading = 0; heading < kHeadings; ++heading) {
        places_[cell][heading] = coordinate(tiles, cell, static_cast<Heading>(heading));
      }
      homes_[tiles.goal[cell]] = places_[cell];
    }
  }

  Mark mark(std::span<const Tile> board) const {
    Estimate sum = 0;
    for (Cell cell = 0; cell < board.size(); ++cell) {
      if (board[cell] == Tiles::kBlank) continue;
      const Coordinates& home = homes_[board[cell]];
      sum += std::abs(places_[cell][0] - home[0]) + std::abs(places_[cell][1] - home[1]);
    }
    return {sum};
  }

  Mark after(Mark before, Tile tile, const Slide& slide) const {
    const bool is_nearer = homes_[tile][static_cast<std::size_t>(slide.heading)] >= slide.reached;
    return {before.estimate + 1 - 2 * Estimate{is_nearer}};
  }

 private:
  using Coordinates = std::array<std::int32_t, kHeadings>;  // the row and the column come first

  std::vector<Coordinates> places_;  // by cell
  std::vector<Coordinates> homes_;   // by tile
};

}  // namespace

HeuristicOffer offer_manhattan(const Tiles& tiles,
                               const std::shared_ptr<const TilesDomain>& domain) {
  return offer_guide("manhattan", tiles, domain, [tiles](Runtime&) { return Manhattan(tiles); });
}

}  // namespace geodesic

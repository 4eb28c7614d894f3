#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/model/ranking.h"
#include "engine/runtime/runtime.h"
#include "engine/store/pages.h"
#include "puzzles/families/tiles/slides.h"

namespace geodesic {

// The positions of a group of tiles, if all others move for nothing: the states of a zero-aware
// pattern database (Clausecker and Reinefeld). The group cuts the other cells into rooms, and the
// blank roams its own. A *region* is the cells that are taken and that room; an *order* says which
// tile is on the first of those cells, which on the second, and so on.
class Regions final : public RankGraph {
 public:
  struct Place {
    std::uint32_t region;
    std::uint16_t order;
  };

  // The moves of one of the tiles. It is small, for a search to keep at hand.
  struct Mover {
    // The tile must be able to slide that way.
    Place after(Place place, Heading heading) const {
      const std::size_t slot = slots[place.order * kMostTiles];
      const std::uint32_t move =
          moves[(place.region * tiles + slot) * kHeadings + static_cast<std::size_t>(heading)];
      return {move >> kShuffleBits, shuffles[move % (1 << kShuffleBits) * orders + place.order]};
    }
    void prefetch_moves(std::uint32_t region) const {
      __builtin_prefetch(&moves[region * tiles * kHeadings]);
      __builtin_prefetch(&moves[(region + 1) * tiles * kHeadings - 1]);
    }
    Rank rank(Place place) const { return Rank{place.region} * orders + place.order; }

    const std::uint32_t* moves;
    const std::uint16_t* shuffles;
    const std::uint8_t* slots;
    std::uint32_t tiles, orders;
  };

  static constexpr std::size_t kMostTiles = 8;

  // The board has at most 36 cells.
  Regions(const Tiles& board, std::size_t tiles, Runtime& runtime);

  std::size_t bytes() const;

  Place place_of(std::span<const Cell> cells, Cell blank) const;
  Mover mover(std::size_t tile) const {
    return {moves_.data(), shuffles_.data(), &slots_[tile], tiles_, orders_};
  }

  Rank size() const override { return rooms_.size() * orders_; }
  std::size_t most_neighbours() const override { return kHeadings * tiles_; }
  Rank* expand(std::span<const Rank> ranks, Direction direction, Rank* out) const override;

 private:
  using Cells = std::uint64_t;  // a set

  // A move is the next region, and below it the slots that the tile leaves and enters.
  static constexpr int kShuffleBits = 6;
  static constexpr std::uint32_t kNoMove = UINT32_MAX;

  std::uint32_t region_of(Cells taken, Cell blank) const;
  std::vector<Cells> list_rooms(const Tiles& board, Runtime& runtime);
  void list_moves(const Tiles& board, Cells taken, std::uint32_t region);
  void list_orders();

  std::uint32_t tiles_, orders_ = 1;
  std::vector<std::uint32_t> first_regions_;  // by the number of the set that is taken
  std::vector<Cells> rooms_;                  // by region
  MemoryBudget budget_{SIZE_MAX};             // it may outlive a search
  Pages pages_;
  std::span<std::uint32_t> moves_;       // by region, slot and heading
  std::vector<std::uint16_t> shuffles_;  // by the slots left and entered, and order
  std::vector<std::uint8_t> slots_;      // by order and tile
};

}  // namespace geodesic

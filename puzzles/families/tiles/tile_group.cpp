#include "puzzles/families/tiles/heuristics.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <bit>

#include "puzzles/families/tiles/slides.h"

// The group's tiles cut the other cells into rooms, and the blank roams its room for nothing. So a
// state is a placement and a room. Which moves it has depends only on the room and on the set of
// cells that are taken, and there are few such sets, so the moves are listed beforehand.

namespace geodesic {
namespace {

using Cells = std::uint64_t;  // a set

constexpr Cells only(Cell cell) { return Cells{1} << cell; }

class TileGroup final : public RankGraph {
 public:
  TileGroup(const Tiles& tiles, std::size_t members)
      : cells_(tiles.cells()), members_(members), beside_(cells_) {
    for (Cell cell = 0; cell < cells_; ++cell) {
      for (const Cell other : tiles.beside(cell)) beside_[cell] |= only(other);
    }
    for (std::size_t member = 0; member < members; ++member) placements_ *= cells_;
    list_rooms(0, 0);
    for (const auto& [taken, rooms] : rooms_) {
      for (std::size_t room = rooms.first; room < rooms.first + rooms.count; ++room) {
        list_moves(taken, all_rooms_[room]);
      }
    }
  }

  Rank size() const override { return most_rooms_ * placements_; }
  std::size_t most_neighbours() const override { return kHeadings * members_; }

  Rank* expand(std::span<const Rank> ranks, Direction, Rank* out) const override {
    std::array<Rank, 64> weights;  // of the tile on each cell
    for (const Rank rank : ranks) {
      const Rank placement = rank % placements_;
      Cells taken = 0;
      auto digits = static_cast<std::uint32_t>(placement);
      for (Rank weight = 1; weight < placements_; weight *= cells_, digits /= cells_) {
        weights[digits % cells_] = weight;
        taken |= only(digits % cells_);
      }
      const Room& room = all_rooms_[rooms_.find(taken)->second.first + rank / placements_];
      for (const Move move : std::span(moves_).subspan(room.first_move, room.moves)) {
        *out++ = move.room * placements_ + placement + (move.to - move.from) * weights[move.from];
      }
    }
    return out;
  }

  Rank rank(const std::vector<Cell>& places, Cell blank) const {
    Cells taken = 0;
    for (const Cell cell : places) taken |= only(cell);
    Rank rank = room_of(blank, taken);
    for (std::size_t member = members_; member-- > 0;) rank = rank * cells_ + places[member];
    return rank;
  }

 private:
  struct Move {
    std::uint8_t from, to;
    std::uint8_t room;  // where it leaves the blank
  };
  struct Room {
    Cells cells;
    std::uint32_t first_move = 0, moves = 0;
  };
  struct Rooms {
    std::uint32_t first, count;
  };

  Cells around(Cells cells) const {
    Cells found = 0;
    for (; cells != 0; cells &= cells - 1) found |= beside_[std::countr_zero(cells)];
    return found;
  }

  // For every set that adds cells from `next` on to `taken`.
  void list_rooms(Cells taken, Cell next) {
    if (static_cast<std::size_t>(std::popcount(taken)) < members_) {
      for (Cell cell = next; cell < cells_; ++cell) list_rooms(taken | only(cell), cell + 1);
      return;
    }
    Rooms& rooms = rooms_[taken] = {static_cast<std::uint32_t>(all_rooms_.size()), 0};
    for (Cells left = (~Cells{0} >> (64 - cells_)) & ~taken; left != 0; ++rooms.count) {
      Cells room = 0;
      for (Cells edge = left & -left; edge != 0; edge = around(edge) & left) {
        room |= edge;
        left &= ~edge;
      }
      all_rooms_.push_back({room});
    }
    most_rooms_ = std::max<Rank>(most_rooms_, rooms.count);
  }

  void list_moves(Cells taken, Room& room) {
    room.first_move = moves_.size();
    for (Cells tiles = taken; tiles != 0; tiles &= tiles - 1) {
      const std::uint8_t from = std::countr_zero(tiles);
      for (Cells free = beside_[from] & room.cells; free != 0; free &= free - 1, ++room.moves) {
        const std::uint8_t to = std::countr_zero(free);
        moves_.push_back({from, to, room_of(from, taken ^ only(from) ^ only(to))});
      }
    }
  }

  std::uint8_t room_of(Cell blank, Cells taken) const {
    const Room* rooms = &all_rooms_[rooms_.at(taken).first];
    std::uint8_t room = 0;
    while ((rooms[room].cells & only(blank)) == 0) ++room;
    return room;
  }

  Cell cells_;
  std::size_t members_;
  std::vector<Cells> beside_;
  Rank placements_ = 1;  // with those that put two tiles on a cell, which are never reached
  Rank most_rooms_ = 0;
  absl::flat_hash_map<Cells, Rooms> rooms_;  // by the cells that are taken
  std::vector<Room> all_rooms_;
  std::vector<Move> moves_;
};

}  // namespace

Pattern tile_group_pattern(const Tiles& tiles, const std::vector<Cell>& homes) {
  const Cell blank = tiles.blank_at_goal();
  std::size_t placements = 1;
  for (std::size_t member = 0; member < homes.size(); ++member) placements *= tiles.cells();
  return {.identity = absl::StrCat("tiles ", tiles.rows, "x", tiles.columns, ", blank ", blank,
                                   ", homes ", absl::StrJoin(homes, " ")),
          .entries = placements,
          .entry = Pattern::Entry::byte,
          .abstraction = [=] {
            const auto group = std::make_shared<TileGroup>(tiles, homes.size());
            return Abstraction{group, {group->rank(homes, blank)}};
          }};
}

}  // namespace geodesic

#include "puzzles/families/tiles/puzzle.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <cstdlib>
#include <utility>

#include "puzzles/model/move_text.h"

namespace geodesic {
namespace {

class TilesReferee final : public Referee {
 public:
  explicit TilesReferee(const Tiles& tiles) : tiles_(tiles), position_(tiles.start) {}

  std::optional<std::string> play(const Move& move) override {
    const auto from = place_named(move.from);
    const auto to = place_named(move.to);
    if (!from) return "there is no cell " + move.from;
    if (!to) return "there is no cell " + move.to;
    const Tile tile = tile_on(*from);
    if (tile == Tiles::kBlank) return "there is no tile on " + move.from;
    if (!move.piece.empty() && move.piece != std::to_string(tile)) {
      return absl::StrCat("the tile on ", move.from, " is ", tile, ", not ", move.piece);
    }
    if (tile_on(*to) != Tiles::kBlank) return "the blank is not on " + move.to;
    if (std::abs(from->row - to->row) + std::abs(from->column - to->column) != 1) {
      return absl::StrCat(move.from, " is not beside ", move.to);
    }
    std::swap(tile_on(*from), tile_on(*to));
    return std::nullopt;
  }

  std::unique_ptr<Referee> copy() const override { return std::make_unique<TilesReferee>(*this); }

  std::string position() const override { return absl::StrJoin(position_, " "); }

  std::vector<Move> candidates() const override {
    std::vector<Move> moves;
    const Cell blank = Tiles::blank_of(position_);
    for (const Cell from : tiles_.beside(blank))
      moves.push_back({tiles_.name_of(from), tiles_.name_of(blank), ""});
    return moves;
  }

  bool at_goal() const override { return position_ == tiles_.goal; }

 private:
  struct Place {
    std::int64_t row, column;  // from 1
  };

  std::optional<Place> place_named(const std::string& name) const {
    const auto cell = parse_cell(name);
    if (!cell || std::cmp_greater(cell->first, tiles_.rows) ||
        std::cmp_greater(cell->second, tiles_.columns))
      return std::nullopt;
    return Place{cell->first, cell->second};
  }

  Tile& tile_on(Place place) {
    return position_[(place.row - 1) * tiles_.columns + place.column - 1];
  }

  Tiles tiles_;
  std::vector<Tile> position_;
};

}  // namespace

std::unique_ptr<Referee> make_referee(const Tiles& tiles) {
  return std::make_unique<TilesReferee>(tiles);
}

}  // namespace geodesic

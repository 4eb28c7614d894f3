#include "puzzles/families/tiles/puzzle.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

// The board is read in lines along its shorter side. A position is then the blank's place and the
// order of the tiles, and the order's number has one digit for each tile: how many later ones are
// smaller. A move along a line keeps the order. A move across rotates a window of tiles as long as
// a line, which changes the window's digits alone, by a rule that depends on them alone. The last
// digit follows from parity, and so is left out of the rank.

namespace geodesic {
namespace {

constexpr Cell kMostRankedCells = 16;

Rank factorial(std::uint32_t number) { return number <= 1 ? 1 : number * factorial(number - 1); }

// The number of a sequence of distinct values below `range`, in lexicographic order.
Rank number_of(const std::vector<Tile>& values, std::uint32_t range) {
  Rank number = 0;
  std::uint32_t used = 0;
  for (const Tile value : values) {
    number = number * range-- + value - std::popcount(used & ((1U << value) - 1));
    used |= 1U << value;
  }
  return number;
}

std::vector<Tile> sequence_of(Rank number, std::uint32_t range, std::uint32_t length) {
  std::vector<Tile> values(length);
  for (std::uint32_t at = length; at-- > 0; number /= range - at) {
    values[at] = number % (range - at);
    for (Tile& later : std::span(values).subspan(at + 1)) later += later >= values[at];
  }
  return values;
}

// The parity of the digits' sum, for each number below `count` whose radices rise from `radix`.
std::vector<std::uint8_t> digit_parities(Rank count, std::uint32_t radix) {
  std::vector<std::uint8_t> parities(count);
  if (count == 1) return parities;
  const std::vector<std::uint8_t> above = digit_parities(count / radix, radix + 1);
  for (Rank number = 0; number < count; ++number) {
    parities[number] = (above[number / radix] + number % radix) % 2;
  }
  return parities;
}

class TilesRanking final : public Ranking {
 public:
  explicit TilesRanking(const Tiles& tiles)
      : layout_(tiles.cells(), tiles.cells()),
        width_(std::min(tiles.rows, tiles.columns)),
        tiles_(tiles.cells() - 1),
        orders_(factorial(tiles_) / 2),
        places_(tiles.cells()) {
    const std::uint32_t low_digits = (2 * tiles_ + 2) / 3;
    low_parities_ = digit_parities(factorial(low_digits), 2);
    high_parities_ = digit_parities(factorial(tiles_) / factorial(low_digits), low_digits + 1);

    for (Cell at = 0; at < tiles.cells(); ++at) {
      Place& place = places_[at];
      place.cell = width_ == tiles.columns ? at : at % width_ * tiles.columns + at / width_;
      if (at % width_ != 0) place.along.push_back(-orders_);
      if ((at + 1) % width_ != 0) place.along.push_back(orders_);
      if (at + width_ < tiles.cells()) add_crossings(at);
    }

    const auto [blank, order] = read(layout_.pack(tiles.start));
    for (Cell at = 0; at < tiles.cells(); ++at) {
      places_[at].parity = (parity_of(order) + (at / width_ + blank / width_) * (width_ - 1)) % 2;
    }
  }

  Rank size() const override { return places_.size() * orders_; }
  std::size_t most_neighbours() const override { return 4; }

  Rank* expand(std::span<const Rank> ranks, Direction, Rank* out) const override {
    for (const Rank rank : ranks) {
      const Place& place = places_[rank / orders_];
      const Rank half = rank % orders_;
      for (const Rank step : place.along) *out++ = rank + step;
      for (const Crossing& crossing : place.across) {
        const Rank order = crossing.unit == 1 ? order_of(half, place) : 2 * half;
        const Rank change = crossing.changes[order / crossing.unit % crossing.changes.size()];
        *out++ = crossing.first_rank + (order + change) / 2;
      }
    }
    return out;
  }

  Rank rank(StateView state) const override {
    const auto [blank, order] = read(state);
    return blank * orders_ + order / 2;
  }

  State unrank(Rank rank) const override {
    const Place& blank = places_[rank / orders_];
    const std::vector<Tile> values = sequence_of(order_of(rank % orders_, blank), tiles_, tiles_);
    State state(layout_.words());
    auto value = values.begin();
    for (const Place& place : places_) {
      if (&place != &blank) layout_.set(state, place.cell, *value++ + 1);
    }
    return state;
  }

 private:
  // A move of the blank to the next line or the one before.
  struct Crossing {
    Rank first_rank;            // with the blank where it arrives
    Rank unit;                  // of the window's last digit
    std::vector<Rank> changes;  // to the order, by the window's digits
  };

  // A place of the blank.
  struct Place {
    Cell cell = 0;
    Rank parity = 0;          // of every order that the start reaches with the blank here
    std::vector<Rank> along;  // changes to the rank
    std::vector<Crossing> across;
  };

  // Between the place `at` and the one a line further on.
  void add_crossings(Cell at) {
    const std::uint32_t range = tiles_ - at;
    const Rank unit = factorial(range - width_);
    const Rank windows = factorial(range) / unit;
    Crossing onward{(at + width_) * orders_, unit, std::vector<Rank>(windows)};
    Crossing back{at * orders_, unit, std::vector<Rank>(windows)};
    for (Rank before = 0; before < windows; ++before) {
      std::vector<Tile> window = sequence_of(before, range, width_);
      std::rotate(window.begin(), window.end() - 1, window.end());
      const Rank after = number_of(window, range);
      onward.changes[before] = (after - before) * unit;
      back.changes[after] = (before - after) * unit;
    }
    places_[at].across.push_back(std::move(onward));
    places_[at + width_].across.push_back(std::move(back));
  }

  // The blank's place and the number of the order.
  std::pair<Cell, Rank> read(StateView state) const {
    Cell blank = 0;
    std::vector<Tile> values;
    for (const Place& place : places_) {
      const Tile tile = layout_.get(state, place.cell);
      if (tile == Tiles::kBlank) blank = values.size();
      if (tile != Tiles::kBlank) values.push_back(tile - 1);
    }
    return {blank, number_of(values, tiles_)};
  }

  Rank parity_of(Rank order) const {
    const Rank split = low_parities_.size();
    return low_parities_[order % split] ^ high_parities_[order / split];
  }

  Rank order_of(Rank half, const Place& blank) const {
    return 2 * half + (parity_of(2 * half) ^ blank.parity);
  }

  Layout layout_;
  std::uint32_t width_;
  std::uint32_t tiles_;
  Rank orders_;  // for each place of the blank
  std::vector<Place> places_;
  std::vector<std::uint8_t> low_parities_;
  std::vector<std::uint8_t> high_parities_;
};

// In a single line the tiles keep their order, so the blank's cell is the rank.
class LineRanking final : public Ranking {
 public:
  explicit LineRanking(const Tiles& tiles)
      : layout_(tiles.cells(), tiles.cells()), order_(tiles.start) {
    std::erase(order_, Tiles::kBlank);
  }

  Rank size() const override { return layout_.variables(); }
  std::size_t most_neighbours() const override { return 2; }

  Rank* expand(std::span<const Rank> ranks, Direction, Rank* out) const override {
    for (const Rank rank : ranks) {
      if (rank > 0) *out++ = rank - 1;
      if (rank + 1 < size()) *out++ = rank + 1;
    }
    return out;
  }

  Rank rank(StateView state) const override {
    Cell blank = 0;
    while (layout_.get(state, blank) != Tiles::kBlank) ++blank;
    return blank;
  }

  State unrank(Rank rank) const override {
    std::vector<Tile> position = order_;
    position.insert(position.begin() + static_cast<Cell>(rank), Tiles::kBlank);
    return layout_.pack(position);
  }

 private:
  Layout layout_;
  std::vector<Tile> order_;
};

}  // namespace

bool can_rank(const Tiles& tiles) { return tiles.is_line() || tiles.cells() <= kMostRankedCells; }

std::shared_ptr<const Ranking> make_ranking(const Tiles& tiles) {
  if (tiles.is_line()) return std::make_shared<LineRanking>(tiles);
  return std::make_shared<TilesRanking>(tiles);
}

}  // namespace geodesic

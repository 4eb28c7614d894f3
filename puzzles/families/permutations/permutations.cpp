#include "puzzles/families/permutations/permutations.h"

#include <absl/strings/numbers.h>

#include <algorithm>

#include "engine/group/element.h"

namespace geodesic {

Turn Turn::none(std::size_t places) {
  return {"", identity_on(places), std::vector<std::uint16_t>(places)};
}

Permutations::Position Permutations::after(const Position& position, const Turn& turn) const {
  Position next(places());
  for (std::size_t place = 0; place < places(); ++place) {
    Piece& piece = next[place] = position[turn.sources[place]];
    if (!is_unoriented[piece.value])
      piece.orientation = (piece.orientation + turn.twists[place]) % orientations[place];
  }
  return next;
}

Turn Permutations::then(const Turn& first, const Turn& second) const {
  Turn both = second;
  for (std::size_t place = 0; place < places(); ++place) {
    const std::size_t between = second.sources[place];
    both.sources[place] = first.sources[between];
    both.twists[place] = (first.twists[between] + second.twists[place]) % orientations[place];
  }
  return both;
}

Turn Permutations::undoing(const Turn& turn) const {
  Turn back{turn.name + "'", inverse_of(turn.sources), turn.twists};
  for (std::size_t place = 0; place < places(); ++place) {
    back.twists[place] =
        (orientations[place] - turn.twists[back.sources[place]]) % orientations[place];
  }
  return back;
}

std::optional<Turn> Permutations::turn_named(const std::string& word,
                                             std::span<const Turn> known) const {
  for (std::size_t length = word.size(); length > 0; --length) {
    const auto base = std::ranges::find(known, word.substr(0, length), &Turn::name);
    if (base == known.end()) continue;
    std::string rest = word.substr(length);
    const bool is_reversed = rest.ends_with('\'');
    if (is_reversed) rest.pop_back();
    std::uint32_t count = 1;
    if (!rest.empty() && (rest.size() > 4 || !absl::SimpleAtoi(rest, &count))) continue;
    Turn turn = Turn::none(places());
    while (count-- > 0) turn = then(turn, *base);
    return is_reversed ? undoing(turn) : turn;
  }
  return std::nullopt;
}

}  // namespace geodesic

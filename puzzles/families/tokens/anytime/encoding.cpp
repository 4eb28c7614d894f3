#include "puzzles/families/tokens/anytime/encoding.h"

#include <algorithm>
#include <stdexcept>

namespace geodesic {

void Encoding::prove(std::uint64_t seed, Bounds& bounds) {
  solver_.vary(seed);
  std::optional<Transfers> solution;
  std::uint64_t least = relaxed_.base;
  const bool has_model = costs_.run([&] { return !(solution = refine()); }, [&](std::uint64_t waste) {
    least = relaxed_.base + waste;
    bounds.lower = std::max(bounds.lower, least);
  });
  if (!has_model) {
    bounds.proof = "no order of the tokens' moves keeps them apart";
    return;
  }
  if (solution->size() != least) throw std::logic_error("a cheapest model is not as long as it costs");
  bounds.length = least;
  bounds.moves = [moves = std::move(*solution)] { return moves; };
}

Transfers Encoding::in_order(std::vector<std::pair<OrderTheory::Event, Transfer>> moves) const {
  std::ranges::sort(moves, {}, [&](const auto& move) { return order_.place(move.first); });
  const auto transfers = std::views::values(moves);
  return {transfers.begin(), transfers.end()};
}

}  // namespace geodesic

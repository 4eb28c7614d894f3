#include "puzzles/families/tokens/anytime/encoding.h"

#include <algorithm>
#include <stdexcept>

namespace geodesic {

void Encoding::prove(std::uint64_t seed, Bounds& bounds) {
  solver_.vary(seed);
  const auto report = [&](std::uint32_t waste, std::span<const Vertex> sites) {
    for (const Vertex site : sites) jams_.union_set(site, sites.front());
    wastes_[sites.front()] += static_cast<int>(waste);
    least_ += waste;
    bounds.lower = std::max(bounds.lower, least_);
    bounds.cost.generated +=
        solver_.conflicts() - std::exchange(conflicts_counted_, solver_.conflicts());
  };
  const auto go_on = [&](bool is_cheapest) {
    return use_model(is_cheapest, seed % 2 == 1, bounds);
  };
  if (!costs_.run(go_on, report)) bounds.proof = "no order of the tokens' moves keeps them apart";
}

// There are two ways to grow the formula, and neither is always the quicker: wherever any model
// shows a need, or by the cores of a search for a real solution.
bool Encoding::use_model(bool is_cheapest, bool seeks, Bounds& bounds) {
  bounds.advice = advice();
  std::optional<Transfers> solution = is_cheapest || !seeks ? refine() : std::nullopt;
  if (!solution && seeks) {
    solution = seek_solution(100 + solver_.conflicts() - conflicts_when_sought_);
    conflicts_when_sought_ = solver_.conflicts();
  }
  if (!solution) {
    // A solution far from the bound would only swell the formula.
    const bool is_close = bounds.shared && bounds.is_close(bounds.shared->size());
    if (is_close && bounds.shared != guide_) solver_.steer(literals_of(*(guide_ = bounds.shared)));
    return true;
  }
  if (is_cheapest && solution->size() != least_)
    throw std::logic_error("a cheapest model is not as long as it costs");
  if (solution->size() < bounds.length) {
    bounds.length = solution->size();
    bounds.moves = [moves = std::move(*solution)] { return moves; };
  }
  return !is_cheapest;
}

Advice Encoding::advice() {
  Advice advice{draft(), std::vector<Vertex>(board_.vertices()),
                std::vector<int>(board_.vertices())};
  for (Vertex site = 0; site < board_.vertices(); ++site) {
    advice.jams[site] = jams_.find_set(site);
    advice.least_wastes[advice.jams[site]] += wastes_[site];
  }
  return advice;
}

Transfers Encoding::in_order(std::vector<std::pair<OrderTheory::Event, Transfer>> moves) const {
  std::ranges::sort(moves, {}, [&](const auto& move) { return order_.place(move.first); });
  const auto transfers = std::views::values(moves);
  return {transfers.begin(), transfers.end()};
}

}  // namespace geodesic

#include "puzzles/families/tokens/anytime/encoding.h"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <stdexcept>

namespace geodesic {

void Encoding::prove(std::uint64_t seed, Bounds& bounds) {
  solver_.vary(seed);
  std::uint64_t least = relaxed_.base;
  std::shared_ptr<const Transfers> guide;
  boost::disjoint_sets_with_storage<> jams(board_.vertices());
  std::vector<int> wastes(board_.vertices());
  auto count_conflicts = [&, counted = std::uint64_t{0}]() mutable {
    bounds.cost.generated += solver_.conflicts() - std::exchange(counted, solver_.conflicts());
  };
  const auto use_model = [&](bool is_cheapest) {
    count_conflicts();
    Advice advice{draft(), std::vector<Vertex>(board_.vertices()), std::vector<int>(board_.vertices())};
    for (Vertex site = 0; site < board_.vertices(); ++site) {
      advice.jams[site] = jams.find_set(site);
      advice.least_wastes[advice.jams[site]] += wastes[site];
    }
    bounds.advice = std::move(advice);
    std::optional<Transfers> solution = refine();
    if (!solution) {
      if (bounds.shared && P("ST", 1) && (bounds.shared != guide || P("ST", 1) == 2)) solver_.steer(literals_of(*(guide = bounds.shared)));
      return true;
    }
    if (is_cheapest && solution->size() != least) throw std::logic_error("a cheapest model is not as long as it costs");
    if (solution->size() < bounds.length) {
      bounds.length = solution->size();
      bounds.moves = [moves = std::move(*solution)] { return moves; };
    }
    return !is_cheapest;
  };
  const auto report = [&](std::uint32_t waste, std::span<const Vertex> sites) {
    for (const Vertex site : sites) jams.union_set(site, sites.front());
    wastes[sites.front()] += static_cast<int>(waste);
    count_conflicts();
    least += waste;
    bounds.lower = std::max(bounds.lower, least);
  };
  if (!costs_.run(use_model, report)) bounds.proof = "no order of the tokens' moves keeps them apart";
}

Transfers Encoding::in_order(std::vector<std::pair<OrderTheory::Event, Transfer>> moves) const {
  std::ranges::sort(moves, {}, [&](const auto& move) { return order_.place(move.first); });
  const auto transfers = std::views::values(moves);
  return {transfers.begin(), transfers.end()};
}

}  // namespace geodesic

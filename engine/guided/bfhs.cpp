#include <algorithm>

#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/cluster/cluster.h"
#include "engine/guided/guided.h"

namespace geodesic {
namespace {

constexpr std::uint64_t kEffortPerChild = 100;
constexpr std::uint64_t kNothingCut = UINT64_MAX;

Path trace_back(const Problem& problem, const Layers& layers, State state, Runtime& runtime) {
  std::vector<Word> states((layers.depth + 1) * state.size());
  for (std::uint64_t depth = layers.depth;; --depth) {
    runtime.poll();
    std::ranges::copy(state, &states[depth * state.size()]);
    if (depth == 0) return stored_path(std::move(states), state.size());
    state = layers.sweep->least_in_layer(depth - 1,
                                         problem.domain->neighbours(state, Direction::backward));
  }
}

// Finds a shortest solution if one is within the bound. Otherwise it returns the least depth plus
// estimate that it cut off, which no solution is shorter than.
std::uint64_t search_within(std::uint64_t bound, const Problem& problem, const Request& request,
                            const Heuristic& heuristic, Runtime& runtime, Outcome& outcome) {
  struct alignas(64) Cut {
    std::uint64_t least = kNothingCut;
  };
  std::vector<Cut> cuts(runtime.threads());
  const auto is_within = [&](StateView state, std::uint64_t depth, int thread) {
    const Estimate estimate = heuristic.estimate(state);
    if (estimate >= Heuristic::kDeadEnd) return false;
    if (depth + estimate > bound)
      cuts[thread].least = std::min(cuts[thread].least, depth + estimate);
    return depth + estimate <= bound;
  };
  Layers layers = traverse(*problem.domain,
                           {.origins = only(problem.start),
                            .filter = is_within,
                            .keeps_layers = request.path,
                            .cluster = request.cluster},
                           runtime, outcome.cost);
  const auto is_goal = [&](StateView state) { return problem.reaches_goal_at(state); };
  do {
    runtime.progress(bound, outcome.cost.expanded);
    if (layers.depth < outcome.lower_bound) continue;
    if (const auto goals = layers.sweep->least_in_front(1, is_goal); !goals.empty()) {
      if (request.path) outcome.path = trace_back(problem, layers, goals.front(), runtime);
      outcome.set_shortest(layers.depth);
      break;
    }
  } while (layers.advance());
  const std::uint64_t least = std::ranges::min(cuts, {}, &Cut::least).least;
  return request.cluster == nullptr ? least : request.cluster->least(least);
}

// Leaves no heuristic if it does not fit, on any rank.
bool build_if_it_fits(const HeuristicOffer& offer, std::shared_ptr<const Heuristic>& heuristic,
                      const Request& request, Runtime& runtime) {
  heuristic = nullptr;
  const auto limit = limit_met_by([&] { heuristic = offer.build(runtime); });
  if (limit && limit != Limit::memory) throw LimitReached(*limit);
  if (request.cluster != nullptr && request.cluster->any(limit.has_value())) heuristic = nullptr;
  if (!heuristic) runtime.notice("heuristic " + offer.name + " needs more memory");
  return heuristic != nullptr;
}

}  // namespace

void bfhs(const Problem& problem, const Request& request, Runtime& runtime, Outcome& outcome) {
  const HeuristicOffer* best = choose_heuristic(problem, request);
  const HeuristicOffer* offer =
      request.heuristic == "auto" && best != nullptr ? problem.heuristics.data() : best;
  std::shared_ptr<const Heuristic> heuristic;
  // A higher bound than needed gives the same length, so it rises faster while the work hardly
  // grows.
  for (std::uint64_t margin = 0, last_work = 0;;) {
    const std::uint64_t before = outcome.cost.generated;
    const HeuristicOffer* const held = offer;
    while (offer != best && offer[1].build_effort <= kSlightEffort + kEffortPerChild * before)
      ++offer;
    if (offer != held && !build_if_it_fits(*offer, heuristic, request, runtime))
      best = offer = held;
    if (!heuristic)
      heuristic = offer == nullptr ? std::make_shared<NoEstimate>() : offer->build(runtime);
    const Estimate estimate = heuristic->estimate(problem.start);
    if (estimate >= Heuristic::kDeadEnd) break;
    const auto least =
        std::max<std::uint64_t>(estimate, static_cast<std::uint64_t>(outcome.lower_bound));
    outcome.lower_bound = least;
    const std::uint64_t deepest = runtime.max_depth().value_or(UINT64_MAX);
    if (least > deepest) throw LimitReached(Limit::depth);

    const std::uint64_t cut = search_within(std::min(least + margin, deepest), problem, request,
                                            *heuristic, runtime, outcome);
    if (outcome.status == Status::solved) return;
    if (cut == kNothingCut) break;
    outcome.lower_bound = cut;
    const std::uint64_t work = outcome.cost.generated - before;
    margin = work < 2 * last_work ? 2 * margin + 1 : work > 4 * last_work ? margin / 2 : margin;
    last_work = work;
  }
  outcome.set_unsolvable("the goal is not among the states that the start can reach");
}

}  // namespace geodesic

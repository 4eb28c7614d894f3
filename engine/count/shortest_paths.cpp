#include "engine/count/shortest_paths.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "engine/core/input_error.h"
#include "engine/search/symbolic.h"
#include "engine/symbolic/nearest.h"

namespace geodesic {
namespace {

// A longer path is worth a second diagram, which may spare the walk along it.
constexpr std::uint64_t kLongPath = 100'000;

}  // namespace

void check_is_shortest(const Outcome& outcome) {
  if (outcome.status == Status::solved && outcome.optimal) return;
  throw InputError("to count or list the shortest solutions, one must be found and proven first");
}

ShortestPaths::ShortestPaths(const Problem& problem, const Outcome& solved, Runtime& runtime,
                             Cost* cost)
    : problem_(problem),
      runtime_(runtime),
      cost_(cost),
      length_(solved.length),
      compass_memory_(runtime.memory()) {
  check_is_shortest(solved);
  const bool suits_diagrams = solved.method == name_of(Method::symbolic) || length_ > kLongPath;
  if (suits_diagrams && problem.goal && (problem.rules || problem.factoring)) consult_diagrams();
  if (compass_) return;
  if (length_ > runtime.memory().limit()) throw LimitReached(Limit::memory);
  Cost untold;
  runtime.execute([&] {
    compass_ = searched_compass(problem, length_.convert_to<std::uint64_t>(), runtime,
                                cost != nullptr ? *cost : untold);
  });
}

void ShortestPaths::add_cost(const Cost& cost) const {
  if (cost_ != nullptr) *cost_ += cost;
}

void ShortestPaths::consult_diagrams() {
  std::mutex mutex;  // either lane's answer will do
  std::size_t bytes = 0;
  const auto search = [&](Factoring factoring, const VariableOrder& order, Runtime& lane,
                          Outcome& outcome) {
    Reservation memory(lane.memory());
    const auto to_goal = std::make_shared<const DistanceDiagram>(
        distances_to(factoring.encode(*problem_.goal).value(), problem_, factoring, order, lane,
                     outcome.cost, memory));
    const std::size_t kept = memory.bytes();
    bool is_unique = false;
    if (length_ > kLongPath) {
      const DistanceDiagram from_start =
          find_distances(factoring, order, factoring.encode(problem_.start).value(),
                         Direction::forward, lane, outcome.cost, memory);
      is_unique = count_least_sums(from_start, *to_goal, lane) == length_ + 1;
    }
    outcome.set_shortest(length_);
    const std::lock_guard lock(mutex);
    bytes = kept;
    is_known_unique_ = is_unique;
    compass_ = [to_goal, length = length_, encode = std::move(factoring.encode)](
                   StateView child, std::uint64_t depth) {
      return to_goal->distance_of(encode(child).value()) == length - depth;
    };
  };
  add_cost(run_portfolio(in_both_orders(problem_, {}, search), runtime_).cost);
  runtime_.poll();
  compass_memory_.resize(bytes);
}

std::vector<State> ShortestPaths::steps_from(StateView state, std::uint64_t depth) const {
  std::vector<State> steps;
  Children children(state.size(), [&](StateBatch batch) {
    runtime_.poll();
    add_cost({.generated = batch.size() / state.size()});
    for_each_state(batch, state.size(), [&](StateView child) {
      if (compass_(child, depth + 1)) steps.push_back(to_state(child));
    });
  });
  add_cost({.expanded = 1});
  problem_.domain->expand(state, Direction::forward, children);
  children.flush();
  if (steps.empty()) throw std::logic_error("a shortest path breaks off");
  std::sort(steps.begin(), steps.end(), state_less);
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  return steps;
}

Integer ShortestPaths::count() const {
  if (is_known_unique_) return 1;
  using Layer = absl::flat_hash_map<State, Integer>;
  Reservation memory(runtime_.memory());
  Layer layer{{problem_.start, 1}};
  for (std::uint64_t depth = 0; depth < length_; ++depth) {
    runtime_.progress(depth, layer.size());
    Layer next;
    for (const auto& [state, paths] : layer) {
      const std::size_t entry =
          3 * sizeof(Layer::value_type) + (state.size() + paths.backend().size()) * sizeof(Word);
      memory.resize((layer.size() + next.size()) * entry);
      for (State& child : steps_from(state, depth)) next[std::move(child)] += paths;
    }
    layer = std::move(next);
  }
  Integer total;
  for (const auto& [goal, paths] : layer) total += paths;
  return total;
}

void ShortestPaths::for_each(absl::FunctionRef<bool(const Path&)> visit) const {
  // A path is told by its choices where there are several steps, so a long one takes no memory.
  struct Fork {
    std::size_t taken, steps;
  };
  std::vector<Fork> forks;
  Reservation memory(runtime_.memory());
  bool is_walked = false;
  const Path path = [&](const std::function<void(StateView)>& pass) {
    State state = problem_.start;
    pass(state);
    std::size_t fork = 0;
    for (std::uint64_t depth = 0; depth < length_; ++depth) {
      std::vector<State> steps = steps_from(state, depth);
      if (steps.size() > 1 && fork == forks.size()) {
        memory.make_room(forks);
        forks.push_back({0, steps.size()});
      }
      state = std::move(steps[steps.size() > 1 ? forks[fork++].taken : 0]);
      pass(state);
    }
    is_walked = true;
  };
  while (visit(path)) {
    if (!is_walked) path([](StateView) {});
    is_walked = false;
    while (!forks.empty() && ++forks.back().taken == forks.back().steps) forks.pop_back();
    if (forks.empty()) return;
  }
}

}  // namespace geodesic

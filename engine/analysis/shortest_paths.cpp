#include "engine/analysis/shortest_paths.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "engine/breadth_first/dense/dense_sweep.h"
#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/factored/symbolic/distance_diagram.h"
#include "engine/factored/symbolic/symbolic.h"
#include "engine/model/errors.h"
#include "engine/plan/methods.h"
#include "engine/plan/planner.h"
#include "engine/plan/portfolio.h"
#include "engine/store/state_map.h"

namespace geodesic {
namespace {

// A longer path is worth a second diagram, which may spare the walk along it.
constexpr std::uint64_t kLongPath = 100'000;

// A heuristic may hold this many states, and one for so much effort of the next, before that one is
// worth building.
constexpr std::size_t kTrialStates = 1 << 17;
constexpr std::uint64_t kEffortPerState = 1000;

using Meetings = std::vector<std::vector<Word>>;  // the states in both fronts, by thread

StateLister lister_of(const Meetings& meetings, std::size_t words) {
  return [&meetings, words](const StateVisitor& visit, Runtime&) {
    for (const std::vector<Word>& states : meetings) for_each_state(states, words, visit);
  };
}

// The distance to the goal of each state on a path of `length`, which is the least. It searches
// from both ends until the depths add up to that. Null if it comes to hold more than `most_states`.
std::shared_ptr<StateMap> distances_on_paths(const Problem& problem, std::uint64_t length,
                                             const Heuristic& heuristic, std::size_t most_states,
                                             Runtime& runtime, Cost& cost) {
  const Domain& domain = *problem.domain;
  StateMap from_start(runtime.memory(), domain.words(), runtime.threads());
  auto to_goal = std::make_shared<StateMap>(runtime.memory(), domain.words(), runtime.threads());
  from_start.offer(problem.start, 0, 0);
  if (problem.goal) to_goal->offer(*problem.goal, 0, 0);
  const auto is_promising = [&](StateView state, std::uint64_t depth, int thread) {
    return !from_start.find(state) && depth + heuristic.estimate(state) <= length &&
           from_start.offer(state, depth, thread);
  };
  const auto is_new = [&](StateView state, std::uint64_t depth, int thread) {
    return to_goal->offer(state, depth, thread);
  };
  Layers forward =
      traverse(domain, {only(problem.start), Direction::forward, is_promising}, runtime, cost);
  Layers backward =
      traverse(domain, {only(problem.goal.value_or(problem.start)), Direction::backward, is_new},
               runtime, cost);
  while (forward.depth + backward.depth < length) {
    const std::size_t states = from_start.size() + to_goal->size();
    if (states > most_states) return nullptr;
    runtime.progress(forward.depth + backward.depth, states);
    if (!(problem.goal && backward.size < forward.size ? backward : forward).advance())
      throw std::logic_error("a shortest path breaks off");
    from_start.free_outgrown();
    to_goal->free_outgrown();
  }

  // The distances to the goal go on from where the fronts meet, but only along shortest paths.
  Meetings meetings(1);
  std::mutex mutex;
  forward.sweep->visit_front([&](StateView state) {
    if (problem.goal ? !to_goal->find(state) : !problem.is_goal(state)) return;
    const std::lock_guard lock(mutex);
    to_goal->offer(state, backward.depth, 0);
    meetings[0].insert(meetings[0].end(), state.begin(), state.end());
  });
  const auto leads_on = [&](StateView state, std::uint64_t steps, int thread) {
    return from_start.find(state) == forward.depth - steps &&
           to_goal->offer(state, backward.depth + steps, thread);
  };
  backward.sweep.reset();
  Layers homeward = traverse(
      domain, {lister_of(meetings, domain.words()), Direction::backward, leads_on}, runtime, cost);
  forward.sweep.reset();
  while (homeward.depth < forward.depth && homeward.advance()) continue;
  return to_goal;
}

// The same by bitmaps, which keep their layers at about a byte a state.
std::shared_ptr<StateMap> distances_by_bitmaps(const Problem& problem, std::uint64_t length,
                                               Runtime& runtime, Cost& cost) {
  const Domain& domain = *problem.domain;
  struct Side {
    std::unique_ptr<IndexedSweep> sweep;
    std::uint64_t depth = 0, front = 1;
  };
  Side forward{indexed_dense_sweep(domain, problem.rules(), problem.start, Direction::forward,
                                   runtime, cost)};
  Side backward{indexed_dense_sweep(domain, problem.rules(), *problem.goal, Direction::backward,
                                    runtime, cost)};
  while (forward.depth + backward.depth < length) {
    runtime.progress(forward.depth + backward.depth, cost.expanded);
    Side& side = backward.front < forward.front ? backward : forward;
    side.front = side.sweep->advance();
    ++side.depth;
  }
  auto to_goal = std::make_shared<StateMap>(runtime.memory(), domain.words(), runtime.threads());
  Meetings meetings(runtime.threads());
  forward.sweep->visit_shared(*backward.sweep, [&](StateView state, int thread) {
    to_goal->offer(state, backward.depth, thread);
    meetings[thread].insert(meetings[thread].end(), state.begin(), state.end());
  });
  for (const Direction direction : {Direction::forward, Direction::backward}) {
    const bool is_onward = direction == Direction::forward;
    Side& side = is_onward ? backward : forward;
    const auto leads_on = [&](StateView state, std::uint64_t steps, int thread) {
      return !to_goal->find(state) && side.sweep->is_in_layer(state, side.depth - steps) &&
             to_goal->offer(state, is_onward ? backward.depth - steps : backward.depth + steps,
                            thread);
    };
    Layers layers =
        traverse(domain, {lister_of(meetings, domain.words()), direction, leads_on}, runtime, cost);
    while (layers.depth < side.depth && layers.advance()) to_goal->free_outgrown();
    side.sweep.reset();
  }
  return to_goal;
}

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
      suits_diagrams_(solved.method == name_of(Method::symbolic) || length_ > kLongPath),
      suits_bitmaps_(solved.method == name_of(Method::dense) && problem.goal &&
                     has_dense_rules(problem) && fills_its_layout(problem)),
      memory_(runtime.memory()) {
  check_is_shortest(solved);
}

std::optional<ClosedForm> ShortestPaths::closed_form() const {
  if (!problem_.facts().closed_form) return std::nullopt;
  return problem_.facts().closed_form(problem_.start, *problem_.goal, runtime_);
}

std::optional<Integer> ShortestPaths::count_by_parts() const {
  if (!problem_.facts().independent_parts) return std::nullopt;
  const auto split = problem_.facts().independent_parts(problem_.start, *problem_.goal, runtime_);
  if (!split) return std::nullopt;
  Integer count = 1;
  Integer moves = 0;
  for (const Reduction::Part& part : split->parts) {
    const Problem problem = part.problem();
    const Outcome solved = solve(problem, {.path = false}, runtime_);
    cost() += solved.cost;
    if (!solved.optimal) throw LimitReached(solved.limit.value());
    count *= ShortestPaths(problem, solved, runtime_, &cost()).count();

    moves += solved.length;
    const Integer fewer = std::min<Integer>(solved.length, moves - solved.length);
    for (Integer chosen = 0; chosen < fewer; ++chosen) {  // times a binomial coefficient
      runtime_.poll();
      count = count * (moves - chosen) / (chosen + 1);
    }
  }
  return count;
}

void ShortestPaths::prepare() const {
  if (!is_on_path_ && suits_diagrams_ && problem_.goal && (problem_.rules || problem_.factoring))
    consult_diagrams();
  if (is_on_path_) return;
  if (length_ > runtime_.memory().limit()) throw LimitReached(Limit::memory);
  const auto length = length_.convert_to<std::uint64_t>();
  const std::vector<HeuristicOffer>& offers = problem_.heuristics;
  const auto search = [&](const Heuristic& heuristic, std::size_t most_states) {
    return distances_on_paths(problem_, length, heuristic, most_states, runtime_, cost());
  };
  std::shared_ptr<StateMap> to_goal;
  runtime_.execute([&] {
    if (suits_bitmaps_) to_goal = distances_by_bitmaps(problem_, length, runtime_, cost());
    if (!to_goal && offers.empty()) to_goal = search(NoEstimate(), SIZE_MAX);
    for (auto offer = offers.begin(); !to_goal; ++offer) {
      const bool is_best = offer + 1 == offers.end();
      to_goal = search(*offer->build(runtime_),
                       is_best ? SIZE_MAX : kTrialStates + offer[1].build_effort / kEffortPerState);
    }
  });
  is_on_path_ = [to_goal, length](StateView child, std::uint64_t depth) {
    return to_goal->find(child) == length - depth;
  };
}

void ShortestPaths::consult_diagrams() const {
  std::mutex mutex;  // either lane's answer will do
  std::size_t bytes = 0;
  const auto in = [&](Order order) {
    return Attempt{
        "", [&, order](Runtime& lane, Outcome& outcome) {
          std::optional<Factored> factored = Factored::of(problem_, {}, order, lane);
          if (!factored) return;
          Reservation memory(lane.memory());
          const auto to_goal = std::make_shared<const DistanceDiagram>(
              factored->to_goal(factored->factoring.encode(*problem_.goal).value(), problem_, lane,
                                outcome.cost, memory));
          const std::size_t kept = memory.bytes();
          const bool is_unique =
              length_ > kLongPath &&
              count_least_sums(factored->from_start(problem_, lane, outcome.cost, memory), *to_goal,
                               lane) == length_ + 1;
          outcome.set_shortest(length_);
          const std::lock_guard lock(mutex);
          bytes = kept;
          is_known_unique_ = is_unique;
          is_on_path_ = [to_goal, length = length_, encode = std::move(factored->factoring.encode)](
                            StateView child, std::uint64_t depth) {
            return to_goal->distance_of(encode(child).value()) == length - depth;
          };
        }};
  };
  cost() += run_portfolio({in(Order::chosen), in(Order::reversed)}, runtime_).cost;
  runtime_.poll();
  memory_.resize(bytes);
}

std::vector<State> ShortestPaths::steps_from(StateView state, std::uint64_t depth,
                                             Cost& work) const {
  std::vector<State> steps;
  Children children(state.size(), [&](StateBatch batch) {
    runtime_.poll();
    work.generated += batch.size() / state.size();
    for_each_state(batch, state.size(), [&](StateView child) {
      if (is_on_path_(child, depth + 1)) steps.push_back(to_state(child));
    });
  });
  ++work.expanded;
  problem_.domain->expand(state, Direction::forward, children);
  children.flush();
  if (steps.empty()) throw std::logic_error("a shortest path breaks off");
  std::sort(steps.begin(), steps.end(), state_less);
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  return steps;
}

std::vector<State> ShortestPaths::first_steps() const {
  if (length_ == 0) return {};
  const std::optional<ClosedForm> form = closed_form();
  if (!form) return prepare(), steps_from(problem_.start, 0, cost());
  struct Stepped {};
  std::vector<State> steps;
  for (const Path& path : form->paths) {
    try {
      path([&](StateView state) {
        if (same_state(state, problem_.start)) return;
        if (std::ranges::count(steps, to_state(state)) == 0) steps.push_back(to_state(state));
        throw Stepped();
      });
    } catch (const Stepped&) {
    }
  }
  return steps;
}

Integer ShortestPaths::count() const {
  if (length_ == 0) return 1;
  if (const std::optional<ClosedForm> form = closed_form()) return form->paths.size();
  if (const std::optional<Integer> count = count_by_parts()) return *count;
  prepare();
  if (is_known_unique_) return 1;
  return count_paths();
}

// Layer by layer, each state's number of paths goes to its steps. A wide layer is in shards by a
// hash of the state, and a thread takes a shard at a time.
Integer ShortestPaths::count_paths() const {
  constexpr std::size_t kStatesPerShard = 1024;
  constexpr std::size_t kMostShards = 256;
  using Shard = absl::flat_hash_map<State, Integer>;
  using Steps = std::vector<std::pair<State, const Integer*>>;
  std::vector<Shard> layer{{{problem_.start, 1}}};
  for (std::uint64_t depth = 0; depth < length_; ++depth) {
    std::size_t states = 0;
    for (const Shard& shard : layer) states += shard.size();
    runtime_.progress(depth, states);
    std::vector<Shard> next(std::min(states / kStatesPerShard + 1, kMostShards));
    std::vector<Steps> steps(layer.size() * next.size());  // by the shards from and to
    std::vector<Cost> costs(layer.size());
    std::vector<Reservation> memory(layer.size());
    runtime_.parallel_for(layer.size(), [&](std::size_t from, int) {
      memory[from] = Reservation(runtime_.memory());
      std::size_t bytes = 0;
      Cost work;
      for (const auto& [state, paths] : layer[from]) {
        for (State& child : steps_from(state, depth, work)) {
          bytes += 3 * sizeof(Shard::value_type) +
                   (child.size() + paths.backend().size()) * sizeof(Word);
          if (bytes > memory[from].bytes()) memory[from].resize(bytes + bytes / 4);
          steps[from * next.size() + (hash_of(child) >> 32) % next.size()].emplace_back(
              std::move(child), &paths);
        }
      }
      costs[from] = work;
    });
    runtime_.parallel_for(next.size(), [&](std::size_t to, int) {
      runtime_.poll();
      for (std::size_t from = 0; from < layer.size(); ++from) {
        for (auto& [child, paths] : std::exchange(steps[from * next.size() + to], {}))
          next[to][std::move(child)] += *paths;
      }
    });
    runtime_.parallel_for(layer.size(), [&](std::size_t from, int) { layer[from] = {}; });
    for (const Cost& work : costs) cost() += work;
    layer = std::move(next);
  }
  Integer total;
  for (const Shard& shard : layer) {
    for (const auto& [goal, paths] : shard) total += paths;
  }
  return total;
}

void ShortestPaths::for_each(absl::FunctionRef<bool(const Path&)> visit) const {
  if (const std::optional<ClosedForm> form = closed_form()) {
    for (const Path& path : form->paths) {
      if (!visit(path)) break;
    }
    return;
  }
  prepare();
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
      std::vector<State> steps = steps_from(state, depth, cost());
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

#include "engine/count/compass.h"

#include <atomic>
#include <memory>

#include "engine/store/layer_store.h"
#include "engine/store/state_map.h"

namespace geodesic {
namespace {

// The cheapest heuristic may hold this many states before the best one is worth building.
constexpr std::size_t kTrialStates = 1 << 19;

// A breadth-first search that keeps only its front, and lets its caller choose what joins it.
class Wave {
 public:
  using Admit = absl::FunctionRef<bool(StateView child, int thread)>;

  Wave(const Domain& domain, Direction direction, Runtime& runtime, Cost& cost)
      : domain_(domain),
        direction_(direction),
        runtime_(runtime),
        cost_(cost),
        layers_(runtime, domain.words()) {}

  std::uint64_t depth() const { return depth_; }
  std::uint64_t size() const { return layers_.size(depth_); }

  void begin_at(StateView origin) {
    layers_.log(0).append(origin);
    layers_.close_layer(1);
  }

  void begin_in(const Wave& other, Admit admit) {
    other.scan([&](StateBatch batch, int thread) { offer(batch, thread, admit); });
    layers_.close_layer(runtime_.threads());
  }

  void advance(Admit admit) {
    scan([&](StateBatch batch, int thread) {
      std::uint64_t generated = 0;
      Children children(domain_.words(), [&](StateBatch states) {
        generated += states.size() / domain_.words();
        offer(states, thread, admit);
      });
      domain_.expand(batch, direction_, children);
      children.flush();
      std::atomic_ref(cost_.expanded) += batch.size() / domain_.words();
      std::atomic_ref(cost_.generated) += generated;
    });
    layers_.close_layer(runtime_.threads());
    layers_.forget_before(++depth_);
  }

 private:
  void scan(absl::FunctionRef<void(StateBatch, int)> visit) const {
    layers_.scan(depth_, 50.0 * domain_.words(), visit);
  }

  void offer(StateBatch states, int thread, Admit admit) {
    runtime_.poll();
    for_each_state(states, domain_.words(), [&](StateView state) {
      if (admit(state, thread)) layers_.log(thread).append(state);
    });
  }

  const Domain& domain_;
  Direction direction_;
  Runtime& runtime_;
  Cost& cost_;
  LayerStore layers_;
  std::uint64_t depth_ = 0;
};

// Null if it comes to hold more than `most_states`.
Compass search(const Problem& problem, std::uint64_t length, const Heuristic& heuristic,
               std::size_t most_states, Runtime& runtime, Cost& cost) {
  const Domain& domain = *problem.domain;
  StateMap from_start(runtime.memory(), domain.words(), runtime.threads());
  const auto to_goal =
      std::make_shared<StateMap>(runtime.memory(), domain.words(), runtime.threads());
  Wave forward(domain, Direction::forward, runtime, cost);
  Wave backward(domain, Direction::backward, runtime, cost);
  forward.begin_at(problem.start);
  from_start.offer(problem.start, 0, 0);
  if (problem.goal) {
    backward.begin_at(*problem.goal);
    to_goal->offer(*problem.goal, 0, 0);
  }

  while (forward.depth() + backward.depth() < length) {
    const std::size_t states = from_start.size() + to_goal->size();
    if (states > most_states) return nullptr;
    runtime.progress(forward.depth() + backward.depth(), states);
    if (problem.goal && backward.size() < forward.size()) {
      backward.advance([&](StateView state, int thread) {
        return to_goal->offer(state, backward.depth() + 1, thread);
      });
    } else {
      const std::uint64_t depth = forward.depth() + 1;
      forward.advance([&](StateView state, int thread) {
        return !from_start.find(state) && depth + heuristic.estimate(state) <= length &&
               from_start.offer(state, depth, thread);
      });
    }
    from_start.free_outgrown();
    to_goal->free_outgrown();
  }

  // The distances to the goal go on from where the fronts meet, but only along shortest paths.
  Wave homeward(domain, Direction::backward, runtime, cost);
  homeward.begin_in(forward, [&](StateView state, int thread) {
    return problem.goal ? to_goal->find(state).has_value()
                        : problem.is_goal(state) && to_goal->offer(state, 0, thread);
  });
  for (std::uint64_t depth = forward.depth(); depth-- > 0;) {
    homeward.advance([&](StateView state, int thread) {
      return from_start.find(state) == depth && to_goal->offer(state, length - depth, thread);
    });
  }
  return [to_goal, length](StateView child, std::uint64_t depth) {
    return to_goal->find(child) == length - depth;
  };
}

}  // namespace

Compass searched_compass(const Problem& problem, std::uint64_t length, Runtime& runtime,
                         Cost& cost) {
  const std::vector<HeuristicOffer>& offers = problem.heuristics;
  if (offers.empty()) return search(problem, length, NoEstimate(), SIZE_MAX, runtime, cost);
  if (offers.size() > 1) {
    Compass compass =
        search(problem, length, *offers.front().build(runtime), kTrialStates, runtime, cost);
    if (compass) return compass;
  }
  return search(problem, length, *offers.back().build(runtime), SIZE_MAX, runtime, cost);
}

}  // namespace geodesic

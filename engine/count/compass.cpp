#include "engine/count/compass.h"

#include <memory>

#include "engine/store/layer_store.h"
#include "engine/store/state_map.h"

namespace geodesic {
namespace {

// In a smaller space, building a heuristic would cost more than it saves.
constexpr double kLargeSpace = 1e6;

// A breadth-first search that keeps only its front, and lets its caller choose what joins it.
class Wave {
 public:
  using Admit = absl::FunctionRef<bool(StateView child, int thread)>;

  Wave(const Domain& domain, Direction direction, Runtime& runtime)
      : domain_(domain),
        direction_(direction),
        runtime_(runtime),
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
      Children children(domain_.words(), [&](StateBatch states) { offer(states, thread, admit); });
      domain_.expand(batch, direction_, children);
      children.flush();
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
  LayerStore layers_;
  std::uint64_t depth_ = 0;
};

std::shared_ptr<const Heuristic> heuristic_for(const Problem& problem, Runtime& runtime) {
  if (problem.heuristics.empty() || problem.domain->state_bound() < kLargeSpace)
    return std::make_shared<NoEstimate>();
  return problem.heuristics.back().build(runtime);
}

}  // namespace

Compass searched_compass(const Problem& problem, std::uint64_t length, Runtime& runtime) {
  const Domain& domain = *problem.domain;
  const std::shared_ptr<const Heuristic> heuristic = heuristic_for(problem, runtime);
  StateMap from_start(runtime.memory(), domain.words(), runtime.threads());
  const auto to_goal =
      std::make_shared<StateMap>(runtime.memory(), domain.words(), runtime.threads());
  Wave forward(domain, Direction::forward, runtime);
  Wave backward(domain, Direction::backward, runtime);
  forward.begin_at(problem.start);
  from_start.offer(problem.start, 0, 0);
  if (problem.goal) {
    backward.begin_at(*problem.goal);
    to_goal->offer(*problem.goal, 0, 0);
  }

  while (forward.depth() + backward.depth() < length) {
    runtime.progress(forward.depth() + backward.depth(), from_start.size() + to_goal->size());
    if (problem.goal && backward.size() < forward.size()) {
      backward.advance([&](StateView state, int thread) {
        return to_goal->offer(state, backward.depth() + 1, thread);
      });
    } else {
      const std::uint64_t depth = forward.depth() + 1;
      forward.advance([&](StateView state, int thread) {
        return !from_start.find(state) && depth + heuristic->estimate(state) <= length &&
               from_start.offer(state, depth, thread);
      });
    }
    from_start.free_outgrown();
    to_goal->free_outgrown();
  }

  // The distances to the goal go on from where the fronts meet, but only along shortest paths.
  Wave homeward(domain, Direction::backward, runtime);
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

}  // namespace geodesic

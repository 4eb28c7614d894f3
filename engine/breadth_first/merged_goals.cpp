#include "engine/breadth_first/driver.h"

#include <algorithm>

namespace geodesic {
namespace {

class MergedGoals final : public Domain {
 public:
  MergedGoals(const Problem& problem, State goal, Runtime& runtime)
      : problem_(problem), goal_(std::move(goal)), runtime_(runtime) {}

  const Layout& layout() const override { return problem_.domain->layout(); }
  bool reversible() const override { return false; }
  double state_bound() const override { return problem_.domain->state_bound(); }

  // The one goal is expanded only as the first layer of a backward search, and so by one thread.
  void expand(StateBatch states, Direction direction, Children& children) const override {
    Children real(words(), [&](StateBatch batch) {
      for_each_state(batch, words(), [&](StateView child) {
        children.add(problem_.is_goal(child) ? goal_ : child);
      });
    });
    if (same_state(states, goal_)) {
      problem_.list_goals(
          [&](StateView goal) {
            runtime_.poll();
            problem_.domain->expand(goal, direction, real);
            return true;
          },
          runtime_);
    } else {
      problem_.domain->expand(states, direction, real);
    }
    real.flush();
  }

 private:
  const Problem& problem_;
  State goal_;
  Runtime& runtime_;
};

}  // namespace

void solve_with_merged_goals(const Problem& problem, Runtime& runtime, Outcome& outcome,
                             absl::FunctionRef<void(const Problem&)> search) {
  State goal;
  if (problem.is_goal(problem.start)) {
    goal = problem.start;
  } else {
    problem.list_goals(
        [&](StateView first) {
          goal = to_state(first);
          return false;
        },
        runtime);
  }
  if (goal.empty()) return outcome.set_unsolvable("no legal state is a goal");
  search({std::make_shared<MergedGoals>(problem, goal, runtime), problem.start, goal});
  if (!outcome.path) return;

  outcome.path = [&problem, merged = std::move(outcome.path)](const auto& visit) {
    State before;
    merged([&](StateView state) {
      if (!before.empty() && problem.is_goal(state)) {
        const std::vector<State> next = problem.domain->neighbours(before, Direction::forward);
        return visit(*std::ranges::find_if(next, problem.is_goal));
      }
      before = to_state(state);
      visit(state);
    });
  };
}

}  // namespace geodesic

#include "puzzles/towers/goals.h"

#include <algorithm>
#include <memory>
#include <utility>

namespace geodesic {

void set_goals(Problem& problem, std::vector<State> goals) {
  if (goals.size() == 1) {
    problem.goal = goals.front();
    return;
  }
  std::ranges::sort(goals, state_less);
  const auto sorted = std::make_shared<const std::vector<State>>(std::move(goals));
  problem.is_goal = [sorted](StateView state) {
    return std::binary_search(sorted->begin(), sorted->end(), state, state_less);
  };
  problem.list_goals = [sorted](const StateVisitor& visit, Runtime&) {
    for (const State& goal : *sorted) {
      if (!visit(goal)) return;
    }
  };
  const Layout& layout = problem.domain->layout();
  if (!can_have_rules(layout)) return;
  problem.goal_tests.emplace();
  for (std::uint32_t variable = 0; variable < layout.variables(); ++variable) {
    Word allowed = 0;
    for (const State& goal : *sorted) allowed |= Word{1} << layout.get(goal, variable);
    problem.goal_tests->push_back({variable, allowed});
  }
}

}  // namespace geodesic

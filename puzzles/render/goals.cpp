#include "puzzles/render/picture.h"

#include <algorithm>
#include <bit>

#include "engine/model/errors.h"

namespace geodesic {
namespace {

constexpr std::size_t kMostDemands = 1'000'000;

void list_goals(const Problem& problem, const StateVisitor& visit, Runtime& runtime) {
  if (problem.goal) {
    visit(*problem.goal);
  } else if (problem.list_goals) {
    problem.list_goals(visit, runtime);
  } else {
    throw InputError("the goals of this puzzle cannot be drawn; its states can, as .dot");
  }
}

}  // namespace

State goal_to_show(const Scene& scene, const Problem& problem, Runtime& runtime) {
  if (scene.goal) return *scene.goal;
  State first(problem.domain->words());
  if (problem.goal_tests && !problem.goal && !problem.list_goals) {
    for (const auto [variable, allowed] : *problem.goal_tests) {
      problem.domain->layout().set(first, variable, std::countr_zero(allowed));
    }
    return first;
  }
  const auto keep = [&](StateView goal) {
    first = to_state(goal);
    return false;
  };
  list_goals(problem, keep, runtime);
  return first;
}

Demand demand_of(Rule::Test test, const Layout& layout) {
  Demand demand{test.variable};
  const std::uint32_t range = std::min(layout.range(test.variable), Rule::kLargestRange);
  for (std::uint32_t value = 0; value < range; ++value) {
    if (test.passes(value)) demand.push_back(value);
  }
  return demand;
}

std::vector<std::vector<Demand>> goal_demands(const Scene& scene, const Problem& problem,
                                              Runtime& runtime) {
  if (!scene.goals.empty()) return scene.goals;
  const Layout& layout = problem.domain->layout();
  std::vector<std::vector<Demand>> goals;
  if (problem.goal_tests && !problem.goal) {
    goals.emplace_back();
    for (const Rule::Test test : *problem.goal_tests) goals[0].push_back(demand_of(test, layout));
    return goals;
  }
  const auto keep = [&](StateView goal) {
    std::vector<Demand>& demands = goals.emplace_back();
    for (std::uint32_t variable = 0; variable < layout.variables(); ++variable) {
      demands.push_back({variable, layout.get(goal, variable)});
    }
    if (goals.size() * layout.variables() > kMostDemands) {
      throw InputError("too many goal states for a page; it can still be drawn as .svg");
    }
    return true;
  };
  list_goals(problem, keep, runtime);
  return goals;
}

}  // namespace geodesic

#include "engine/plan/from_rules.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/model/rule_domain.h"
#include "engine/patterns/projection.h"

namespace geodesic {
namespace {

State checked_pack(const Layout& layout, const Valuation& values, const std::string& name) {
  bool fits = values.size() == layout.variables();
  for (std::size_t at = 0; fits && at < values.size(); ++at) fits = values[at] < layout.range(at);
  if (!fits) throw InputError("the " + name + " needs a value for each variable, within its range");
  return layout.pack(values);
}

}  // namespace

Problem problem_from_rules(const Layout& layout, std::vector<Rule> rules, const Valuation& start,
                           const std::vector<Rule::Test>& goal) {
  const auto shared = std::make_shared<const std::vector<Rule>>(std::move(rules));
  Problem problem{.domain = domain_of_rules(layout, *shared),
                  .start = checked_pack(layout, start, "start")};
  const std::vector<Word> allowed = allowed_values(layout, goal);
  problem.heuristics = {offer_projections(projectable(layout, shared, allowed), /*most_entries=*/0),
                        offer_projections(projectable(layout, shared, allowed))};
  problem.heuristics.front().name = "misplaced";
  problem.rules = [shared] { return *shared; };
  problem.list_states = combinations_passing(layout);
  problem.goal_tests = goal;
  problem.list_goals = combinations_passing(layout, goal);
  problem.is_goal = [layout, goal](StateView state) {
    return std::ranges::all_of(
        goal, [&](Rule::Test test) { return test.passes(layout.get(state, test.variable)); });
  };
  return problem;
}

Problem problem_from_rules(const Layout& layout, std::vector<Rule> rules, const Valuation& start,
                           const Valuation& goal) {
  const State packed = checked_pack(layout, goal, "goal");
  std::vector<Rule::Test> tests;
  for (std::uint32_t at = 0; at < goal.size(); ++at)
    tests.push_back({at, Word{1} << goal[at] % Rule::kLargestRange});
  Problem problem = problem_from_rules(layout, std::move(rules), start, tests);
  problem.goal = packed;
  problem.is_goal = nullptr;
  return problem;
}

}  // namespace geodesic

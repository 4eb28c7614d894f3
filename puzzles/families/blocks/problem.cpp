#include <algorithm>

#include "engine/runtime/runtime.h"
#include "puzzles/families/blocks/domain.h"

namespace geodesic {
namespace {

using Placement = BlocksDomain::Placement;
using GoalValues = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

// Settles the variables in order. The cells that no piece has covered by then stay empty.
class BoardLister {
 public:
  BoardLister(const BlocksDomain& domain, const GoalValues& fixed, const StateVisitor& visit,
              Runtime& runtime)
      : domain_(domain),
        visit_(visit),
        runtime_(runtime),
        state_(domain.words()),
        is_fixed_(domain.layout().variables()),
        last_variables_(domain.kinds().size()) {
    for (const BlocksDomain::Kind& kind : domain.kinds()) left_.push_back(kind.pieces.size());
    for (const Placement& each : std::span(domain.placements()).subspan(1))
      last_variables_[each.kind] = each.variable;
    for (const auto& [variable, value] : fixed) {
      is_fixed_[variable] = true;
      if (value != 0) toggle(domain.placements()[domain.number_of(variable, value)], -1);
    }
  }

  // Returns whether to go on.
  bool list_from(std::uint32_t variable) {
    for (std::size_t kind = 0; kind < left_.size(); ++kind) {
      if (left_[kind] > 0 && last_variables_[kind] < variable) return true;
    }
    if (variable == is_fixed_.size()) return visit_(state_);
    runtime_.poll();
    const std::uint32_t range = is_fixed_[variable] ? 1 : domain_.layout().range(variable);
    const std::size_t cell = domain_.placements()[domain_.number_of(variable, 1)].first_cell;
    if (cell - (taken_ << (taken_.size() - cell)).count() > domain_.empty_cells()) return true;
    for (std::uint32_t value = 1; value < range; ++value) {
      const Placement& placement = domain_.placements()[domain_.number_of(variable, value)];
      if (left_[placement.kind] == 0 || (taken_ & placement.cells).any()) continue;
      toggle(placement, -1);
      if (!list_from(variable + 1)) return false;
      toggle(placement, 1);
    }
    return list_from(variable + 1);
  }

 private:
  void toggle(const Placement& placement, int change) {
    taken_ ^= placement.cells;
    left_[placement.kind] += change;
    domain_.layout().set(state_, placement.variable, change < 0 ? placement.value : 0);
  }

  const BlocksDomain& domain_;
  const StateVisitor& visit_;
  Runtime& runtime_;
  State state_;
  BlocksDomain::Cells taken_;
  std::vector<bool> is_fixed_;
  std::vector<std::uint32_t> last_variables_;  // by kind
  std::vector<int> left_;
};

StateLister lister_with(const SharedBlocks& domain, const std::optional<GoalValues>& fixed) {
  return [=](const StateVisitor& visit, Runtime& runtime) {
    if (fixed) BoardLister(*domain, *fixed, visit, runtime).list_from(0);
  };
}

void set_goal(const SharedBlocks& domain, Problem& problem) {
  const Layout& layout = domain->layout();
  const std::optional<GoalValues> values = goal_values(*domain);
  problem.list_goals = lister_with(domain, values);
  if (!values) {
    problem.is_goal = [](StateView) { return false; };
    problem.why_unsolvable = [](Runtime&) { return "a wall stands where the goal has a piece"; };
    return;
  }
  State goal(layout.words());
  State mask = goal;
  std::size_t pieces = 0;
  std::vector<Rule::Test> tests;
  for (const auto& [variable, value] : *values) {
    layout.set(goal, variable, value);
    layout.set(mask, variable, (1U << layout.width(variable)) - 1);
    tests.push_back({variable, Word{1} << value % Rule::kLargestRange});
    pieces += value == 0 ? 0 : 1;
  }
  const Blocks& blocks = domain->blocks();
  if (pieces == blocks.pieces.size() && blocks.spelling != Blocks::Spelling::rush_hour) {
    problem.goal = goal;
    return;
  }
  problem.is_goal = [goal, mask](StateView state) {
    Word differing = 0;
    for (std::size_t at = 0; at < state.size(); ++at)
      differing |= (state[at] & mask[at]) ^ goal[at];
    return differing == 0;
  };
  if (can_have_rules(layout)) problem.goal_tests = tests;
}

// Calls visit(from, to, the cells that the piece passes over).
template <class Visit>
void for_each_slide(const BlocksDomain& domain, Blocks::Metric metric, Visit visit) {
  const std::vector<Placement>& all = domain.placements();
  for (const Placement& from : std::span(all).subspan(1)) {
    for (std::size_t heading = 0; heading < from.next.size(); ++heading) {
      BlocksDomain::Cells swept;
      for (std::uint32_t to = from.next[heading]; to != BlocksDomain::kNowhere;
           to = metric == Blocks::Metric::step ? BlocksDomain::kNowhere : all[to].next[heading])
        visit(from, all[to], (swept |= all[to].cells) & ~from.cells);
    }
  }
}

}  // namespace

std::optional<GoalValues> goal_values(const BlocksDomain& domain) {
  GoalValues values;
  for (const auto& [at, name] : domain.blocks().goal) {
    const std::uint32_t number =
        domain.placement_at(name.empty() ? 0 : domain.kind_named(name), at);
    if (number == BlocksDomain::kNowhere) return std::nullopt;
    const Placement& placement = domain.placements()[number];
    values.emplace_back(placement.variable, name.empty() ? 0 : placement.value);
  }
  return values;
}

double count_rules(const BlocksDomain& domain, Blocks::Metric metric) {
  double count = 0;
  for_each_slide(domain, metric, [&](auto&&...) { ++count; });
  return count;
}

std::vector<Rule> rules_of(const BlocksDomain& domain, Blocks::Metric metric) {
  std::vector<Rule> rules;
  const Layout& layout = domain.layout();
  for_each_slide(
      domain, metric, [&](const Placement& from, const Placement& to, const auto& swept) {
        Rule& rule = rules.emplace_back();
        rule.changes = {{from.variable, from.value, 0}, {to.variable, 0, to.value}};
        for (std::uint32_t variable = 0; variable < layout.variables(); ++variable) {
          Word barred = 0;
          for (std::uint32_t value = 1; value < layout.range(variable); ++value) {
            const Placement& other = domain.placements()[domain.number_of(variable, value)];
            if ((other.cells & swept).any()) barred |= Word{1} << value;
          }
          if (barred != 0 && variable != from.variable && variable != to.variable)
            rule.tests.push_back({variable, ~barred & ~Word{0} >> (64 - layout.range(variable))});
        }
      });
  return rules;
}

Problem problem_of(const SharedBlocks& domain) {
  const Blocks& blocks = domain->blocks();
  Problem problem{.domain = domain, .start = State(domain->words())};
  for (std::size_t kind = 0; kind < domain->kinds().size(); ++kind) {
    for (const Blocks::Piece* piece : domain->kinds()[kind].pieces) {
      const Placement& placement = domain->placements()[domain->placement_at(kind, piece->at)];
      domain->layout().set(problem.start, placement.variable, placement.value);
    }
  }
  set_goal(domain, problem);
  problem.heuristics = {offer_distance(domain)};
  problem.list_states = lister_with(domain, GoalValues());
  problem.is_crowded =
      blocks.spelling == Blocks::Spelling::rush_hour ||
      (blocks.spelling == Blocks::Spelling::blocks && 2 * domain->empty_cells() <= domain->floor());
  constexpr std::size_t kMostPlacements = 2000;
  if (blocks.metric == Blocks::Metric::finger) {
    problem.why_no_rules = "needs the metric step or straight";
  } else if (can_have_rules(domain->layout()) && domain->placements().size() <= kMostPlacements) {
    problem.rules = [domain] { return rules_of(*domain, domain->blocks().metric); };
  }
  return problem;
}

}  // namespace geodesic

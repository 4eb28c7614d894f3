#include "engine/factored/stubborn/stubborn_domain.h"

#include <algorithm>

namespace geodesic {

// The stubborn set of one state.
class StubbornDomain::Selection {
 public:
  explicit Selection(const StubbornDomain& domain)
      : domain_(domain), variables_(domain.goal_.size()) {}

  // Calls visit(rule) on each rule of the set that applies.
  template <class Visit>
  void select(StateView state, Visit visit) {
    read(state);
    for (const std::uint32_t variable : domain_.order_) {
      if (variables_[variable].targets != 0 &&
          variables_[variable].membership == Membership::kept) {
        try_to_strike(variable);
      }
    }
    for (const std::uint32_t rule : applicable_) {
      const Rule& chosen = domain_.rules_[rule];
      if (variables_[chosen.changes[0].variable].membership != Membership::struck) visit(chosen);
    }
  }

 private:
  enum class Membership : std::uint8_t { kept, needed, struck };

  struct Variable {
    Word targets;  // the values that rules can give it now
    std::uint32_t value;
    Membership membership;
    bool is_off_goal;
  };

  void read(StateView state) {
    off_goal_ = 0;
    for (std::uint32_t index = 0; index < variables_.size(); ++index) {
      const std::uint32_t value = domain_.layout_.get(state, index);
      variables_[index] = {0, value, Membership::kept, (domain_.goal_[index] >> value & 1) == 0};
      off_goal_ += variables_[index].is_off_goal ? 1 : 0;
    }
    applicable_.clear();
    for (std::uint32_t index = 0; index < variables_.size(); ++index) {
      for (const std::uint32_t rule : domain_.leaving_[index][variables_[index].value]) {
        if (!std::ranges::all_of(domain_.of_rule_[rule],
                                 [&](const Condition& c) { return holds(c); }))
          continue;
        applicable_.push_back(rule);
        for (const auto& [variable, from, to] : domain_.rules_[rule].changes) {
          variables_[variable].targets |= Word{1} << to;
        }
      }
    }
  }

  bool holds(const Condition& condition) const {
    return condition.passes(variables_[condition.variable].value);
  }

  void try_to_strike(std::uint32_t first) {
    const std::size_t off_goal_before = off_goal_;
    struck_.clear();
    bool is_possible = strike(first);
    for (std::size_t next = 0; is_possible && next < struck_.size(); ++next) {
      const std::uint32_t value = variables_[struck_[next]].value;
      for (const Condition& condition : domain_.on_variable_[struck_[next]]) {
        // The rules that may lose their place: those that it bars, and those that change it.
        if (condition.passes(value) && condition.is_change == 0) continue;
        if (is_barred_by_the_set(condition.rule) || drop(condition.rule)) continue;
        is_possible = false;
        break;
      }
    }
    if (is_possible) return;
    for (const std::uint32_t variable : struck_) variables_[variable].membership = Membership::kept;
    variables_[first].membership = Membership::needed;
    off_goal_ = off_goal_before;
  }

  bool is_barred_by_the_set(std::uint32_t rule) const {
    return std::ranges::any_of(domain_.of_rule_[rule], [&](const Condition& condition) {
      return !holds(condition) && variables_[condition.variable].membership != Membership::struck;
    });
  }

  // Strikes the variables that need a rule: those that it changes, and those that can disable it.
  bool drop(std::uint32_t rule) {
    return std::ranges::all_of(domain_.of_rule_[rule], [&](const Condition& condition) {
      const bool can_disable = (variables_[condition.variable].targets & ~condition.allowed) != 0;
      return !holds(condition) || (condition.is_change == 0 && !can_disable) ||
             strike(condition.variable);
    });
  }

  // False if the set cannot do without it.
  bool strike(std::uint32_t index) {
    Variable& variable = variables_[index];
    if (variable.membership != Membership::kept) return variable.membership == Membership::struck;
    variable.membership = Membership::struck;
    struck_.push_back(index);
    return !variable.is_off_goal || --off_goal_ != 0;
  }

  const StubbornDomain& domain_;
  std::vector<Variable> variables_;
  std::vector<std::uint32_t> applicable_, struck_;
  std::size_t off_goal_ = 0;  // among the variables of the set
};

StubbornDomain::StubbornDomain(const Factoring& factoring, const Valuation& start,
                               std::vector<Word> goal)
    : rules_(factoring.rules),
      expansion_effort_(3.0 * factoring.mentions()),
      layout_(factoring.ranges),
      goal_(std::move(goal)),
      of_rule_(rules_.size()),
      on_variable_(goal_.size()) {
  for (const std::uint32_t range : factoring.ranges) leaving_.emplace_back(range);
  for (std::uint32_t rule = 0; rule < rules_.size(); ++rule) {
    for (const auto& [variable, from, to] : rules_[rule].changes) {
      of_rule_[rule].push_back({Word{1} << from, variable, rule, 1});
    }
    for (const auto& [variable, allowed] : rules_[rule].tests) {
      of_rule_[rule].push_back({allowed, variable, rule, 0});
    }
    for (const Condition& condition : of_rule_[rule]) {
      on_variable_[condition.variable].push_back(condition);
    }
    leaving_[rules_[rule].changes[0].variable][rules_[rule].changes[0].from].push_back(rule);
  }
  order_variables(start);
}

// Any order is sound, but a good one searches far fewer states. The variables with the most
// conditions go first, since they bring the most with them. Ties go by a depth-first walk of what
// moves depend on, so the search finishes one chain of dependent moves before it begins another.
void StubbornDomain::order_variables(const Valuation& start) {
  std::vector<std::uint32_t> stack;
  for (const bool must_change : {false, true}) {
    for (std::uint32_t variable = 0; variable < start.size(); ++variable) {
      if (((goal_[variable] >> start[variable] & 1) == 0) == must_change) stack.push_back(variable);
    }
  }
  std::vector<bool> is_placed(start.size());
  std::vector<std::size_t> conditions(start.size());
  while (!stack.empty()) {
    const std::uint32_t variable = stack.back();
    stack.pop_back();
    if (is_placed[variable]) continue;
    is_placed[variable] = true;
    order_.push_back(variable);
    for (const Condition& mine : on_variable_[variable]) {
      if (mine.is_change == 0) continue;
      conditions[variable] += of_rule_[mine.rule].size() - 1;
      for (const Condition& other : of_rule_[mine.rule]) {
        if (!is_placed[other.variable]) stack.push_back(other.variable);
      }
    }
  }
  std::ranges::stable_sort(order_, {},
                           [&](std::uint32_t variable) { return conditions[variable]; });
  std::ranges::reverse(order_);
}

void StubbornDomain::expand(StateBatch states, Direction direction, Children& children) const {
  Selection selection(*this);
  for_each_state(states, words(), [&](StateView state) {
    if (direction == Direction::backward) return expand_backward(state, children);
    selection.select(state, [&](const Rule& rule) {
      const std::span<Word> child = children.add(state);
      for (const auto& [variable, from, to] : rule.changes) layout_.set(child, variable, to);
    });
  });
}

void StubbornDomain::expand_backward(StateView state, Children& children) const {
  const Valuation values = layout_.unpack(state);
  for (const Rule& rule : rules_) {
    if (values[rule.changes[0].variable] != rule.changes[0].to) continue;
    if (!reversed(rule).applies_to(values)) continue;
    const std::span<Word> parent = children.add(state);
    for (const auto& [variable, from, to] : rule.changes) layout_.set(parent, variable, from);
  }
}

}  // namespace geodesic

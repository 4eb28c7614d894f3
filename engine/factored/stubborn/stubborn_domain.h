#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/domain.h"
#include "engine/model/rule.h"

// A factored puzzle with most moves left out, so that from every state some shortest path to the
// goal remains. Where parts of a puzzle move independently, it tries one order of their moves.
//
// The moves kept are those of a stubborn set (Valmari) of variables and rules, in which:
//   1. some variable is off its goal;
//   2. with a variable come all the rules that change it from its present value;
//   3. with a rule that does not apply comes one variable that stands in its way;
//   4. with a rule that applies come the variables that it changes, and the rules that it disables.
// Every solution uses a rule of the set, by 1 and 2. The first that it uses applies now, by 3, and
// can be moved to the front, by 4. The set is made minimal: all is in it at first, and then each
// variable that can move is struck out, with whatever needs it, unless that breaks 1.

namespace geodesic {

class StubbornDomain final : public Domain {
 public:
  // States are valuations packed by layout(). `goal` has a set of values for each variable.
  StubbornDomain(const Factoring& factoring, const Valuation& start, std::vector<Word> goal);

  const Layout& layout() const override { return layout_; }

  // Backward, it leaves out nothing.
  void expand(StateBatch states, Direction direction, Children& children) const override;

  bool reversible() const override { return false; }
  double state_bound() const override { return layout_.combinations(); }
  double expansion_effort() const override { return expansion_effort_; }

 private:
  class Selection;

  // What a rule asks of a variable. A change asks for its `from`.
  struct Condition {
    Word allowed;
    std::uint32_t variable;
    std::uint32_t rule : 31;
    std::uint32_t is_change : 1;

    bool passes(std::uint32_t value) const { return (allowed >> value & 1) != 0; }
  };

  void order_variables(const Valuation& start);
  void expand_backward(StateView state, Children& children) const;

  const std::vector<Rule>& rules_;
  double expansion_effort_;
  Layout layout_;
  std::vector<Word> goal_;
  std::vector<std::uint32_t> order_;  // in which variables are struck out
  std::vector<std::vector<Condition>> of_rule_, on_variable_;
  std::vector<std::vector<std::vector<std::uint32_t>>> leaving_;  // rules, by variable and value
};

}  // namespace geodesic

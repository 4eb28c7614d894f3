#include "engine/model/rule_builder.h"

#include <algorithm>
#include <utility>

#include "engine/model/rule_domain.h"

namespace geodesic {
namespace {

// The test of a variable, which is added with all values if there is none.
Word& allowed_in(RuleBuilder::Tests& tests, std::uint32_t variable, Word any) {
  auto test = std::ranges::lower_bound(tests, variable, {}, &Rule::Test::variable);
  if (test == tests.end() || test->variable != variable) test = tests.insert(test, {variable, any});
  return test->allowed;
}

}  // namespace

RuleBuilder::RuleBuilder(const Layout& layout, std::vector<Tests> forbidden,
                         std::int64_t most_steps)
    : any_(allowed_values(layout, {})), forbidden_(std::move(forbidden)), steps_left_(most_steps) {}

// Splits off, test by test, the part of each box that fails that one first.
void RuleBuilder::subtract(std::vector<Tests>& boxes, const Tests& other) {
  for (const Tests& box : std::exchange(boxes, {})) {
    std::vector<Tests> outside;
    Tests inside = box;
    const bool overlaps = std::ranges::all_of(other, [&](Rule::Test test) {
      steps_left_ -= 1 + inside.size();
      Word& allowed = allowed_in(inside, test.variable, any_[test.variable]);
      const Word held = allowed;
      allowed = held & ~test.allowed;
      if (allowed != 0) outside.push_back(inside);
      allowed = held & test.allowed;
      return allowed != 0;
    });
    if (steps_left_ < 0) throw TooMany();
    if (!overlaps) outside = {box};
    boxes.insert(boxes.end(), outside.begin(), outside.end());
  }
}

// The same, where the move settles the variables that it changes.
void RuleBuilder::subtract(std::vector<Tests>& boxes, const Tests& other, const Rule& move,
                           bool is_after) {
  Tests rest;
  for (const Rule::Test test : other) {
    if (--steps_left_ < 0) throw TooMany();
    const auto change = std::ranges::find(move.changes, test.variable, &Rule::Change::variable);
    if (change == move.changes.end()) {
      rest.push_back(test);
    } else if (!test.passes(is_after ? change->to : change->from)) {
      return;
    }
  }
  subtract(boxes, rest);
}

void RuleBuilder::add(const Tests& tests, std::span<const Tests> unless,
                      std::span<const Rule::Change> changes) {
  constexpr std::int64_t kStepsPerRule = 40;
  steps_left_ -= kStepsPerRule + tests.size() + changes.size();
  if (steps_left_ < 0) throw TooMany();
  Rule move{tests, {}};
  std::vector<std::uint32_t> effect;
  for (const auto& [variable, from, to] : changes) {
    Word& allowed = allowed_in(move.tests, variable, any_[variable]);
    allowed &= Word{1} << from;
    if (from == to || allowed == 0) continue;
    allowed = any_[variable];
    move.changes.push_back({variable, from, to});
    effect.insert(effect.end(), {variable, from, to});
  }
  if (effect.empty() || std::ranges::count(move.tests, 0, &Rule::Test::allowed) != 0) return;
  std::erase_if(move.tests, [&](Rule::Test test) { return test.allowed == any_[test.variable]; });

  std::vector<Tests> boxes{move.tests};
  for (const Tests& other : unless) subtract(boxes, other, move, false);
  for (const Tests& other : forbidden_) {
    for (const bool is_after : {false, true}) subtract(boxes, other, move, is_after);
  }
  std::vector<std::size_t>& alike = by_effect_[effect];
  for (const std::size_t earlier : alike) subtract(boxes, rules_[earlier].tests);
  for (Tests& box : boxes) {
    steps_left_ -= kStepsPerRule;
    alike.push_back(rules_.size());
    rules_.push_back({std::move(box), move.changes});
  }
}

}  // namespace geodesic

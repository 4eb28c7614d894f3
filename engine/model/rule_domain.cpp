#include "engine/model/rule_domain.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>

namespace geodesic {
namespace {

using Tests = std::vector<Rule::Test>;

void check_rule(const Rule& rule, std::size_t number, const Layout& layout) {
  const auto require = [&](bool holds, const char* what) {
    if (!holds) throw InputError(absl::StrCat("rule ", number, " must ", what));
  };
  std::vector<std::uint32_t> named;
  named.reserve(rule.tests.size() + rule.changes.size());
  for (const Rule::Test& test : rule.tests) named.push_back(test.variable);
  for (const Rule::Change& change : rule.changes) named.push_back(change.variable);
  std::ranges::sort(named);
  require(!rule.changes.empty(), "change a variable");
  require(named.back() < layout.variables(), "name only variables of the layout");
  require(std::ranges::adjacent_find(named) == named.end(), "name each variable at most once");
  for (const auto& [variable, from, to] : rule.changes) {
    require(from != to && std::max(from, to) < layout.range(variable),
            "change each variable to another value of its range");
  }
}

// Whether each state within `values` passes one of `options`. It splits off, test by test, what the
// first one misses, and says no if that takes too long.
bool is_covered(std::vector<Word>& values, std::span<const Tests* const> options, int& steps_left) {
  const auto can_pass = [&](Rule::Test test) {
    return (values[test.variable] & test.allowed) != 0;
  };
  while (!options.empty() && !std::ranges::all_of(*options.front(), can_pass)) {
    options = options.subspan(1);
  }
  if (options.empty() || --steps_left < 0) return false;
  Tests before;
  bool covered = true;
  for (const auto [variable, allowed] : *options.front()) {
    const Word held = values[variable];
    before.push_back({variable, held});
    values[variable] = held & ~allowed;
    covered =
        covered && (values[variable] == 0 || is_covered(values, options.subspan(1), steps_left));
    values[variable] = held & allowed;
  }
  for (const auto [variable, held] : before) values[variable] = held;
  return covered;
}

bool can_be_undone(const std::vector<Rule>& rules, const Layout& layout) {
  const auto effect_of = [](const Rule& rule) {
    std::vector<std::array<std::uint32_t, 3>> effect;
    effect.reserve(rule.changes.size());
    for (const auto& [variable, from, to] : rule.changes) effect.push_back({variable, from, to});
    std::ranges::sort(effect);
    return effect;
  };
  std::map<decltype(effect_of(Rule())), std::vector<const Tests*>> by_effect;
  for (const Rule& rule : rules) by_effect[effect_of(rule)].push_back(&rule.tests);
  const std::vector<Word> any = allowed_values(layout, {});
  std::vector<Word> values = any;
  return std::ranges::all_of(rules, [&](const Rule& rule) {
    for (const Rule::Test& test : rule.tests) values[test.variable] &= test.allowed;
    int steps = 1000;
    const bool covered = is_covered(values, by_effect[effect_of(reversed(rule))], steps);
    for (const Rule::Test& test : rule.tests) values[test.variable] = any[test.variable];
    return covered;
  });
}

class RuleDomain final : public Domain {
 public:
  RuleDomain(Layout layout, const std::vector<Rule>& rules)
      : layout_(std::move(layout)), reversible_(can_be_undone(rules, layout_)) {
    for (Index& index : indexes_) index.resize(layout_.variables() * layout_.widest_range());
    for (const Rule& rule : rules) {
      file(rule, Direction::forward);
      file(reversed(rule), Direction::backward);
    }
  }

  const Layout& layout() const override { return layout_; }
  bool reversible() const override { return reversible_; }
  double state_bound() const override { return layout_.combinations(); }

  void expand(StateBatch states, Direction direction, Children& children) const override {
    const Index& index = indexes_[static_cast<int>(direction)];
    Valuation values(layout_.variables());
    for_each_state(states, words(), [&](StateView state) {
      for (std::size_t at = 0; at < values.size(); ++at) values[at] = layout_.get(state, at);
      for (std::size_t at = 0; at < values.size(); ++at) {
        for (const Rule& rule : index[at * layout_.widest_range() + values[at]]) {
          if (!rule.applies_to(values)) continue;
          const std::span<Word> child = children.add(state);
          for (const Rule::Change& change : rule.changes)
            layout_.set(child, change.variable, change.to);
        }
      }
    });
  }

 private:
  // Each rule is under one value of a variable that it changes, so a state meets few that fail.
  using Index = std::vector<std::vector<Rule>>;

  void file(Rule rule, Direction direction) {
    Index& index = indexes_[static_cast<int>(direction)];
    const auto list_of = [&](const Rule::Change& change) -> auto& {
      return index[change.variable * layout_.widest_range() + change.from];
    };
    const auto length = [&](const Rule::Change& change) { return list_of(change).size(); };
    list_of(std::ranges::min(rule.changes, {}, length)).push_back(std::move(rule));
  }

  Layout layout_;
  bool reversible_;
  std::array<Index, 2> indexes_;  // by direction
};

}  // namespace

std::shared_ptr<const Domain> domain_of_rules(const Layout& layout,
                                              const std::vector<Rule>& rules) {
  if (!can_have_rules(layout)) {
    throw InputError(
        absl::StrCat("rules allow a variable at most ", Rule::kLargestRange, " values"));
  }
  for (std::size_t number = 0; number < rules.size(); ++number)
    check_rule(rules[number], number, layout);
  return std::make_shared<RuleDomain>(layout, rules);
}

std::vector<Word> allowed_values(const Layout& layout, std::span<const Rule::Test> tests) {
  std::vector<Word> values(layout.variables());
  for (std::size_t at = 0; at < values.size(); ++at)
    values[at] = ~Word{0} >> (64 - layout.range(at));
  for (const Rule::Test& test : tests) {
    if (test.variable >= values.size()) throw InputError("a test names no variable of the layout");
    values[test.variable] &= test.allowed;
  }
  return values;
}

StateLister combinations_passing(const Layout& layout, std::span<const Rule::Test> tests,
                                 ListShare share) {
  return [=, allowed = allowed_values(layout, tests)](const StateVisitor& visit, Runtime&) {
    if (std::ranges::count(allowed, 0) != 0) return;
    State state(layout.words());
    for (std::size_t at = 0; at < allowed.size(); ++at)
      layout.set(state, at, std::countr_zero(allowed[at]));
    // Counts on in these variables. Returns false when they are back at their first values.
    const auto step = [&](std::size_t first, std::size_t end) {
      for (std::size_t at = first; at < end; ++at) {
        const Word later = allowed[at] & ~Word{1} << layout.get(state, at);
        layout.set(state, at, std::countr_zero(later != 0 ? later : allowed[at]));
        if (later != 0) return true;
      }
      return false;
    };
    const std::size_t half = allowed.size() / 2;
    ListShare own = share;
    do {
      for (bool has_more = own.takes_next(); has_more; has_more = step(0, half)) {
        if (!visit(state)) return;
      }
    } while (step(half, allowed.size()));
  };
}

}  // namespace geodesic

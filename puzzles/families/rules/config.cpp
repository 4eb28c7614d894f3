#include <absl/strings/str_cat.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <span>

#include "engine/model/rule_builder.h"
#include "engine/model/rule_domain.h"
#include "puzzles/families/rules/system.h"

namespace geodesic {
namespace {

constexpr std::int64_t kMostBuilderSteps = 40'000'000;  // about 400,000 rules

std::span<const Value> one_or_more(const Value& value) {
  return value.kind() == Value::Kind::list ? std::span(value.list("")) : std::span(&value, 1);
}

std::string value_name(const Value& value) {
  return value.kind() == Value::Kind::boolean ? value.literal() : value.name();
}

class SystemReader {
 public:
  RuleSystem read(const Value& config) && {
    const Layout layout = read_variables(config.require("variables"));
    read_start(config.require("start"));
    if (const Value* goal = config.find("goal")) system_.goal = read_condition(*goal);
    if (const Value* forbidden = config.find("forbidden")) {
      for (const Value& item : one_or_more(*forbidden)) {
        system_.forbidden.push_back(read_condition(item));
        if (Rule{system_.forbidden.back(), {}}.applies_to(system_.start))
          item.fail("the start is forbidden by this");
      }
    }
    RuleBuilder builder(layout, system_.forbidden, kMostBuilderSteps);
    for (const Value& move : config.require("moves").entries()) {
      RuleSystem::Action& action = system_.moves.emplace_back();
      action.name = move.key_as_name();
      if (!move_names_.insert(action.name).second)
        move.fail("two moves are named '" + action.name + "'");
      for (const Value& item : one_or_more(move)) action.cases.push_back(read_case(item));
      try {
        spell_out(action, layout, builder);
      } catch (const RuleBuilder::TooMany&) {
        move.fail("the moves up to '" + action.name +
                  "' have too many cases: one for each way that the variables which a move sets "
                  "can stand before it, and at most about 400,000 in all");
      }
    }
    system_.rules = builder.take();
    return std::move(system_);
  }

 private:
  Layout read_variables(const Value& table) {
    if (table.entries().empty() || table.entries().size() > RuleSystem::kMostVariables)
      table.fail(absl::StrCat("there must be 1 to ", RuleSystem::kMostVariables, " variables"));
    std::vector<std::uint32_t> ranges;
    for (const Value& entry : table.entries()) {
      const std::string expected = absl::StrCat("a list of 1 to ", Rule::kLargestRange, " values");
      ranges.push_back(entry.list(expected).size());
      if (ranges.back() == 0 || ranges.back() > Rule::kLargestRange) entry.fail_expecting(expected);
      RuleSystem::Variable& variable = system_.variables.emplace_back();
      variable.name = entry.key_as_name();
      if (std::ranges::count(names_, variable.name) != 0)
        entry.fail("two variables are named '" + variable.name + "'");
      names_.push_back(variable.name);
      for (const Value& item : entry.list(expected)) {
        if (std::ranges::count(variable.values, value_name(item)) != 0)
          item.fail("'" + variable.name + "' has the value '" + value_name(item) + "' twice");
        variable.values.push_back(value_name(item));
        variable.is_text.push_back(item.kind() == Value::Kind::text);
      }
    }
    return Layout(ranges);
  }

  std::uint32_t variable_named(const std::string& name, const Value& where) const {
    const auto found = std::ranges::find(names_, name);
    if (found == names_.end())
      where.fail("there is no variable '" + name + "'" + suggestion(name, names_));
    return found - names_.begin();
  }

  std::uint32_t read_value(std::uint32_t number, const Value& value) const {
    const RuleSystem::Variable& variable = system_.variables[number];
    const std::string name = value_name(value);
    const auto found = std::ranges::find(variable.values, name);
    if (found == variable.values.end())
      value.fail("'" + variable.name + "' cannot be '" + name + "'" +
                 suggestion(name, variable.values));
    return found - variable.values.begin();
  }

  std::map<std::uint32_t, const Value*> by_variable(const Value& table) const {
    std::map<std::uint32_t, const Value*> entries;
    for (const Value& entry : table.entries()) {
      if (!entries.emplace(variable_named(entry.key_as_name(), entry), &entry).second)
        entry.fail("'" + entry.key_as_name() + "' is given twice");
    }
    return entries;
  }

  void read_start(const Value& table) {
    const auto entries = by_variable(table);
    for (std::uint32_t variable = 0; variable < names_.size(); ++variable) {
      if (!entries.contains(variable))
        table.fail("the start needs a value for '" + names_[variable] + "'");
      system_.start.push_back(read_value(variable, *entries.at(variable)));
    }
  }

  RuleSystem::Condition read_condition(const Value& table) const {
    RuleSystem::Condition tests;
    for (const auto& [variable, entry] : by_variable(table)) {
      Word allowed = 0;
      for (const Value& item : one_or_more(*entry))
        allowed |= Word{1} << read_value(variable, item);
      if (allowed == 0) entry->fail_expecting("at least one value");
      tests.push_back({variable, allowed});
    }
    return tests;
  }

  RuleSystem::Case read_case(const Value& table) const {
    table.allow_only({"when", "then", "next"});
    const Value* when = table.find("when");
    const Value* then = table.find("then");
    const Value* next = table.find("next");
    if (then == nullptr && next == nullptr) table.fail("a move needs 'then' or 'next'");
    RuleSystem::Case read{when != nullptr ? read_condition(*when) : RuleSystem::Condition(), {}};
    if (then != nullptr) {
      for (const auto& [variable, entry] : by_variable(*then))
        read.then.push_back({variable, read_value(variable, *entry)});
    }
    for (const Value& item : next != nullptr ? one_or_more(*next) : std::span<const Value>()) {
      const std::uint32_t variable = variable_named(item.name(), item);
      if (std::ranges::count(read.then, variable, &RuleSystem::Effect::variable) != 0)
        item.fail("the move sets '" + item.name() + "' twice");
      read.then.push_back({variable, RuleSystem::Effect::kNext});
    }
    std::ranges::sort(read.then, {}, &RuleSystem::Effect::variable);
    return read;
  }

  static void spell_out(const RuleSystem::Action& action, const Layout& layout,
                        RuleBuilder& builder) {
    std::vector<RuleSystem::Condition> earlier;
    for (const auto& [when, then] : action.cases) {
      const std::vector<Word> allowed = allowed_values(layout, when);
      std::vector<Rule::Change> changes;
      changes.reserve(then.size());
      for (const RuleSystem::Effect effect : then)
        changes.push_back(
            {effect.variable, std::uint32_t(std::countr_zero(allowed[effect.variable])), 0});
      const auto count_on = [&](Rule::Change& change) {
        const Word later = allowed[change.variable] & ~Word{1} << change.from;
        change.from = std::countr_zero(later != 0 ? later : allowed[change.variable]);
        return later != 0;
      };
      do {
        for (std::size_t at = 0; at < then.size(); ++at) {
          changes[at].to = then[at].value != RuleSystem::Effect::kNext
                               ? then[at].value
                               : (changes[at].from + 1) % layout.range(then[at].variable);
        }
        builder.add(when, earlier, changes);
      } while (std::ranges::any_of(changes, count_on));
      earlier.push_back(when);
    }
  }

  RuleSystem system_;
  std::vector<std::string> names_;
  std::set<std::string> move_names_;
};

}  // namespace

RuleSystem read_rule_system(const Value& config) {
  config.allow_only({"puzzle", "title", "description", "variables", "start", "goal", "forbidden",
                     "moves", "output", "generated"});
  return SystemReader().read(config);
}

}  // namespace geodesic

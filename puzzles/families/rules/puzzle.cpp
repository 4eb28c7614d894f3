#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

#include "engine/plan/from_rules.h"
#include "puzzles/families/rules/system.h"
#include "puzzles/model/move_text.h"

namespace geodesic {
namespace {

bool holds(const RuleSystem::Condition& condition, const Valuation& values) {
  return std::ranges::all_of(condition,
                             [&](Rule::Test test) { return test.passes(values[test.variable]); });
}

bool is_forbidden(const RuleSystem& system, const Valuation& values) {
  return std::ranges::any_of(system.forbidden,
                             [&](const auto& each) { return holds(each, values); });
}

std::optional<Valuation> after_action(const RuleSystem& system, const RuleSystem::Action& action,
                                      Valuation values) {
  for (const auto& [when, then] : action.cases) {
    if (!holds(when, values)) continue;
    for (const auto [variable, value] : then) {
      values[variable] = value != RuleSystem::Effect::kNext
                             ? value
                             : (values[variable] + 1) % system.variables[variable].values.size();
    }
    return values;
  }
  return std::nullopt;
}

using SharedSystem = std::shared_ptr<const RuleSystem>;

class SystemReferee final : public Referee {
 public:
  explicit SystemReferee(SharedSystem system) : system_(std::move(system)) {}

  std::optional<std::string> play(const Move& move) override {
    const auto action = std::ranges::find(system_->moves, move.name, &RuleSystem::Action::name);
    if (action == system_->moves.end()) return "there is no such move";
    std::optional<Valuation> next = after_action(*system_, *action, values_);
    if (!next) return "its 'when' does not hold";
    if (*next == values_) return "it changes nothing";
    if (is_forbidden(*system_, *next)) return "it leads to a forbidden state";
    values_ = std::move(*next);
    return std::nullopt;
  }

  std::unique_ptr<Referee> copy() const override { return std::make_unique<SystemReferee>(*this); }

  std::string position() const override {
    std::string text;
    for (std::size_t at = 0; at < values_.size(); ++at)
      append_name(text += at == 0 ? "" : " ", system_->variables[at].values[values_[at]]);
    return text;
  }

  std::vector<Move> candidates() const override {
    std::vector<Move> moves;
    for (const RuleSystem::Action& action : system_->moves)
      moves.push_back(Move::named(action.name));
    return moves;
  }

  bool at_goal() const override { return holds(system_->goal, values_); }

 private:
  SharedSystem system_;
  Valuation values_ = system_->start;
};

Problem problem_of(const SharedSystem& system, std::vector<Rule> rules) {
  std::vector<std::uint32_t> ranges;
  for (const RuleSystem::Variable& variable : system->variables)
    ranges.push_back(variable.values.size());
  const Layout layout(ranges);
  Valuation goal;
  for (const Rule::Test test : system->goal) {
    if (std::has_single_bit(test.allowed)) goal.push_back(std::countr_zero(test.allowed));
  }
  Problem problem = goal.size() == ranges.size() && !is_forbidden(*system, goal)
                        ? problem_from_rules(layout, std::move(rules), system->start, goal)
                        : problem_from_rules(layout, std::move(rules), system->start, system->goal);
  for (StateLister* lister : {&problem.list_states, &problem.list_goals}) {
    *lister = [=, all = *lister](const StateVisitor& visit, Runtime& runtime) {
      all(
          [&](StateView state) {
            runtime.poll();
            return is_forbidden(*system, layout.unpack(state)) || visit(state);
          },
          runtime);
    };
  }
  return problem;
}

class RulesPuzzle final : public Puzzle {
 public:
  RulesPuzzle(RuleSystem system, std::vector<Rule> rules)
      : system_(std::make_shared<RuleSystem>(std::move(system))),
        problem_(problem_of(system_, std::move(rules))) {}

  Problem problem() const override { return problem_; }
  std::unique_ptr<Referee> referee() const override {
    return std::make_unique<SystemReferee>(system_);
  }
  PieceKind piece_kind() const override { return {.name = "", .style = MoveStyle::named}; }

  Move move_between(StateView before, StateView after) const override {
    const Valuation from = problem_.domain->layout().unpack(before);
    const Valuation to = problem_.domain->layout().unpack(after);
    for (const RuleSystem::Action& action : system_->moves) {
      if (after_action(*system_, action, from) == to) return Move::named(action.name);
    }
    return {};  // which the referee refuses
  }

  nlohmann::json describe(StateView state) const override {
    nlohmann::json values;
    for (std::size_t at = 0; const auto& [name, names, is_text] : system_->variables) {
      const std::uint32_t value = problem_.domain->layout().get(state, at++);
      values[name] =
          is_text[value] ? nlohmann::json(names[value]) : nlohmann::json::parse(names[value]);
    }
    return values;
  }

 private:
  SharedSystem system_;
  Problem problem_;
};

}  // namespace

std::unique_ptr<Puzzle> make_puzzle(RuleSystem system) {
  std::vector<Rule> rules = std::exchange(system.rules, {});
  return std::make_unique<RulesPuzzle>(std::move(system), std::move(rules));
}

}  // namespace geodesic

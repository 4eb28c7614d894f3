#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "engine/model/rule.h"
#include "puzzles/input/config/value.h"
#include "puzzles/model/puzzle.h"

namespace geodesic {

// Variables with named values, and guarded moves. The referee plays these; searches use the
// engine's rules that they spell out.
struct RuleSystem {
  static constexpr std::size_t kMostVariables = 1000;

  struct Variable {
    std::string name;
    std::vector<std::string> values;
    std::vector<bool> is_text;  // by value; or else a number or a boolean
  };
  using Condition = std::vector<Rule::Test>;  // by rising variable

  struct Effect {
    static constexpr std::uint32_t kNext = UINT32_MAX;  // the value after its own, round and round

    std::uint32_t variable, value;
  };
  struct Case {
    Condition when;
    std::vector<Effect> then;  // by rising variable
  };
  struct Action {
    std::string name;
    std::vector<Case> cases;  // the first that fits applies
  };

  std::vector<Variable> variables;
  Valuation start;
  Condition goal;
  std::vector<Condition> forbidden;
  std::vector<Action> moves;
  std::vector<Rule> rules;
};

RuleSystem read_rule_system(const Value& config);

std::unique_ptr<Puzzle> make_puzzle(RuleSystem system);

}  // namespace geodesic

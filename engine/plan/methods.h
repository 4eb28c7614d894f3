#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/problem.h"
#include "engine/model/request.h"
#include "engine/plan/portfolio.h"

// The one table of methods. A new method is a folder, a value of Method and a row here.

namespace geodesic {

enum class Verb { solve, explore };

struct Question {
  Verb verb;
  const Problem& problem;
  const Request& request;
};

struct MethodEntry {
  enum Trait : std::uint8_t {
    explores = 1,
    reports_layers = 2,  // those of the problem as given, which is therefore not reduced
    keeps_checkpoints = 4,
    takes_heuristic = 8,
    spans_ranks = 16,
  };

  Method method;
  const char* name;
  int traits;

  // Why it cannot answer, in words that follow its name; empty if it can.
  std::string (*objection)(const Question&);

  // One attempt, or several that race. They refer to the problem and the request.
  std::vector<Attempt> (*attempts)(Method, const Question&);

  bool has(Trait trait) const { return (traits & trait) != 0; }
};

// The first row is `auto`, which stands for the planner and has no attempts of its own.
std::span<const MethodEntry> all_methods();
const MethodEntry& entry_of(Method method);

// Whether `dense` can move a word of states at a time, and whether most of its bits are states.
bool has_dense_rules(const Problem& problem);
bool fills_its_layout(const Problem& problem);

}  // namespace geodesic

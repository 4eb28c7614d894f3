#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// A puzzle cut down to induced subgraphs whose shortest solutions, one after another, make a
// shortest solution of the whole.
struct Reduction {
  std::optional<std::string> proof;  // that there is no solution; there are then no parts
  std::vector<Tokens> parts;         // the smallest first

  // The vertices that are in no part, by reason.
  std::size_t twins = 0;
  std::size_t frozen = 0;
  std::size_t unreachable = 0;
  std::size_t settled = 0;  // in a component that is already as the goal has it

  bool changes_anything() const {
    return parts.size() != 1 || twins + frozen + unreachable + settled != 0;
  }

  // A line for people.
  std::string summary() const;
};

// Takes about linear time. Throws LimitReached if the runtime stops it.
Reduction reduce(const Tokens& tokens, Runtime& runtime);

}  // namespace geodesic

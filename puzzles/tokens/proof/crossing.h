#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/runtime/runtime.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

struct Crossing {
  std::optional<std::string> proof;
  bool is_promising = false;  // it ran out of effort, and more may give a proof
};

// Takes an independent set that holds most of the start, the home side, and follows only the set X
// of tokens that have crossed to other vertices. The rest need room at home, away from X: of k
// tokens, k - |X| <= |home| - |home ∩ N(X)|. A move adds a vertex to X, removes one, or does both.
// If no such sets lead to the goal's, there is no solution, under either rule and with any colours.
Crossing try_crossing(const Tokens& tokens, std::uint64_t most_effort, Runtime& runtime);

}  // namespace geodesic

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "puzzles/families/tokens/proof/proofs.h"
#include "puzzles/families/tokens/reduce/reduce.h"

namespace geodesic {

std::optional<std::string> seek_proof(const Tokens& tokens, Runtime& runtime) {
  using Proof = std::optional<std::string>;
  std::vector<Tokens> uncrossed = {tokens, reversed(tokens)};
  const auto cross = [&](std::uint64_t most_effort) -> Proof {
    for (const Tokens& direction : std::exchange(uncrossed, {})) {
      const Crossing crossing = try_crossing(direction, most_effort, runtime);
      if (crossing.proof) return crossing.proof;
      if (crossing.is_promising) uncrossed.push_back(direction);
    }
    return std::nullopt;
  };
  const std::function<Proof()> arguments[] = {
      [&] { return cross(10'000'000); },
      [&] { return try_counting(tokens, runtime); },
      [&] { return try_unusable_vertices(tokens, runtime); },
      [&] { return cross(200'000'000); },
      [&] { return cross(3'000'000'000); },
  };
  for (const auto& argument : arguments) {
    try {
      if (Proof proof = argument()) return proof;
    } catch (const LimitReached& reached) {
      if (reached.limit() != Limit::memory) throw;
    }
  }
  return std::nullopt;
}

}  // namespace geodesic

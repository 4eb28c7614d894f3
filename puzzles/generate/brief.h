#pragma once

#include <cstdint>
#include <optional>

#include "engine/core/outcome.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// What a generated token puzzle must be like.
struct Brief {
  Vertex vertices = 0;                                 // unused where the graphs are given
  std::optional<std::uint32_t> tokens = std::nullopt;  // default: the generator's choice
  std::uint32_t colours = 1;                           // one means plain tokens
  Tokens::Rule rule = Tokens::Rule::slide;
  std::optional<Integer> moves = std::nullopt;  // exactly; default: as many as it can

  bool connected = false;
  bool planar = false;
  std::optional<std::uint32_t> max_degree = std::nullopt;

  // Stack only pieces that serve jumping too. Those for sliding alone are harder, but multiply the
  // states far faster than the moves, so that soon no search can confirm the length.
  bool narrow = false;

  std::uint64_t seed = 0;
  std::optional<std::uint64_t> steps =
      std::nullopt;  // boards to try; default: until the runtime stops it
};

struct Generated {
  Tokens tokens;
  Integer moves;            // the proven optimum
  std::uint64_t steps = 0;  // with this many, the same brief gives this puzzle again
};

}  // namespace geodesic

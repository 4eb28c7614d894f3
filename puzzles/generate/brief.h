#pragma once

#include <cstdint>
#include <optional>

#include "engine/core/outcome.h"
#include "puzzles/tokens/tokens.h"

// Each generator takes a Brief, and gives a puzzle whose optimum is proven:
//   hardest_board.h             a board, annealed whole (boards/) or stacked from gadgets (stack/)
//   boards/sweep.h              the hardest puzzle on any of the graphs that are given
//   ends.h, far_start.h         a new start and goal on the board of any puzzle
//   random_graph.h, scatter.h   an instance that is too large to search
// All chance comes from the seed, and work is counted in steps, so that a run can be made again.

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
  std::optional<std::uint64_t> steps = std::nullopt;  // default: until the runtime stops it
};

struct Generated {
  Tokens tokens;
  Integer moves;            // the proven optimum
  std::uint64_t steps = 0;  // with this many, the same brief gives this puzzle again
};

}  // namespace geodesic

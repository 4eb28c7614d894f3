#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <exception>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/boards/evaluator.h"
#include "puzzles/generate/boards/small_board.h"

namespace geodesic::boards {

// For one graph and one number of tokens.
inline constexpr std::uint32_t kMostSweptStates = 1 << 18;

// A graph has more than that.
struct TooManyStates : std::exception {};

// Appends those of this size. Throws TooManyStates.
void list_independent_sets(Rows rows, std::uint32_t size, std::vector<Mask>& sets,
                           const Runtime& runtime);

// Finds the start and goal that are farthest apart on a graph. The engine's find_diameter() does so
// for any puzzle, but first links all its states, which is too slow for millions of graphs. Most of
// those have too few states to matter, and here counting them is all that they cost.
class alignas(64) DiameterFinder {
 public:
  DiameterFinder(const Spec& spec, Runtime& runtime);

  // The hardest puzzle of up to the spec's moves, if it takes more than `moves` and the spec
  // allows the graph. It is valid until the next call, and does not depend on `moves`.
  const SmallPuzzle* beat(Rows rows, std::uint32_t moves);

 private:
  void try_colourings(Placement start, Mask uncoloured, Colour used);
  void try_start(const Placement& start);

  const Spec& spec_;
  Runtime& runtime_;
  std::uint32_t most_moves_;
  Evaluator evaluator_;
  Reservation memory_;
  std::vector<std::uint64_t> orders_;  // by number of tokens: the most ways to colour them

  Rows rows_;
  SmallPuzzle best_;
  std::vector<Mask> sets_;
  absl::flat_hash_map<Placement, std::uint32_t> ceilings_;  // nothing is farther from that start
};

}  // namespace geodesic::boards

#pragma once

#include <cstdint>
#include <optional>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/brief.h"
#include "puzzles/graph/text_file.h"

namespace geodesic {

// For one graph and one number of tokens.
inline constexpr std::uint32_t kMostSweptStates = 1 << 18;

struct GraphSweep {
  // On the first graph that has it, as given, with its vertices numbered from 0. Nothing if no
  // graph allows a move, or brief.moves. Its steps are `graphs`.
  std::optional<Generated> hardest;
  std::uint64_t line = 0;    // of that graph
  std::uint64_t graphs = 0;  // swept from the beginning, those that the brief rules out included
  bool complete = false;     // these were all: nothing in the stream is harder
};

// The exact hardest start and goal over a stream of graph6 or sparse6 lines, for brief.tokens or
// else any number, and for every way to give them all of brief.colours. With brief.moves, it stops
// at the first graph that has a pair so far apart. It also stops, and returns what it has, after
// brief.steps graphs or when the runtime does.
//
// Throws InputError for a bad line, an empty stream, or a graph with more than kMostBoardVertices
// or kMostSweptStates; and LimitReached only if the memory budget is too small to begin.
GraphSweep sweep_graphs(TextFile& file, const Brief& brief, Runtime& runtime);

}  // namespace geodesic

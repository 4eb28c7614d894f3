#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/spec/spec.h"

namespace geodesic {

struct GraphSweep {
  // On the first graph that has it, as given, with its vertices numbered from 0. Nothing if no
  // graph allows a move, or spec.moves. Its steps are `graphs`.
  std::optional<Generated> hardest;
  std::uint64_t line = 0;    // of that graph
  std::uint64_t graphs = 0;  // swept from the beginning, those that the spec rules out included
  bool complete = false;     // these were all: nothing in the stream is harder
  std::string source;        // if they were: the file, as messages name it
};

// The exact hardest start and goal over a stream of graph6 or sparse6 lines, for spec.tokens or
// else any number, and for every way to give them all of spec.colours. With spec.moves, it stops
// at the first graph that has a pair so far apart. It also stops, and returns what it has, after
// spec.steps graphs or when the runtime does.
//
// Throws InputError for a bad line, an empty stream, or a graph with too many vertices or states;
// and LimitReached only if the memory budget is too small to begin.
GraphSweep sweep_graphs(const std::filesystem::path& path, const Spec& spec, Runtime& runtime);

}  // namespace geodesic

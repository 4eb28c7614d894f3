#pragma once

#include <memory>
#include <string>
#include <vector>

#include "puzzles/api/load.h"

// What many tests need in order to make a puzzle and to look at its answer.

namespace geodesic {

// As in "hanoi/classic".
inline LoadedPuzzle shipped(const std::string& name,
                            const std::vector<std::string>& overrides = {}) {
  return load_puzzle(GEODESIC_SOURCE_DIR "/configs/" + name + ".toml", overrides);
}

// A whole tower, from the first peg to the last.
inline std::unique_ptr<Puzzle> tower(int pegs, int disks, const std::string& arcs = "all") {
  const std::vector<std::string> keys{"pegs=" + std::to_string(pegs),
                                      "disks=" + std::to_string(disks), "arcs=" + arcs};
  return parse_puzzle("puzzle = 'hanoi'", "test", keys).puzzle;
}

// None if there is no path.
inline std::vector<State> states_of(const Outcome& outcome) {
  std::vector<State> states;
  if (outcome.path) outcome.path([&](StateView state) { states.push_back(to_state(state)); });
  return states;
}

// Likewise. They pass the referee on the way.
inline std::vector<Move> moves_of(const Solution& solution) {
  std::vector<Move> moves;
  if (solution.moves) solution.moves([&](const Move& move) { moves.push_back(move); });
  return moves;
}

}  // namespace geodesic

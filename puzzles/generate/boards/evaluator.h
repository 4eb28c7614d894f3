#pragma once

#include <cstdint>
#include <vector>

#include "engine/runtime/memory_budget.h"
#include "puzzles/generate/boards/small_board.h"

namespace geodesic::boards {

// Serial breadth-first search for small boards, which allocates and clears nothing between walks.
class alignas(64) Evaluator {
 public:
  struct Bounds {
    std::uint32_t moves;
    std::uint32_t states;             // at most the evaluator's capacity
    const Placement* goal = nullptr;  // the walk ends with this one's layer
  };

  // The last layer that was finished. Its distance is exact, whatever ended the walk. If the spec
  // asks for a unique solution, only states that have one count as reached.
  struct Reach {
    std::uint32_t moves = 0;
    std::uint32_t states = 0;  // up to and with that layer
    bool overflowed = false;   // the next one had too many
    bool at_goal = false;
    std::uint32_t end = 0;  // the goal, or else a state of that layer with the fewest idle vertices
    Mask needed = 0;        // the vertices that are not idle on the way to `end`
  };

  Evaluator(const Spec& spec, std::uint32_t capacity, MemoryBudget& budget);

  Reach walk(Rows rows, const Placement& start, const Bounds& bounds);

  // Of the last walk, whose states are numbered as they were found.
  Placement placement(std::uint32_t state) const;
  std::uint32_t distance(std::uint32_t state) const { return notes_[state].distance; }

 private:
  struct Note {
    Mask needed;  // the vertices that every shortest way here moves a token to or from
    std::uint32_t distance;
    Vertex vacated;  // by the move that found it
  };

  template <std::size_t Planes, bool Unique>
  Reach walk_planes(Rows rows, const Placement& start, const Bounds& bounds);

  bool jumps_, unique_;
  std::size_t planes_;
  Reservation memory_;
  std::vector<Mask> states_;
  std::vector<Note> notes_;

  // If solutions must be unique: the sum of the hashes of the moves on every shortest way to each
  // state, or 0 where those differ.
  std::vector<std::uint64_t> sums_;

  // A slot holds base_ plus the number of a state. Raising base_ empties them all.
  std::vector<std::uint32_t> slots_;
  std::uint32_t base_ = 1;
};

}  // namespace geodesic::boards

#pragma once

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string>

#include "engine/core/outcome.h"
#include "engine/problem/problem.h"
#include "engine/problem/request.h"
#include "engine/runtime/runtime.h"
#include "puzzles/move.h"
#include "puzzles/referee.h"

namespace geodesic {

struct Scene;

// What a family calls the thing that moves.
struct PieceKind {
  std::string name;  // "disk", "tile" or "colour"; empty where pieces are alike
  bool numbered = false;
};

struct Solution {
  Outcome outcome;
  // When solved, if a path was asked for. It is valid while the puzzle and the runtime are alive,
  // and throws LimitReached if the runtime stops it.
  MoveStream moves;
  bool is_known_unique = false;  // a theorem says that no other is as short
};

// One instance of a family: the bridge between the user's names and the engine's packed states.
class Puzzle {
 public:
  virtual ~Puzzle() = default;

  virtual Problem problem() const = 0;
  virtual std::unique_ptr<Referee> referee() const = 0;

  virtual PieceKind piece_kind() const = 0;
  virtual Move move_between(StateView before, StateView after) const = 0;

  // A state as a config's `start` would give it.
  virtual nlohmann::json describe(StateView state) const = 0;

  // What it looks like. Throws InputError if it is too large to draw or, by default, has no scene.
  virtual Scene scene(const Runtime& runtime) const;

  // Searches problem(), unless the family knows better. The moves pass through the referee as they
  // stream, and one that it refuses throws std::logic_error.
  Solution solve(const Request& request, Runtime& runtime) const;

 protected:
  virtual Solution find_solution(const Request& request, Runtime& runtime) const;
};

}  // namespace geodesic

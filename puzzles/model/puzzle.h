#pragma once

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/outcome.h"
#include "engine/model/problem.h"
#include "engine/model/request.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// One move, in the user's names.
struct Move {
  std::string from;
  std::string to;
  std::string piece;  // the disk, tile or colour; empty where pieces are alike, or if not stated
  std::string name = {};  // in place of all these, where moves have names

  static Move named(std::string name) { return {"", "", "", std::move(name)}; }

  bool operator==(const Move&) const = default;
};

// Calls `visit` on each move in turn. It is a function because a solution can be longer than
// memory. To stop early, throw from `visit`.
using MoveStream = std::function<void(const std::function<void(const Move&)>& visit)>;

// Plays a puzzle from its start by the plain rules. It shares no code with the packed domain that
// searches use, so a fault in one is caught by the other.
class Referee {
 public:
  virtual ~Referee() = default;

  // Makes the move, or leaves the position as it is and says why the move is illegal.
  virtual std::optional<std::string> play(const Move& move) = 0;

  virtual bool at_goal() const = 0;

  // For pieces that have names, though a search takes them to be alike.
  virtual std::string piece_on(const std::string& /*place*/) const { return ""; }

  // For certificates: a text that tells its position from all others, another referee that stands
  // there, and every move that may be legal. By default there are none.
  virtual std::string position() const;
  virtual std::unique_ptr<Referee> copy() const { return nullptr; }
  virtual std::vector<Move> candidates() const { return {}; }

  // Visits a referee after each legal move.
  void for_each_next(const std::function<void(const Referee&)>& visit) const;
};

struct Scene;

// Whether moves go between places, between cells that are named "row,column", or by name.
enum class MoveStyle { places, cells, named };

// What a family calls the thing that moves.
struct PieceKind {
  std::string name;  // such as "disk" or "tile"; empty where pieces are alike
  bool numbered = false;
  MoveStyle style = MoveStyle::places;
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

  // problem() may leave out goals that are farther from its start than another.
  virtual Problem problem_with_every_goal() const { return problem(); }

  virtual PieceKind piece_kind() const = 0;
  virtual Move move_between(StateView before, StateView after) const = 0;

  // The same move by what it changes, for a puzzle that can tell from that alone.
  virtual bool has_move_of() const { return false; }
  virtual Move move_of(Changes /*changes*/) const { return {}; }

  // A state as a config's `start` would give it.
  virtual nlohmann::json describe(StateView state) const = 0;

  // What it looks like. Throws InputError if it is too large to draw or, by default, has no scene.
  virtual Scene scene(const Runtime& runtime) const;

  // Solves problem(). The moves pass through the referee as they stream, and one that it refuses
  // throws std::logic_error.
  Solution solve(const Request& request, Runtime& runtime) const;
};

// The moves along a path, passed through the puzzle's referee. They throw std::logic_error unless
// they are a solution of this length. The puzzle must outlive them. The path's `changes` are
// only for a puzzle that has move_of().
MoveStream refereed_moves(const Puzzle& puzzle, Path path, const Integer& length,
                          ChangeStream changes = nullptr);

}  // namespace geodesic

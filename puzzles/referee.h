#pragma once

#include <optional>
#include <string>

#include "puzzles/move.h"

namespace geodesic {

// Plays a puzzle from its start by the plain rules. It shares no code with the packed domain that
// searches use, so a fault in one is caught by the other.
class Referee {
 public:
  virtual ~Referee() = default;

  // Makes the move, or leaves the position as it is and says why the move is illegal.
  virtual std::optional<std::string> play(const Move& move) = 0;

  virtual bool at_goal() const = 0;
};

}  // namespace geodesic

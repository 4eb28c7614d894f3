#pragma once

#include <functional>
#include <string>

namespace geodesic {

// One move, in the user's names.
struct Move {
  std::string from;
  std::string to;
  std::string piece;  // the disk, tile or colour; empty where pieces are alike, or if not stated

  bool operator==(const Move&) const = default;
};

// Calls `visit` on each move in turn. It is a function because a solution can be longer than
// memory. To stop early, throw from `visit`.
using MoveStream = std::function<void(const std::function<void(const Move&)>& visit)>;

}  // namespace geodesic

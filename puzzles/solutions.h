#pragma once

#include <absl/functional/function_ref.h>

#include <optional>

#include "engine/count/shortest_paths.h"
#include "puzzles/load.h"

namespace geodesic {

// All the shortest solutions of a puzzle. Everything here throws LimitReached at a limit.
class Solutions {
 public:
  // `one` is proven shortest. All must outlive this object. Its work is added to `cost`, if given.
  Solutions(const LoadedPuzzle& loaded, const Solution& one, Runtime& runtime,
            Cost* cost = nullptr);

  Integer count();

  // In a fixed order, until `visit` returns false. It needs the moves of `one`.
  void for_each(absl::FunctionRef<bool(const MoveStream&)> visit);

 private:
  const ShortestPaths& paths();

  const LoadedPuzzle& loaded_;
  const Solution& one_;
  Runtime& runtime_;
  Cost* cost_;
  Problem problem_;
  std::optional<ShortestPaths> paths_;
};

}  // namespace geodesic

#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <string_view>

#include "engine/core/state.h"
#include "engine/work/snapshot.h"

namespace geodesic {

class Runtime;

// Reads what a hashed sweep saves: plain lists of states, so that a sweep of another kind can take
// over. Under a symmetry they hold the least state of each orbit. They are every layer if the sweep
// had its history (as it always has with one-way moves), and otherwise the last two.
class ListedLayers {
 public:
  static constexpr std::string_view kKind = "listed";

  // `snapshot` is of that kind, and outlives this.
  ListedLayers(const Snapshot& snapshot, std::size_t words);

  std::uint64_t first_depth() const;
  std::uint64_t front_depth() const;

  // Calls visit(batch, thread) on all of a layer's states, in no order, in parallel if it is large.
  void scan(std::uint64_t depth, Runtime& runtime,
            absl::FunctionRef<void(StateBatch, int)> visit) const;
};

}  // namespace geodesic

#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/model/state.h"
#include "engine/work/snapshot.h"
#include "engine/work/work_file.h"

// What a hashed sweep saves: plain lists of states, so that a sweep of another kind can take over.
// Under a symmetry they hold the least state of each orbit. They are every layer if the sweep had
// its history (as it always has with one-way moves), and otherwise the last two.

namespace geodesic {

class Runtime;
class WorkFolder;

using BatchVisitor = absl::FunctionRef<void(StateBatch, int thread)>;

// Reads such lists.
class ListedLayers {
 public:
  static constexpr std::string_view kKind = "listed";

  // `snapshot` is of that kind, and outlives this.
  ListedLayers(const Snapshot& snapshot, std::size_t words);

  std::uint64_t first_depth() const { return snapshot_.numbers[0]; }
  std::uint64_t front_depth() const { return snapshot_.numbers[1]; }

  // Those that the sweep added for itself.
  std::span<const std::uint64_t> extras() const { return std::span(snapshot_.numbers).subspan(2); }

  // Calls visit(batch, thread) on all of a layer's states, in no order, in parallel if it is large.
  void scan(std::uint64_t depth, Runtime& runtime, BatchVisitor visit) const;

 private:
  const Snapshot& snapshot_;
  std::size_t words_;

  // The last block of several layers that was read: the next layer is likely to be in it too.
  mutable const WorkFile::Block* cached_ = nullptr;
  mutable std::vector<Word> cached_words_;
};

// Writes them, each layer once.
class LayerLister {
 public:
  struct Layers {
    std::uint64_t first_depth, front_depth;
    absl::FunctionRef<std::uint64_t(std::uint64_t depth)> size;
    absl::FunctionRef<void(std::uint64_t depth, BatchVisitor)> scan;
  };

  // Goes on from `saved`, if that is not null.
  LayerLister(std::size_t words, const Snapshot* saved);

  Snapshot save(const Layers& layers, const std::vector<std::uint64_t>& extras, WorkFolder& folder,
                int threads);

 private:
  std::size_t words_;
  std::vector<WorkFilePointer> files_;
  std::uint64_t end_ = 0;
};

}  // namespace geodesic

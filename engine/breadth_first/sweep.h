#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/model/domain.h"
#include "engine/model/outcome.h"
#include "engine/work/snapshot.h"

namespace geodesic {

class Cluster;
class Ranking;
class Runtime;
class Symmetry;
class WorkFolder;

// A breadth-first search that is advanced a layer at a time. The last layer is its front.
// Each way of storing states is a Sweep, and the searches of driver.h are written once for all.
//
// In a cluster each rank holds a part of it. All ranks make the same calls, and get the answers of
// a single process.
class Sweep {
 public:
  using Test = std::function<bool(StateView)>;

  // A sweep keeps its old layers only while they are this small. It is a constant because the
  // path found depends on it, and must not depend on the memory that happens to be free.
  static constexpr std::uint64_t kHistoryBytes = 32 << 20;

  virtual ~Sweep() = default;

  // Finds the next layer and returns its size. If that is zero the front stays, for good.
  virtual std::uint64_t advance() = 0;

  // The least `count` states of the front that pass `test`, or of all if there is no test.
  virtual std::vector<State> least_in_front(std::size_t count, const Test& test) const = 0;

  // Calls `visit` on each state of the front, in no order and on many threads at once.
  void visit_front(absl::FunctionRef<void(StateView)> visit) const {
    least_in_front(1, [&](StateView state) { return visit(state), false; });
  }

  // The least state in both fronts. `other` comes from the same maker, is as symmetric, runs the
  // other way, and has not met this sweep before.
  virtual std::optional<State> meeting_with(const Sweep& other) const = 0;

  // Whether every layer is still held. Only then may least_in_layer() be called.
  virtual bool has_history() const = 0;

  // The least of `candidates` at this depth. One of them is there, and none is nearer.
  virtual State least_in_layer(std::uint64_t depth, std::vector<State> candidates) const = 0;

  // What a sweep made with SweepPlan::saved needs to go on exactly as this one would, on any number
  // of threads; or nothing, if it cannot. Called between layers.
  // Files that are in `folder` already need only be named. The cost is saved by the caller.
  virtual std::optional<Snapshot> save(WorkFolder& /*folder*/) { return std::nullopt; }

  // About how much save() would write now. Checkpoints are paced by it.
  virtual std::uint64_t unsaved_bytes() const { return 0; }
};

// A sweep in one process that has kept every layer, and can look a state up in any.
class IndexedSweep : public Sweep {
 public:
  // From any thread.
  virtual bool is_in_layer(StateView state, std::uint64_t depth) const = 0;

  // Visits the states that are in both fronts, on many threads at once.
  virtual void visit_shared(const IndexedSweep& other,
                            absl::FunctionRef<void(StateView, int thread)> visit) const = 0;
};

struct SweepPlan {
  State origin;
  Direction direction = Direction::forward;
  bool wants_history = false;

  // Whether the search's symmetry fixes the origin. If not, the sweep must not use it. Either way
  // it answers with the counts and states of the real puzzle.
  bool symmetric = true;

  // If set, the sweep begins where save() left one of the same plan and maker, and adds nothing to
  // the cost for that. Valid only while the sweep is being made. `disk` may also be given what
  // `bfs` saved: see engine/breadth_first/listed_layers.h.
  const Snapshot* saved = nullptr;

  std::uint64_t most_history_bytes = Sweep::kHistoryBytes;
};

// A sweep adds its work to `cost`, which must outlive it.
using SweepMaker = std::function<std::unique_ptr<Sweep>(const SweepPlan&, Cost& cost)>;

// A family's own kernel for `dense`.
struct SweepOffer {
  std::string kind;   // of its snapshots
  std::size_t bytes;  // for one sweep
  double states;
  // To be called once. The symmetry and the runtime must outlive the maker.
  std::function<SweepMaker(const Symmetry&, Runtime&, Cluster*)> make;
  std::shared_ptr<const Ranking> ranking_for_clusters = nullptr;  // if `make` takes none
};

}  // namespace geodesic

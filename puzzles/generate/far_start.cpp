#include <absl/strings/str_cat.h>

#include <atomic>
#include <mutex>
#include <utility>

#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/model/errors.h"
#include "engine/model/outcome.h"
#include "engine/runtime/rng.h"
#include "puzzles/generate/ends.h"

namespace geodesic {
namespace {

// The one with the least seeded hash, since a front has no order.
State random_in_front(const Sweep& sweep, std::uint64_t seed) {
  std::mutex mutex;
  std::atomic<std::uint64_t> least = UINT64_MAX;
  State chosen;
  sweep.visit_front([&](StateView state) {
    std::uint64_t hash = seed;
    for (const Word word : state) hash = Rng(Rng(hash).next() ^ word).next();
    if (hash > least) return;
    const std::lock_guard lock(mutex);
    if (hash > least) return;
    least = hash;
    chosen = to_state(state);
  });
  return chosen;
}

}  // namespace

std::optional<Ends> choose_start(const Problem& problem, const Spec& spec, Runtime& runtime) {
  Ends ends;
  try {
    Cost cost;
    Layers layers =
        traverse(*problem.domain, {problem.list_goals, Direction::backward}, runtime, cost);
    while (ends.moves != spec.moves && ends.steps != spec.steps) {
      ends.hardest = !layers.advance();
      if (ends.hardest) break;
      ends.start = random_in_front(*layers.sweep, spec.seed);
      ends.moves = ++ends.steps;
      runtime.progress(ends.steps, cost.expanded);
    }
  } catch (const LimitReached&) {
    // The ends are those of the last finished layer.
  }
  if (ends.hardest) ++ends.steps;  // the one that found nothing farther
  if (ends.hardest && ends.moves == 0) throw InputError("no move leads to the goal on this board");
  if (ends.hardest && spec.moves) {
    throw InputError(absl::StrCat("no state of this board is ", digits_of(*spec.moves),
                                  " moves from the goal; the most is ", digits_of(ends.moves)));
  }
  if (spec.moves ? ends.moves != *spec.moves : ends.moves == 0) return std::nullopt;
  return ends;
}

}  // namespace geodesic

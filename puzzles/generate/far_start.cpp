#include "puzzles/generate/far_start.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_cat.h>

#include <utility>

#include "engine/core/digits.h"
#include "engine/core/input_error.h"
#include "puzzles/generate/dice.h"

namespace geodesic {

std::optional<Ends> choose_start(const Problem& problem, const Brief& brief, Runtime& runtime) {
  const std::size_t words = problem.domain->words();
  const std::size_t state_bytes = 3 * sizeof(State) + 3 * words * sizeof(Word);
  Reservation memory(runtime.memory());
  absl::flat_hash_set<State> seen;
  std::vector<Word> layer;
  const auto keep = [&](StateView state) {
    runtime.poll();
    if (seen.insert(to_state(state)).second) layer.insert(layer.end(), state.begin(), state.end());
    memory.resize(seen.size() * state_bytes);
    return true;
  };
  Children children(words, [&](StateBatch states) { for_each_state(states, words, keep); });

  Dice dice(brief.seed);
  Ends ends;
  try {
    problem.list_goals(keep, runtime);
    while (ends.moves != brief.moves && ends.steps != brief.steps) {
      problem.domain->expand(std::exchange(layer, {}), Direction::backward, children);
      children.flush();
      ends.hardest = layer.empty();
      if (ends.hardest) break;
      const std::size_t chosen = dice.below(layer.size() / words);
      ends.start = to_state(StateBatch(layer).subspan(chosen * words, words));
      ends.moves = ++ends.steps;
      runtime.progress(ends.steps, seen.size());
    }
  } catch (const LimitReached&) {
    // The ends are those of the last finished layer.
  }
  if (ends.hardest) ++ends.steps;  // the one that found nothing farther
  if (ends.hardest && ends.moves == 0) throw InputError("no move leads to the goal on this board");
  if (ends.hardest && brief.moves) {
    throw InputError(absl::StrCat("no state of this board is ", digits_of(*brief.moves),
                                  " moves from the goal; the most is ", digits_of(ends.moves)));
  }
  if (brief.moves ? ends.moves != *brief.moves : ends.moves == 0) return std::nullopt;
  return ends;
}

}  // namespace geodesic

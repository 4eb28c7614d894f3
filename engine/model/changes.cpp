#include "engine/model/changes.h"

#include <algorithm>
#include <ranges>

namespace geodesic {

void set_changes(Outcome& outcome, const Layout& layout, const State& start, ChangeStream changes) {
  outcome.changes = std::move(changes);
  outcome.path = [layout, start, stream = outcome.changes](const auto& visit) {
    State state = start;
    visit(state);
    stream([&](Changes move) {
      for (const Rule::Change& change : move) layout.set(state, change.variable, change.to);
      visit(state);
    });
  };
}

ChangeStream changes_of(const Outcome& outcome, const Layout& layout) {
  if (outcome.changes) return outcome.changes;
  return [layout, path = outcome.path](const auto& visit) {
    const auto word_of = [&](std::uint32_t variable) { return layout.word(variable); };
    const auto all = std::views::iota(0U, static_cast<std::uint32_t>(layout.variables()));
    State before;
    std::vector<Rule::Change> move;
    path([&](StateView after) {
      if (before.empty()) {
        before = to_state(after);
        return;
      }
      move.clear();
      for_each_differing_word(before, after, [&](std::size_t word) {
        for (const std::uint32_t variable : std::ranges::equal_range(all, word, {}, word_of)) {
          const Rule::Change change{variable, layout.get(before, variable),
                                    layout.get(after, variable)};
          if (change.from != change.to) move.push_back(change);
        }
      });
      for (const Rule::Change& change : move) layout.set(before, change.variable, change.to);
      visit(move);
    });
  };
}

}  // namespace geodesic

#include "puzzles/render/state_graph.h"

#include <absl/container/flat_hash_map.h>

namespace geodesic {

std::optional<StateGraph> reachable_graph(const Problem& problem, StateGraph::Size most,
                                          Runtime& runtime) {
  const std::size_t words = problem.domain->words();
  // A state is held in the list and in the map, either of which may be growing.
  const std::size_t state_bytes = 6 * sizeof(State) + 2 * words * sizeof(Word);
  const std::size_t move_bytes = 3 * sizeof(std::uint64_t);

  StateGraph graph{{problem.start}, {0}, {}, Reservation(runtime.memory())};
  absl::flat_hash_map<State, std::uint32_t> numbers{{problem.start, 0}};
  std::uint32_t from = 0;
  struct TooLarge {};
  Children children(words, [&](std::span<Word> batch) {
    for_each_state(batch, words, [&](StateView child) {
      const auto [entry, is_new] = numbers.try_emplace(to_state(child), graph.states.size());
      if (is_new) {
        graph.states.push_back(entry->first);
        graph.parents.push_back(from);
      }
      graph.moves.emplace_back(from, entry->second);
    });
    if (graph.states.size() > most.states || graph.moves.size() > most.moves) throw TooLarge();
    graph.memory.resize(graph.states.size() * state_bytes + graph.moves.size() * move_bytes);
  });
  try {
    for (; from < graph.states.size(); ++from) {
      runtime.poll();
      const State parent = graph.states[from];
      problem.domain->expand(parent, Direction::forward, children);
      children.flush();
    }
  } catch (const TooLarge&) {
    return std::nullopt;
  }
  return graph;
}

}  // namespace geodesic

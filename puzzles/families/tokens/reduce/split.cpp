#include "puzzles/families/tokens/reduce/reduce.h"

#include <absl/container/flat_hash_map.h>

#include <utility>

namespace geodesic {

std::vector<Tokens> split(const Tokens& tokens, const Groups& groups, const Runtime& runtime) {
  std::vector<Graph> graphs = subgraphs(*tokens.graph, groups, [&] { runtime.poll(); });
  std::vector<Tokens> parts;
  for (const std::vector<Vertex>& members : groups.members()) {
    runtime.poll();
    Tokens part;
    part.graph = std::make_shared<const Graph>(std::move(graphs[parts.size()]));
    part.rule = tokens.rule;
    part.colours.clear();
    absl::flat_hash_map<Colour, Colour> renumbered;
    const auto in_part = [&](Colour colour) {
      if (colour == Tokens::kEmpty) return colour;
      const auto [entry, is_new] = renumbered.try_emplace(colour, part.colours.size() + 1);
      if (is_new) part.colours.push_back(tokens.colours[colour - 1]);
      return entry->second;
    };
    for (const Vertex vertex : members) {
      part.start.push_back(in_part(tokens.start[vertex]));
      part.goal.push_back(in_part(tokens.goal[vertex]));
    }
    if (part.colours.empty()) part.colours = {tokens.colours.front()};
    parts.push_back(std::move(part));
  }
  return parts;
}

Tokens without(const Tokens& tokens, const std::vector<bool>& removed, const Runtime& runtime) {
  Groups kept{{}, 1};
  for (const bool is_removed : removed) kept.of.push_back(is_removed ? Groups::kNone : 0);
  return std::move(split(tokens, kept, runtime).front());
}

Tokens reversed(Tokens tokens) {
  std::swap(tokens.start, tokens.goal);
  return tokens;
}

}  // namespace geodesic

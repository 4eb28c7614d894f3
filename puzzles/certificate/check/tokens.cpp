#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "puzzles/certificate/check/check.h"
#include "puzzles/families/tiles/tiles.h"

namespace geodesic {
namespace {

using VertexList = std::vector<Vertex>;

// In rising order, and each once.
VertexList vertices_named(const nlohmann::json& names, const Graph& graph) {
  VertexList vertices;
  for (const std::string& name : names.get<std::vector<std::string>>()) {
    const std::optional<Vertex> vertex = graph.names().find(name);
    insist(vertex.has_value(), "it names a vertex that is not there");
    vertices.push_back(*vertex);
  }
  std::ranges::sort(vertices);
  insist(std::ranges::adjacent_find(vertices) == vertices.end(), "it names a vertex twice");
  return vertices;
}

std::vector<bool> marks_for(const VertexList& vertices, const Graph& graph) {
  std::vector<bool> is_marked(graph.vertices());
  for (const Vertex vertex : vertices) is_marked[vertex] = true;
  return is_marked;
}

// The colours on these vertices are not those that the goal has there.
bool differ_on(const VertexList& vertices, const Tokens& tokens) {
  std::map<Colour, int> surplus;
  for (const Vertex vertex : vertices)
    ++surplus[tokens.start[vertex]], --surplus[tokens.goal[vertex]];
  return std::ranges::any_of(surplus, [](const auto& entry) { return entry.second != 0; });
}

void keep_only(const std::vector<bool>& is_kept, Tokens& tokens) {
  const Tokens whole = tokens;
  tokens.start = tokens.goal = {};
  Names names;
  std::vector<Vertex> numbers(is_kept.size());
  std::vector<Edge> edges;
  for (Vertex vertex = 0; vertex < is_kept.size(); ++vertex) {
    if (!is_kept[vertex]) continue;
    numbers[vertex] = names.add(whole.graph->names()[vertex]);
    tokens.start.push_back(whole.start[vertex]);
    tokens.goal.push_back(whole.goal[vertex]);
    for (const Vertex other : whole.graph->neighbours(vertex)) {
      if (other < vertex && is_kept[other]) edges.emplace_back(numbers[other], numbers[vertex]);
    }
  }
  tokens.graph = std::make_shared<Graph>(std::move(names), edges);
}

// A token on the second of two twins could as well be on the first.
bool drop_twins(const nlohmann::json& step, Tokens& tokens) {
  const Graph& graph = *tokens.graph;
  const auto with_neighbours = [&](Vertex vertex) {
    VertexList all(graph.neighbours(vertex).begin(), graph.neighbours(vertex).end());
    all.insert(std::ranges::lower_bound(all, vertex), vertex);
    return all;
  };
  std::vector<bool> is_kept(graph.vertices(), true);
  for (const nlohmann::json& pair : step.at("twins")) {
    const Vertex first = vertices_named(nlohmann::json::array({pair.at(0)}), graph)[0];
    const Vertex second = vertices_named(nlohmann::json::array({pair.at(1)}), graph)[0];
    insist(first != second && is_kept[first] && with_neighbours(first) == with_neighbours(second),
           "they are not twins");
    insist(tokens.start[second] == Tokens::kEmpty && tokens.goal[second] == Tokens::kEmpty,
           "a twin that is dropped is in the start or the goal");
    is_kept[second] = false;
  }
  keep_only(is_kept, tokens);
  return false;
}

// Each cage is a clique with a token. A vertex that is joined to all of two cages can take no token
// while those stay, and if every vertex that they could go to is such, they stay for ever.
bool follow_cages(const nlohmann::json& step, Tokens& tokens) {
  const Graph& graph = *tokens.graph;
  std::vector<bool> is_caged(graph.vertices());
  std::vector<bool> is_near(graph.vertices(), tokens.rule == Tokens::Movement::jump);
  std::vector<int> guards(graph.vertices());
  bool is_shown = false;
  for (const nlohmann::json& names : step.at("cages")) {
    const VertexList cage = vertices_named(names, graph);
    absl::flat_hash_map<Vertex, std::size_t> joined;
    for (const Vertex vertex : cage) {
      for (const Vertex other : graph.neighbours(vertex)) ++joined[other];
    }
    for (const Vertex vertex : cage) {
      insist(!is_caged[vertex] && joined[vertex] + 1 == cage.size(),
             "the cages are not separate cliques");
      is_caged[vertex] = true;
    }
    insist(std::ranges::any_of(
               cage, [&](Vertex vertex) { return tokens.start[vertex] != Tokens::kEmpty; }),
           "a cage holds no token");
    for (const auto& [vertex, count] : joined)
      is_near[vertex] = true, guards[vertex] += count == cage.size() ? 1 : 0;
    is_shown |= differ_on(cage, tokens);
  }
  std::vector<bool> is_kept(graph.vertices());
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    is_kept[vertex] = is_caged[vertex] || !is_near[vertex];
    insist(is_kept[vertex] || guards[vertex] >= 2, "a token can leave its cage");
    is_shown |= !is_kept[vertex] && tokens.goal[vertex] != Tokens::kEmpty;
  }
  keep_only(is_kept, tokens);
  tokens.rule = Tokens::Movement::slide;  // a token that stays in a clique does
  return is_shown;
}

// No token slides into or out of a part that no edge leaves.
bool follow_part(const nlohmann::json& step, Tokens& tokens) {
  insist(tokens.rule == Tokens::Movement::slide, "tokens that jump can leave any part");
  const VertexList part = vertices_named(step.at("vertices"), *tokens.graph);
  const std::vector<bool> is_kept = marks_for(part, *tokens.graph);
  for (const Vertex vertex : part) {
    for (const Vertex other : tokens.graph->neighbours(vertex))
      insist(is_kept[other], "an edge leaves the part");
  }
  if (differ_on(part, tokens)) return true;
  keep_only(is_kept, tokens);
  return false;
}

// A token on this vertex would leave no room for all the others, so none ever stands there.
bool drop_unusable(const nlohmann::json& step, Tokens& tokens) {
  const Graph& graph = *tokens.graph;
  const Vertex vertex = vertices_named(nlohmann::json::array({step.at("vertex")}), graph)[0];
  std::vector<bool> is_kept(graph.vertices(), true);
  is_kept[vertex] = false;
  std::vector<bool> is_apart = is_kept;
  for (const Vertex other : graph.neighbours(vertex)) is_apart[other] = false;
  insist(1 + checked_room(step.at("room"), graph, is_apart) <
             std::ssize(occupied_vertices(tokens.start)),
         "a token there may leave room for the others");
  if (tokens.goal[vertex] != Tokens::kEmpty) return true;
  keep_only(is_kept, tokens);
  return false;
}

// Follows only the set of tokens that are away from home. The others need room at home, apart from
// those. A move takes one from the set, adds one, or does both in that order.
bool follow_crossing(const nlohmann::json& step, const Claim& claim) {
  const Tokens& tokens = *claim.tokens;
  const Graph& graph = *tokens.graph;
  const VertexList home = vertices_named(step.at("home"), graph);
  const std::vector<bool> is_home = marks_for(home, graph);
  absl::flat_hash_set<VertexList> sets;
  for (const nlohmann::json& names : step.at("sets")) sets.insert(vertices_named(names, graph));
  const auto away_in = [&](const std::vector<Colour>& position) {
    VertexList away = occupied_vertices(position);
    std::erase_if(away, [&](Vertex vertex) { return is_home[vertex]; });
    return away;
  };
  insist(sets.contains(away_in(tokens.start)), "the start's set is not listed");
  insist(!sets.contains(away_in(tokens.goal)), "the goal's set is listed");

  const std::int64_t count = occupied_vertices(tokens.start).size();
  std::vector<int> blockers(graph.vertices());     // of the set, on or beside each vertex
  std::vector<int> free_beside(graph.vertices());  // vertices at home without any
  std::int64_t free = home.size();
  for (const Vertex vertex : home) {
    for (const Vertex other : graph.neighbours(vertex)) ++free_beside[other];
  }
  const auto change = [&](Vertex token, int by) {
    insist(!is_home[token], "a set has a vertex at home");
    blockers[token] += by;
    for (const Vertex vertex : graph.neighbours(token)) {
      blockers[vertex] += by;
      if (!is_home[vertex] || blockers[vertex] != (by > 0 ? 1 : 0)) continue;
      free -= by;
      for (const Vertex other : graph.neighbours(vertex)) free_beside[other] -= by;
    }
  };
  for (const VertexList& set : sets) {
    claim.poll();
    for (const Vertex token : set) change(token, 1);
    const std::int64_t at_home = count - std::ssize(set);
    const auto insist_with = [&](Vertex changed) {
      VertexList next;
      std::ranges::set_symmetric_difference(set, std::array{changed}, std::back_inserter(next));
      insist(sets.contains(next), "a move leads to a set that is not listed");
    };
    if (at_home <= free) std::ranges::for_each(set, insist_with);
    for (Vertex vertex = 0; at_home > 0 && vertex < graph.vertices(); ++vertex) {
      if (at_home - 1 <= free - free_beside[vertex] && !is_home[vertex] && blockers[vertex] == 0)
        insist_with(vertex);
    }
    for (const Vertex token : set) change(token, -1);
  }
  return true;
}

Tokens as_pebbles(const Tiles& tiles) {
  Names names;
  std::vector<Edge> edges;
  for (Cell cell = 0; cell < tiles.cells(); ++cell) {
    names.add(tiles.name_of(cell));
    for (const Cell other : tiles.beside(cell)) edges.emplace_back(cell, other);
  }
  return {.graph = std::make_shared<Graph>(std::move(names), edges),
          .start = tiles.start,
          .goal = tiles.goal};
}

}  // namespace

bool follow_for_tokens(const nlohmann::json& step, Claim& claim) {
  insist(claim.tokens && claim.tokens->is_plain(), "the step does not apply to this puzzle");
  Tokens& tokens = *claim.tokens;
  const std::string kind = step.at("step");
  if (kind == "twins") return drop_twins(step, tokens);
  if (kind == "cages") return follow_cages(step, tokens);
  if (kind == "part") return follow_part(step, tokens);
  if (kind == "crossing") return follow_crossing(step, claim);
  if (kind == "unusable") return drop_unusable(step, tokens);
  if (kind == "counts") return follow_counts(step, claim);
  insist(kind == "reverse", "there is no such step");
  std::swap(tokens.start, tokens.goal);  // every move can be undone
  return false;
}

// With one hole among pieces that all differ, a move exchanges two and takes the hole to the other
// side.
bool follow_parity(const nlohmann::json& step, const Claim& claim) {
  const auto* const tiles = std::any_cast<Tiles>(&claim.model);
  insist(tiles != nullptr || claim.tokens, "the step does not apply to this puzzle");
  const Tokens tokens = tiles != nullptr ? as_pebbles(*tiles) : *claim.tokens;
  insist(tokens.rule == Tokens::Movement::slide && !tokens.lattice && tokens.has_one_goal(),
         "the step does not apply to this puzzle");
  std::map<Vertex, int> sides;
  std::map<Colour, Vertex> homes;
  VertexList all;
  for (const int side : {0, 1}) {
    for (const Vertex vertex : vertices_named(step.at("sides").at(side), *tokens.graph)) {
      sides[all.emplace_back(vertex)] = side;
      insist(homes.emplace(tokens.goal[vertex], vertex).second, "two pieces are alike");
    }
  }
  for (const auto& [vertex, side] : sides) {
    for (const Vertex other : tokens.graph->neighbours(vertex)) {
      insist(!tokens.kind_of(vertex, other).carries ||
                 (sides.contains(other) && sides.at(other) != side),
             "an edge does not join the two sides");
    }
  }
  if (differ_on(all, tokens)) return true;
  std::vector<Colour> position = tokens.start;
  bool is_odd = false;
  for (const Vertex vertex : all) {
    if (tokens.start[vertex] == Tokens::kEmpty)
      is_odd ^= sides[vertex] != sides[homes[Tokens::kEmpty]];
    for (; homes[position[vertex]] != vertex; is_odd = !is_odd)
      std::swap(position[vertex], position[homes[position[vertex]]]);
  }
  insist(is_odd, "the parities agree");
  return true;
}

}  // namespace geodesic

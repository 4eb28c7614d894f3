#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "puzzles/generate/spec/spec.h"
#include "tests/puzzles/tokens/small_tokens.h"

// Plain checks of what a generator made.

namespace geodesic {

using Position = std::vector<Colour>;

inline std::shared_ptr<const Graph> graph_of(Vertex vertices, const std::vector<Edge>& edges) {
  return std::make_shared<Graph>(Names::numbered(0, vertices), edges);
}

inline bool is_connected(const Graph& graph) {
  std::set<Vertex> reached = {0};
  for (Vertex pass = 0; pass < graph.vertices(); ++pass) {
    for (const Vertex vertex : reached) {
      reached.insert(graph.neighbours(vertex).begin(), graph.neighbours(vertex).end());
    }
  }
  return reached.size() == graph.vertices();
}

inline bool is_legal(const Graph& graph, const Position& position) {
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    for (const Vertex other : graph.neighbours(vertex)) {
      if (position[vertex] != 0 && position[other] != 0) return false;
    }
  }
  return true;
}

// By the plain rules, with no move to or from `shunned`.
inline std::map<Position, int> plain_distances(const Tokens& tokens,
                                               std::optional<Vertex> shunned = {}) {
  std::map<Position, int> found = {{tokens.start, 0}};
  std::vector<Position> queue = {tokens.start};
  for (std::size_t at = 0; at < queue.size(); ++at) {
    const Position position = queue[at];
    for (Vertex from = 0; from < position.size(); ++from) {
      for (Vertex to = 0; position[from] != 0 && to < position.size(); ++to) {
        if (position[to] != 0 || shunned == from || shunned == to) continue;
        if (tokens.rule == Tokens::Movement::slide && !tokens.graph->joined(from, to)) continue;
        Position next = position;
        std::swap(next[from], next[to]);
        if (is_legal(*tokens.graph, next) && found.emplace(next, found[position] + 1).second) {
          queue.push_back(next);
        }
      }
    }
  }
  return found;
}

inline void expect_meets(const Spec& spec, const Generated& made) {
  const Tokens& tokens = made.tokens;
  const Graph& graph = *tokens.graph;
  ASSERT_EQ(graph.vertices(), spec.vertices);
  ASSERT_TRUE(is_legal(graph, tokens.start));
  EXPECT_EQ(tokens.rule, spec.rule);
  EXPECT_EQ(plain_length(tokens), made.moves.convert_to<std::uint64_t>());
  EXPECT_EQ(std::set(tokens.start.begin(), tokens.start.end()).size(), spec.colours + 1);
  const std::uint32_t count = spec.vertices - std::ranges::count(tokens.start, 0U);
  EXPECT_EQ(count, spec.tokens.value_or(count));
  EXPECT_TRUE(!spec.connected || is_connected(graph));
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    EXPECT_LE(graph.neighbours(vertex).size(), spec.max_degree.value_or(spec.vertices));
  }
}

}  // namespace geodesic

#include "tests/puzzles/tokens/small_tokens.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <string>
#include <unordered_set>

namespace geodesic {
namespace {

// Every pair is joined with one chance within a group and another between groups.
void add_component(std::mt19937& random, Vertex first, Vertex end, std::vector<Edge>& edges) {
  const auto shape = random() % 4;
  const auto percent = 10 + random() % (shape == 0 ? 30 : 70);
  std::vector<Vertex> group(end);
  for (Vertex a = first; a < end; ++a) {
    group[a] = shape == 2 ? a % 2 : (a - first) / 2 - (a > first + 1 && random() % 4 == 0 ? 1 : 0);
    for (Vertex b = first; b < a; ++b) {
      const bool together = group[a] == group[b];
      const bool by_chance = random() % 100 < (shape == 3 ? percent / 2 + 5 : percent);
      if (shape == 2 ? by_chance && !together : by_chance || (shape == 3 && together)) {
        edges.emplace_back(a, b);
      }
    }
  }
}

std::vector<Colour> coloured(VertexBits set, std::vector<Colour> colours, Vertex vertices) {
  std::vector<Colour> position(vertices);
  for (; set != 0; set &= set - 1, colours.pop_back())
    position[std::countr_zero(set)] = colours.back();
  return position;
}

template <class Visit>
void for_each_move(const Tokens& tokens, std::string position, Visit visit) {
  const Graph& graph = *tokens.graph;
  for (Vertex to = 0; to < graph.vertices(); ++to) {
    if (position[to] != 0) continue;
    int beside = 0;
    for (const Vertex neighbour : graph.neighbours(to)) beside += position[neighbour] != 0 ? 1 : 0;
    for (Vertex from = 0; from < graph.vertices() && beside < 2; ++from) {
      if (position[from] == 0) continue;
      if (!graph.joined(from, to) && (beside == 1 || tokens.rule == Tokens::Movement::slide))
        continue;
      std::swap(position[from], position[to]);
      visit(position);
      std::swap(position[from], position[to]);
    }
  }
}

}  // namespace

Graph small_graph(std::mt19937& random) {
  const Vertex plain = 3 + random() % 11;
  std::vector<Edge> edges;
  for (Vertex first = 0, end = 0; first < plain; first = end) {
    end = random() % 3 != 0 ? plain : std::min<Vertex>(plain, first + 2 + random() % 5);
    add_component(random, first, end, edges);
  }
  const Vertex vertices = plain + (random() % 3 == 0 ? 1 + random() % 3 : 0);
  for (Vertex twin = plain; twin < vertices; ++twin) {
    const Vertex model = random() % twin;
    for (const auto& [a, b] : std::vector(edges)) {
      if (a == model || b == model) edges.emplace_back(twin, a + b - model);
    }
    edges.emplace_back(twin, model);
  }
  std::vector<Vertex> number(vertices);
  std::iota(number.begin(), number.end(), 0);
  std::ranges::shuffle(number, random);
  for (Edge& edge : edges) edge = {number[edge.first], number[edge.second]};
  Names names;
  for (const Vertex each : number) names.add("v" + std::to_string(each));
  return {std::move(names), edges};
}

Tokens small_tokens(unsigned seed) {
  std::mt19937 random(seed);
  Tokens tokens;
  tokens.graph = std::make_shared<const Graph>(small_graph(random));
  tokens.rule = random() % 2 == 0 ? Tokens::Movement::slide : Tokens::Movement::jump;
  std::vector<VertexBits> sets = independent_sets(*tokens.graph);
  int most = 0;
  for (const VertexBits set : sets) most = std::max(most, std::popcount(set));
  const int count = std::max(1, most - (random() % 2 == 0 ? 0 : static_cast<int>(random() % 3)));
  std::erase_if(sets, [&](VertexBits set) { return std::popcount(set) != count; });

  // A goal far from the start is the more likely to be out of reach.
  const VertexBits start = sets[random() % sets.size()];
  VertexBits goal = start;
  for (auto tries = 1 + random() % 8; tries > 0; --tries) {
    const VertexBits other = sets[random() % sets.size()];
    if (std::popcount(other & start) < std::popcount(goal & start)) goal = other;
  }
  std::vector<Colour> colours(count, 1);
  if (count > 1 && random() % 3 == 0) {
    tokens.colours = {"red", "blue"};
    colours[1] = 2;
    if (count > 2 && random() % 2 == 0) tokens.colours.emplace_back("green");
    if (count > 2) colours[2] = tokens.colours.size();
  }
  tokens.start = coloured(start, colours, tokens.graph->vertices());
  if (random() % 2 == 0) std::ranges::shuffle(colours, random);
  tokens.goal = coloured(goal, colours, tokens.graph->vertices());
  return tokens;
}

std::vector<VertexBits> independent_sets(const Graph& graph) {
  std::vector<VertexBits> sets = {0};
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    VertexBits near = 0;
    for (const Vertex neighbour : graph.neighbours(vertex)) near |= 1U << neighbour;
    for (std::size_t index = sets.size(); index-- > 0;) {
      if ((sets[index] & near) == 0) sets.push_back(sets[index] | 1U << vertex);
    }
  }
  return sets;
}

std::optional<std::uint64_t> plain_length(const Tokens& tokens) {
  const std::string goal(tokens.goal.begin(), tokens.goal.end());
  std::vector<std::string> layer = {std::string(tokens.start.begin(), tokens.start.end())};
  std::unordered_set<std::string> seen = {layer.front()};
  for (std::uint64_t depth = 0; !layer.empty(); ++depth) {
    if (seen.contains(goal)) return depth;
    for (const std::string& position : std::exchange(layer, {})) {
      for_each_move(tokens, position, [&](const std::string& next) {
        if (seen.insert(next).second) layer.push_back(next);
      });
    }
  }
  return std::nullopt;
}

}  // namespace geodesic

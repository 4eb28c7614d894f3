#pragma once

#include <array>
#include <memory>
#include <vector>

#include "puzzles/families/tokens/model/tokens.h"

// Token puzzles that are built to have a known answer.

namespace geodesic {

inline Tokens tokens_on(Vertex vertices, const std::vector<Edge>& edges,
                        const std::vector<Vertex>& start, const std::vector<Vertex>& goal,
                        Tokens::Movement rule = Tokens::Movement::jump) {
  Tokens tokens;
  tokens.graph = std::make_shared<const Graph>(Names::numbered(0, vertices), edges);
  tokens.rule = rule;
  tokens.start = tokens.goal = std::vector<Colour>(vertices);
  for (const Vertex vertex : start) tokens.start[vertex] = 1;
  for (const Vertex vertex : goal) tokens.goal[vertex] = 1;
  return tokens;
}

// Paths of four vertices, with a token to slide along each.
inline Tokens lanes(Vertex count) {
  std::vector<Edge> edges;
  std::vector<Vertex> start;
  std::vector<Vertex> goal;
  for (Vertex first = 0; first < 4 * count; first += 4) {
    for (Vertex step = 0; step < 3; ++step) edges.emplace_back(first + step, first + step + 1);
    start.push_back(first);
    goal.push_back(first + 3);
  }
  return tokens_on(4 * count, edges, start, goal, Tokens::Movement::slide);
}

// A square grid.
struct Chessboard {
  explicit Chessboard(Vertex side) {
    for (Vertex cell = 0; cell < side * side; ++cell) {
      if (cell % side != 0) edges.emplace_back(cell - 1, cell);
      if (cell >= side) edges.emplace_back(cell - side, cell);
      shades[(cell / side + cell % side) % 2].push_back(cell);
    }
  }

  std::vector<Edge> edges;
  std::array<std::vector<Vertex>, 2> shades;
};

// The tokens fill one shade but for some cells, and must go to the other.
inline Tokens crowded_grid(Vertex side, Vertex missing) {
  Chessboard board(side);
  for (std::vector<Vertex>& cells : board.shades) cells.resize(side * side / 2 - missing);
  return tokens_on(side * side, board.edges, board.shades[0], board.shades[1]);
}

// Two tokens on a square can pass only while one is on vertex 4, which needs a hole for each
// pigeon.
inline Tokens pigeonhole(Vertex pigeons, Vertex holes) {
  std::vector<Edge> edges = {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {2, 4}, {3, 4}};
  std::vector<Vertex> resting;
  Vertex vertices = 5;
  const auto add_clique = [&](const std::vector<Vertex>& blocked) {
    resting.push_back(vertices);
    for (const Vertex outside : blocked) {
      for (Vertex other = resting.back(); other < vertices; ++other)
        edges.emplace_back(other, vertices);
      if (outside != vertices) edges.emplace_back(outside, vertices);
      ++vertices;
    }
  };
  const auto in_hole = [&](Vertex pigeon, Vertex hole) { return 6 + 3 * (pigeon * holes + hole); };
  for (Vertex pair = 0; pair < pigeons * holes; ++pair) add_clique({4, vertices + 1, vertices + 2});
  for (Vertex pigeon = 0; pigeon < pigeons; ++pigeon) {
    std::vector<Vertex> elsewhere;
    for (Vertex hole = 0; hole < holes; ++hole) {
      elsewhere.push_back(in_hole(pigeon, hole) + 1);
      for (Vertex other = 0; other < pigeon; ++other)
        add_clique({in_hole(other, hole), in_hole(pigeon, hole)});
    }
    add_clique(elsewhere);
  }
  std::vector<Vertex> start = resting;
  start.insert(start.end(), {0, 2});
  resting.insert(resting.end(), {1, 3});
  return tokens_on(vertices, edges, start, resting);
}

}  // namespace geodesic

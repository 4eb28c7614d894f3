#include "puzzles/generate/boards/mutate.h"

#include <utility>

namespace geodesic::boards {
namespace {

// Of a set that is not empty.
Vertex random_member(Mask set, Dice& dice) {
  for (std::uint32_t skipped = dice.below(size_of(set)); skipped > 0; --skipped) set &= set - 1;
  return lowest(set);
}

bool must_be_sparse(const Brief& brief) {
  return brief.planar || brief.max_degree.value_or(brief.vertices) < brief.vertices / 2;
}

// The first vertices hold the tokens. The empty ones form a chain, with a token between each two
// while there are any, and the other tokens hang from them.
void lay_tree(SmallGraph& graph, std::uint32_t tokens, std::uint32_t degree) {
  const auto join = [&](Vertex a, Vertex b) {
    const bool fits =
        size_of(graph.neighbours[a]) < degree && size_of(graph.neighbours[b]) < degree;
    if (fits) graph.flip(a, b);
    return fits;
  };
  Vertex token = 0;
  for (Vertex empty = tokens; empty + 1 < graph.vertices; ++empty) {
    const Vertex link = token < tokens ? token++ : empty;
    if (link != empty) join(empty, link);
    join(link, empty + 1);
  }
  for (Vertex empty = tokens; empty < graph.vertices; ++empty) {
    while (token < tokens && join(empty, token)) ++token;
  }
}

void flip_at(SmallGraph& graph, Vertex vertex, Dice& dice) {
  const Vertex other = dice.below(graph.vertices - 1);
  graph.flip(vertex, other + (other >= vertex ? 1 : 0));
}

// Moves the far end of an edge, which keeps a sparse board sparse.
void swing_edge(SmallGraph& graph, Vertex vertex, Dice& dice) {
  if (graph.neighbours[vertex] != 0)
    graph.flip(vertex, random_member(graph.neighbours[vertex], dice));
  flip_at(graph, vertex, dice);
}

// Opens a vertex to one token of the goal. If it is joined to all but the other tokens, it can be
// entered only when they are home, so it adds a move and no short cut.
void sprout(SmallPuzzle& puzzle, Vertex vertex, bool sparse, Dice& dice) {
  const Mask goal = puzzle.goal.occupied();
  if ((goal & bit(vertex)) != 0) return;
  const Mask guards = sparse ? 0 : puzzle.graph.all() & ~goal & ~bit(vertex);
  puzzle.graph.set_neighbours(vertex, guards | bit(random_member(goal, dice)));
}

// Makes a vertex the twin of another but for one edge, which may split a move in two.
void twin(SmallGraph& graph, Vertex vertex, Dice& dice) {
  const Vertex model = random_member(graph.all() & ~bit(vertex), dice);
  graph.set_neighbours(vertex, (graph.neighbours[model] | bit(model)) & ~bit(vertex));
  flip_at(graph, vertex, dice);
  flip_at(graph, model, dice);
}

// Swaps a token with what is on another vertex.
void shift_token(Placement& start, Vertex vertex, Dice& dice) {
  const Vertex token = random_member(start.occupied(), dice);
  const Colour colour = start.colour(token);
  start.put(token, start.colour(vertex));
  start.put(vertex, colour);
}

void recolour(Placement& start, std::uint32_t colours, Dice& dice) {
  const Vertex token = random_member(start.occupied(), dice);
  for (Mask rest = start.occupied() & ~bit(token); rest != 0; rest &= rest - 1) {
    if (start.colour(lowest(rest)) == start.colour(token)) {  // so its colour stays in use
      start.put(token, 1 + dice.below(colours));
      return;
    }
  }
}

}  // namespace

SmallPuzzle first_puzzle(const Brief& brief, std::uint32_t tokens, Dice& dice) {
  SmallPuzzle puzzle;
  SmallGraph& graph = puzzle.graph;
  graph.vertices = brief.vertices;
  if (brief.planar || brief.max_degree || dice.one_in(4)) {
    lay_tree(graph, tokens, brief.max_degree.value_or(brief.vertices));
  } else {
    for (Vertex empty = tokens; empty < graph.vertices; ++empty) {
      graph.set_neighbours(empty, graph.all() & ~bit(empty));
    }
  }
  for (Vertex token = 0; token < tokens; ++token)
    puzzle.start.put(token, 1 + token % brief.colours);
  puzzle.goal = puzzle.start;
  puzzle.idle = graph.all();
  return puzzle;
}

void mutate(SmallPuzzle& puzzle, const Brief& brief, Dice& dice) {
  // The end of a longest way is at least as good a start.
  if (dice.one_in(2)) std::swap(puzzle.start, puzzle.goal);
  SmallGraph& graph = puzzle.graph;
  const Vertex vertex = puzzle.idle != 0 && dice.one_in(4) ? random_member(puzzle.idle, dice)
                                                           : dice.below(graph.vertices);
  const std::uint32_t percent = dice.below(100);
  if (percent < 3) {
    sprout(puzzle, vertex, must_be_sparse(brief) || dice.one_in(4), dice);
  } else if (percent < 5) {
    twin(graph, vertex, dice);
  } else if (percent < 7 && brief.colours > 1) {
    recolour(puzzle.start, brief.colours, dice);
  } else if (percent < 9) {
    shift_token(puzzle.start, vertex, dice);
  } else if (percent < 40) {
    swing_edge(graph, vertex, dice);
  } else {
    flip_at(graph, vertex, dice);
    if (percent < 55) flip_at(graph, dice.below(graph.vertices), dice);
  }
}

}  // namespace geodesic::boards

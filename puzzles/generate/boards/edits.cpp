#include <array>
#include <utility>

#include "puzzles/generate/boards/edits.h"
#include "puzzles/graph/automorphisms.h"

namespace geodesic::boards {
namespace {

// Of a set that is not empty.
Vertex random_member(Mask set, Rng& rng) {
  for (std::uint32_t skipped = rng.below(size_of(set)); skipped > 0; --skipped) set &= set - 1;
  return lowest(set);
}

bool must_be_sparse(const Spec& spec) {
  return spec.planar || spec.max_degree.value_or(spec.vertices) < spec.vertices / 2;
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

void flip_at(SmallGraph& graph, Vertex vertex, Rng& rng) {
  const Vertex other = rng.below(graph.vertices - 1);
  graph.flip(vertex, other + (other >= vertex ? 1 : 0));
}

// Moves the far end of an edge, which keeps a sparse board sparse.
void swing_edge(SmallGraph& graph, Vertex vertex, Rng& rng) {
  if (graph.neighbours[vertex] != 0)
    graph.flip(vertex, random_member(graph.neighbours[vertex], rng));
  flip_at(graph, vertex, rng);
}

// Opens a vertex to one token of the goal. If it is joined to all but the other tokens, it can be
// entered only when they are home, so it adds a move and no short cut.
void sprout(SmallPuzzle& puzzle, Vertex vertex, bool sparse, Rng& rng) {
  const Mask goal = puzzle.goal.occupied();
  if ((goal & bit(vertex)) != 0) return;
  const Mask guards = sparse ? 0 : puzzle.graph.all() & ~goal & ~bit(vertex);
  puzzle.graph.set_neighbours(vertex, guards | bit(random_member(goal, rng)));
}

// Makes a vertex the twin of another but for one edge, which may split a move in two.
void twin(SmallGraph& graph, Vertex vertex, Rng& rng) {
  const Vertex model = random_member(graph.all() & ~bit(vertex), rng);
  graph.set_neighbours(vertex, (graph.neighbours[model] | bit(model)) & ~bit(vertex));
  flip_at(graph, vertex, rng);
  flip_at(graph, model, rng);
}

// Swaps a token with what is on another vertex.
void shift_token(Placement& start, Vertex vertex, Rng& rng) {
  const Vertex token = random_member(start.occupied(), rng);
  const Colour colour = start.colour(token);
  start.put(token, start.colour(vertex));
  start.put(vertex, colour);
}

void recolour(Placement& start, std::uint32_t colours, Rng& rng) {
  const Vertex token = random_member(start.occupied(), rng);
  for (Mask rest = start.occupied() & ~bit(token); rest != 0; rest &= rest - 1) {
    if (start.colour(lowest(rest)) == start.colour(token)) {  // so its colour stays in use
      start.put(token, 1 + rng.below(colours));
      return;
    }
  }
}

}  // namespace

SmallPuzzle first_puzzle(const Spec& spec, std::uint32_t tokens, Rng& rng) {
  SmallPuzzle puzzle;
  SmallGraph& graph = puzzle.graph;
  graph.vertices = spec.vertices;
  if (spec.planar || spec.max_degree || rng.one_in(4)) {
    lay_tree(graph, tokens, spec.max_degree.value_or(spec.vertices));
  } else {
    for (Vertex empty = tokens; empty < graph.vertices; ++empty) {
      graph.set_neighbours(empty, graph.all() & ~bit(empty));
    }
  }
  for (Vertex token = 0; token < tokens; ++token) puzzle.start.put(token, 1 + token % spec.colours);
  puzzle.goal = puzzle.start;
  puzzle.idle = graph.all();
  return puzzle;
}

void mutate(SmallPuzzle& puzzle, const Spec& spec, Rng& rng) {
  // The end of a longest way is at least as good a start.
  if (rng.one_in(2)) std::swap(puzzle.start, puzzle.goal);
  SmallGraph& graph = puzzle.graph;
  const Vertex vertex = puzzle.idle != 0 && rng.one_in(4) ? random_member(puzzle.idle, rng)
                                                          : rng.below(graph.vertices);
  const std::uint32_t percent = rng.below(100);
  if (percent < 3) {
    sprout(puzzle, vertex, must_be_sparse(spec) || rng.one_in(4), rng);
  } else if (percent < 5) {
    twin(graph, vertex, rng);
  } else if (percent < 7 && spec.colours > 1) {
    recolour(puzzle.start, spec.colours, rng);
  } else if (percent < 9) {
    shift_token(puzzle.start, vertex, rng);
  } else if (percent < 40) {
    swing_edge(graph, vertex, rng);
  } else {
    flip_at(graph, vertex, rng);
    if (percent < 55) flip_at(graph, rng.below(graph.vertices), rng);
  }
}

bool remove_idle_edges(SmallPuzzle& puzzle, const Spec& spec, Evaluator& evaluator) {
  SmallGraph& graph = puzzle.graph;
  const Evaluator::Bounds bounds{puzzle.moves, kMostTidyStates, &puzzle.goal};

  // An edge whose loss leaves a vertex idle goes last: by then it may have become needed.
  bool sparing = true;
  while (true) {
    bool removed = false;
    bool spared = false;
    for (const auto& [a, b] : graph.edges()) {
      graph.flip(a, b);
      if (!spec.connected || is_connected(graph.rows())) {
        const Evaluator::Reach reach = evaluator.walk(graph.rows(), puzzle.start, bounds);
        if (reach.overflowed) {
          graph.flip(a, b);
          return false;
        }
        if (reach.at_goal && reach.moves == puzzle.moves) {
          const Mask idle = graph.all() & ~reach.needed;
          if (!sparing || size_of(idle) <= size_of(puzzle.idle)) {
            puzzle.idle = idle;
            removed = true;
            continue;
          }
          spared = true;
        }
      }
      graph.flip(a, b);
    }
    if (!removed && !spared) return true;
    sparing = sparing && removed;
  }
}

// The puzzle becomes a graph with four kinds of vertex: those of the board, one for each colour,
// one for each end, and one for each colour at each end, which is joined to its tokens.
std::vector<Edge> canonical_form(const SmallPuzzle& puzzle, std::uint32_t colours) {
  const Vertex first_colour = puzzle.graph.vertices;
  const Vertex first_end = first_colour + colours;
  const Vertex first_group = first_end + 2;
  std::vector<Edge> edges = puzzle.graph.edges();
  for (const Vertex end : {0, 1}) {
    const Vertex groups = first_group + end * colours;
    for (Vertex colour = 0; colour < colours; ++colour) {
      edges.emplace_back(first_colour + colour, groups + colour);
      edges.emplace_back(first_end + end, groups + colour);
    }
    const Placement& tokens = end == 0 ? puzzle.start : puzzle.goal;
    for (Mask rest = tokens.occupied(); rest != 0; rest &= rest - 1) {
      edges.emplace_back(lowest(rest), groups + tokens.colour(lowest(rest)) - 1);
    }
  }
  const std::array kinds = {puzzle.graph.vertices, colours, 2U, 2 * colours};
  return canonical_edges(kinds, edges);
}

}  // namespace geodesic::boards

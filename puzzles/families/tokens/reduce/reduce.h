#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/graph/groups.h"

// What can never happen from a position. Both analyses suppose that a token which may once leave a
// place is out of the way from then on, so they err only towards saying that a move is possible.

namespace geodesic {

// The tokens that can never slide: each vertex beside one of them is beside another of them too, so
// none can be the first to go.
std::vector<Vertex> frozen_tokens(const Graph& graph, const std::vector<Colour>& position);

// Marks vertices that never hold a token, given token_cliques(). A vertex is out of reach while it
// is joined to all the vertices that the token of some other clique can reach.
std::vector<bool> out_of_reach(const Graph& graph, const std::vector<Colour>& position,
                               const std::vector<std::vector<Vertex>>& cliques);

// The puzzle on each group of vertices, with only the colours that are in it. All names are kept.
std::vector<Tokens> split(const Tokens& tokens, const Groups& groups, const Runtime& runtime);

// The puzzle on the vertices that are not marked, of which there may be none.
Tokens without(const Tokens& tokens, const std::vector<bool>& removed, const Runtime& runtime);

// The same puzzle from the goal to the start. Every move can be undone, so it has the same answer.
Tokens reversed(Tokens tokens);

// A puzzle cut down to induced subgraphs whose shortest solutions, one after another, make a
// shortest solution of the whole.
struct ReducedTokens {
  std::optional<std::string> proof;  // that there is no solution; there are then no parts
  std::vector<Tokens> parts;         // the smallest first

  // The vertices that are in no part, by reason.
  std::size_t twins = 0;
  std::size_t frozen = 0;
  std::size_t unreachable = 0;
  std::size_t settled = 0;  // in a component that is already as the goal has it

  bool changes_anything() const {
    return parts.size() != 1 || twins + frozen + unreachable + settled != 0;
  }

  // A line for people.
  std::string summary() const;
};

// Takes about linear time. Throws LimitReached if the runtime stops it.
ReducedTokens reduce(const Tokens& tokens, Runtime& runtime);

}  // namespace geodesic

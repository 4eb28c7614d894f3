#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"
#include "puzzles/families/tokens/model/domain.h"
#include "puzzles/families/tokens/model/tokens.h"

namespace geodesic {

// For Problem::seek_proof. It tries each argument in turn, and gives up within some seconds'
// effort.
std::optional<std::string> seek_proof(const Tokens& tokens, Runtime& runtime);

// Follows only the numbers of tokens on four classes of vertices: in the start or not, and in the
// goal or not. A move takes one token from a class to a class, and numbers that no independent set
// can have are ruled out. If the rest do not lead to the goal's, there is no solution, under either
// rule and with any colours.
std::optional<std::string> try_counting(const Tokens& tokens, Runtime& runtime);

struct Crossing {
  std::optional<std::string> proof;
  bool is_promising = false;  // it ran out of effort, and more may give a proof

  // Of a proof, if they are few enough.
  std::vector<Vertex> home = {};
  std::vector<std::vector<Vertex>> sets = {};
};

// Takes an independent set that holds most of the start, the home side, and follows only the set X
// of tokens that have crossed to other vertices. The rest need room at home, away from X: of k
// tokens, k - |X| <= |home| - |home ∩ N(X)|. A move adds a vertex to X, removes one, or does both.
// If no such sets lead to the goal's, there is no solution, under either rule and with any colours.
Crossing try_crossing(const Tokens& tokens, std::uint64_t most_effort, Runtime& runtime,
                      std::size_t most_sets_kept = 0);

// A vertex is unusable if a token on it leaves no room for all the others. No state has a token
// there, so the puzzle is the same without it, and the reductions may then find a proof.
std::optional<std::string> try_unusable_vertices(const Tokens& tokens, Runtime& runtime,
                                                 std::vector<Vertex>* found_in_order = nullptr);

// For pebbles that all differ, with one hole, on a bipartite graph. Each move swaps the hole with a
// pebble and takes it to the other side, so the parity of the arrangement follows the hole's side.
std::optional<std::string> disprove_by_parity(
    const Tokens& tokens, std::array<std::vector<Vertex>, 2>* sides_found = nullptr);

// For coins on a lattice, where a search may never run out of states: a proof that the goal is too
// loose for any two moves to end in it, and that fewer do not reach it.
std::optional<std::string> disprove_by_last_moves(const TokensDomain& domain,
                                                  const Problem& problem);

}  // namespace geodesic

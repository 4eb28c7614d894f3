#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/tokens/tokens.h"

namespace geodesic {

class Lattice;

// What an edge does. An ordinary one blocks, and carries any token either way.
struct EdgeKind {
  bool blocks = true;
  bool carries = true;
  std::optional<Vertex> only_from = std::nullopt;
  std::vector<Colour> only_colours = {};  // in increasing order; none means all
};

// A token puzzle with any of the rules that combine. It is a type apart from Tokens, so that the
// reductions, proofs and heuristics that hold only for the plain rules can never be given one.
struct Variant {
  enum class Rule { slide, jump, add_remove };

  // A goal state has the tokens of `goal` in place, and no others unless the goal is partial.
  struct Goal {
    std::vector<Colour> colours;  // on each vertex
    bool partial = false;
    bool anywhere = false;  // on a lattice: any translate will do
  };

  Rule rule = Rule::slide;
  bool blocking = true;         // whether edges keep tokens apart
  std::uint32_t touching = 0;   // a token lands joined to at least so many others; not if blocking
  std::uint32_t threshold = 0;  // removal leaves at least so many

  std::shared_ptr<const Graph> graph;  // with the edges of every kind
  std::map<Edge, EdgeKind> kinds;      // of those that are not ordinary, by their ends in order

  // If the graph is one. A slide is then of any length, but cannot pass between two tokens.
  std::shared_ptr<const Lattice> lattice = nullptr;

  std::vector<std::string> colours = {""};  // as in Tokens
  std::vector<Colour> start;
  Goal goal;

  std::shared_ptr<const Drawing> drawing = nullptr;

  bool coloured() const { return !colours.front().empty(); }
  const EdgeKind& kind_of(Vertex a, Vertex b) const;

  // The edges that keep tokens apart.
  std::shared_ptr<const Graph> blocking_graph() const;

  // How many tokens of each colour the start has beyond those of the goal, indexed by colour.
  std::vector<std::int64_t> spare_tokens() const;
  bool has_one_goal() const;

  // The same puzzle, if it uses only the plain rules.
  std::optional<Tokens> plain() const;
};

}  // namespace geodesic

#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/graph/graph.h"
#include "puzzles/model/puzzle.h"
#include "puzzles/scene/point.h"

namespace geodesic {

class Lattice;

using Colour = std::uint32_t;

// How a config wants its board drawn.
struct Drawing {
  std::vector<Point> positions;          // for every vertex, all different; or none
  std::map<Vertex, std::string> labels;  // in place of names
};

// What an edge does. An ordinary one blocks, and carries any token either way.
struct EdgeKind {
  bool blocks = true;
  bool carries = true;
  std::optional<Vertex> only_from = std::nullopt;
  std::vector<Colour> only_colours = {};  // in increasing order; none means all

  bool leads_from(Vertex vertex) const { return carries && only_from.value_or(vertex) == vertex; }
  bool admits(Colour colour) const {
    return only_colours.empty() || std::ranges::binary_search(only_colours, colour);
  }
};

// Tokens on a graph, under rules that combine. Under the plain ones they slide or jump, and no two
// stand on one vertex or on joined vertices. Only those have reductions and proofs.
struct Tokens {
  static constexpr Colour kEmpty = 0;

  enum class Movement { slide, jump, add_remove };

  std::shared_ptr<const Graph> graph;  // with at least one vertex, and the edges of every kind
  Movement rule = Movement::slide;

  // Colour c is named colours[c - 1]. Plain tokens have one colour, whose name is empty.
  std::vector<std::string> colours = {""};

  // The colour on each vertex.
  std::vector<Colour> start;
  std::vector<Colour> goal;

  std::shared_ptr<const Drawing> drawing = nullptr;

  bool partial = false;         // a goal state may have further tokens
  bool anywhere = false;        // on a lattice: any translate of the goal will do
  bool blocking = true;         // whether edges keep tokens apart
  std::uint32_t touching = 0;   // a token lands joined to at least so many others; not if blocking
  std::uint32_t threshold = 0;  // removal leaves at least so many
  std::map<Edge, EdgeKind> kinds =
      {};  // of the edges that are not ordinary, by their ends in order

  // If the graph is one. A slide is then of any length, but cannot pass between two tokens.
  std::shared_ptr<const Lattice> lattice = nullptr;

  bool coloured() const { return !colours.front().empty(); }
  const EdgeKind& kind_of(Vertex a, Vertex b) const;

  // The edges that keep tokens apart.
  std::shared_ptr<const Graph> blocking_graph() const;

  // How many tokens of each colour the start has beyond those of the goal, indexed by colour.
  std::vector<std::int64_t> spare_tokens() const;
  bool has_one_goal() const;

  bool is_plain() const {
    return rule != Movement::add_remove && blocking && kinds.empty() && has_one_goal();
  }
};

// In increasing order.
std::vector<Vertex> occupied_vertices(const std::vector<Colour>& position);

std::unique_ptr<Referee> make_referee(const Tokens& tokens);

}  // namespace geodesic

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "puzzles/graph/graph.h"

namespace geodesic {

struct Drawing;

using Colour = std::uint32_t;

// Tokens on a graph, never two on one vertex or on joined vertices.
struct Tokens {
  static constexpr Colour kEmpty = 0;

  // A token slides along one edge, or jumps to any vertex.
  enum class Rule { slide, jump };

  std::shared_ptr<const Graph> graph;  // with at least one vertex
  Rule rule = Rule::slide;

  // Colour c is named colours[c - 1]. Plain tokens have one colour, whose name is empty.
  std::vector<std::string> colours = {""};

  // The colour on each vertex. Both have as many tokens of each colour.
  std::vector<Colour> start;
  std::vector<Colour> goal;

  std::shared_ptr<const Drawing> drawing = nullptr;  // of this graph, as its config asks

  bool coloured() const { return !colours.front().empty(); }
};

}  // namespace geodesic

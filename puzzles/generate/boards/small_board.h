#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "puzzles/generate/spec/spec.h"

// Boards whose sets of vertices are single words, so that millions can be scored in a second.

namespace geodesic::boards {

using Mask = std::uint64_t;  // a set of vertices

inline constexpr Vertex kMostVertices = 64;

constexpr Mask bit(Vertex vertex) { return Mask{1} << vertex; }
constexpr Mask first_vertices(Vertex count) { return count == 0 ? 0 : ~Mask{0} >> (64 - count); }
constexpr Vertex lowest(Mask set) { return std::countr_zero(set); }
constexpr std::uint32_t size_of(Mask set) { return std::popcount(set); }

// The neighbours of each vertex.
using Rows = std::span<const Mask>;

struct SmallGraph {
  Vertex vertices = 0;
  std::array<Mask, kMostVertices> neighbours = {};

  static SmallGraph of(Rows rows);

  Rows rows() const { return {neighbours.data(), vertices}; }
  Mask all() const { return first_vertices(vertices); }
  std::vector<Edge> edges() const;

  void flip(Vertex a, Vertex b) {
    neighbours[a] ^= bit(b);
    neighbours[b] ^= bit(a);
  }
  void set_neighbours(Vertex vertex, Mask set) {
    for (Mask rest = neighbours[vertex] ^ set; rest != 0; rest &= rest - 1) {
      flip(vertex, lowest(rest));
    }
  }
};

// Where the tokens stand. Plane 0 is their vertices, and the others spell each one's colour, less
// one, in binary.
struct Placement {
  static constexpr std::size_t kPlanes = 7;
  std::array<Mask, kPlanes> planes = {};

  Mask occupied() const { return planes[0]; }
  Colour colour(Vertex vertex) const;
  void put(Vertex vertex, Colour colour);

  bool operator==(const Placement&) const = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const Placement& placement) {
    return Hash::combine_contiguous(std::move(hash), placement.planes.data(), kPlanes);
  }
};

// The same, with the colours numbered in the order of their first vertices.
Placement with_colours_in_order(const Placement& placement);

struct SmallPuzzle {
  SmallGraph graph;
  Placement start;
  Placement goal;
  std::uint32_t moves = 0;  // the optimum
  Mask idle = 0;            // vertices, as anneal.h defines it
};

bool is_independent(Rows rows, Mask set);
bool is_connected(Rows rows);
bool is_planar(Rows rows);
bool keeps_degree(Rows rows, const Spec& spec);

// The most moves worth searching for: those of the spec, if it has any.
std::uint32_t most_moves(const Spec& spec);

Generated to_generated(const SmallPuzzle& puzzle, const Spec& spec, Vertex first_name,
                       std::uint64_t steps);

}  // namespace geodesic::boards

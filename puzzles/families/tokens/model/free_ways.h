#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "puzzles/graph/graph.h"

namespace geodesic {

// Where coins can slide to on a convex part of a lattice. A coin steps from cell to cell, but not
// between two coins that are both beside both cells, and it may go round the outside.
//
// The empty cells fall into regions. To lift a coin opens no way but those through its own cell, so
// one survey serves all the coins.
class FreeWays {
 public:
  using Taken = std::span<const std::uint8_t>;

  // Cells with fewer than `full_degree` neighbours are on the rim.
  FreeWays(const Graph& graph, std::size_t full_degree)
      : graph_(graph), full_degree_(full_degree), regions_(graph.vertices()) {}

  // `joined` counts the coins beside each cell.
  void survey(Taken taken, std::span<const std::uint32_t> joined);

  // Turns to the coin on `from`.
  void leave(Vertex from, Taken taken);
  bool leads_to(Vertex to) const;

 private:
  static constexpr std::uint32_t kNoRegion = 0;
  static constexpr std::uint32_t kOutside = 1;

  bool on_rim(Vertex cell) const { return graph_.neighbours(cell).size() < full_degree_; }
  bool is_too_narrow(Vertex from, Vertex to, Taken taken) const;

  const Graph& graph_;
  std::size_t full_degree_;
  std::vector<std::uint32_t> regions_;  // by cell
  std::vector<std::uint32_t> entered_;  // the regions that the coin can enter
  std::vector<Vertex> pending_;
};

}  // namespace geodesic

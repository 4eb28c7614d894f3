#pragma once

#include <compare>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

// The plain tower. Its variants are in puzzles/towers. It keeps a domain and patterns of its own
// because here a variable is just a peg, which is faster and allows far more disks.

namespace geodesic {

using Peg = std::uint32_t;

// A Tower of Hanoi: the top disk of a peg moves along an arc, to an empty peg or a larger disk.
struct Hanoi {
  static constexpr Peg kFewestPegs = 3;
  static constexpr Peg kMostPegs = 16;
  static constexpr std::uint32_t kMostDisks = 100'000;

  struct Arc {
    Peg from, to;
    auto operator<=>(const Arc&) const = default;
  };

  std::vector<std::string> pegs;
  std::set<Arc> arcs;  // none from a peg to itself

  // The peg of each disk, smallest first.
  std::vector<Peg> start;
  std::vector<Peg> goal;

  std::uint32_t disks() const { return start.size(); }
  bool has_every_arc() const { return arcs.size() == pegs.size() * (pegs.size() - 1); }
};

}  // namespace geodesic

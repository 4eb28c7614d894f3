#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

// The referee plays on plain stacks. Searches use a HanoiDomain, which holds one number for each
// size (arrangements.h); its rules, ranking, patterns and symmetry are all over those numbers. In a
// plain tower that number is just a peg, which allows a faster kernel and far more disks.

namespace geodesic {

using Peg = std::uint32_t;

// A Tower of Hanoi, as rules that combine. A move takes the top disk of a peg along
// an arc, turns it to its next face, and puts it on a stack that it fits. A position is legal if
// every disk fits what is beneath it.
struct Hanoi {
  static constexpr Peg kFewestPegs = 3;
  static constexpr Peg kMostPegs = 16;
  static constexpr std::uint32_t kMostPlainSizes = 100'000;
  static constexpr std::uint32_t kMostSizes = 200;
  static constexpr std::uint32_t kMostOfASize = 16;
  static constexpr std::uint32_t kMostFaces = 8;
  static constexpr std::size_t kMostGoals = 4096;
  static constexpr std::uint32_t kUnlimited = 1'000'000;

  struct Arc {
    Peg from, to;
    auto operator<=>(const Arc&) const = default;
  };
  struct Disk {
    std::uint32_t size, colour, face;  // each from 0
    auto operator<=>(const Disk&) const = default;
  };
  using Stack = std::vector<Disk>;    // bottom first
  using Stacks = std::vector<Stack>;  // by peg

  // What one peg takes.
  struct Limits {
    std::uint32_t capacity = kUnlimited;
    std::uint32_t colours = ~0U, faces = ~0U;  // a bit for each
    auto operator<=>(const Limits&) const = default;
  };

  std::vector<std::string> pegs;
  std::set<Arc> arcs;          // none from a peg to itself
  std::vector<Limits> limits;  // by peg

  std::uint32_t sizes = 1;
  std::uint32_t copies = 1;  // of each size and colour

  // One empty name, where the puzzle has none. All the disks of a stack show the same face.
  std::vector<std::string> colours{""};
  std::vector<std::string> faces{""};

  // A disk's size exceeds that of each disk beneath it by less than this: 0 asks for strictly
  // larger disks, 1 is the usual rule, and more is a bottleneck.
  std::uint32_t tolerance = 1;

  // If not 0, a disk cannot lie directly on one whose size is the same modulo this.
  std::uint32_t rainbow = 0;

  Stacks start;
  std::vector<Stacks> goals;  // they differ only in faces; or they are a plain tower on each peg

  std::uint32_t disks_of_a_size() const { return copies * colours.size(); }
  std::uint32_t disks() const { return sizes * disks_of_a_size(); }
  bool has_colours() const { return colours.size() > 1; }
  bool has_faces() const { return faces.size() > 1; }
  bool stacks_are_sorted() const { return tolerance <= 1; }
  bool can_fill(Peg peg) const { return limits[peg].capacity < disks(); }

  bool has_every_arc() const { return arcs.size() == pegs.size() * (pegs.size() - 1); }

  // Whether the only rule is that a disk moves along an arc, to an empty peg or a larger disk.
  bool is_plain() const {
    return disks_of_a_size() == 1 && !has_faces() && stacks_are_sorted() && rainbow == 0 &&
           std::ranges::min(limits).capacity >= disks();
  }
  bool clash_in_rainbow(std::uint32_t size, std::uint32_t other) const {
    return rainbow != 0 && size % rainbow == other % rainbow;
  }
};

}  // namespace geodesic

#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <vector>

#include "puzzles/families/hanoi/config.h"
#include "puzzles/families/hanoi/hanoi.h"

namespace geodesic {

// Numbers the ways in which the disks of one size can lie. Each disk has a lift: how many smaller
// disks are beneath it, which is 0 where stacks are sorted. The arrangements of all the sizes then
// fix a position, and a move changes only that of the size that moves.
class Arrangements {
 public:
  static constexpr std::uint32_t kMost = 1 << 16;
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Disk {
    std::uint32_t colour, face, lift;
    auto operator<=>(const Disk&) const = default;
  };
  using Pile = std::vector<Disk>;  // the disks of one size on one peg, bottom first
  using Piles = std::vector<Pile>;

  // What a move needs to know of a pile.
  struct Summary {
    std::uint16_t height = 0;
    std::uint16_t face = 0, lift = 0;  // of its top disk
    std::uint32_t rest = kNone;        // numbers the arrangement without that disk
  };

  // Whether there are at most kMost. The constructor needs that.
  static bool are_few(const Hanoi& hanoi);

  explicit Arrangements(const Hanoi& hanoi);

  std::uint32_t count() const { return piles_.size(); }
  std::uint32_t most_lift() const { return lifts_ - 1; }

  const Piles& piles(std::uint32_t number) const { return piles_[number]; }
  std::uint32_t number_of(const Piles& piles) const { return numbers_.at(piles); }

  // By peg.
  const Summary* summaries(std::uint32_t number) const { return &summaries_[number * pegs_]; }

  // The arrangement once the disk that `rest` lacks is on a peg; kNone if the peg or the disks of
  // that size refuse it.
  std::uint32_t landed(std::uint32_t rest, Peg peg, std::uint32_t face, std::uint32_t lift) const {
    return landed_[landing(rest, peg, face, lift)];
  }

 private:
  std::size_t landing(std::size_t rest, Peg peg, std::uint32_t face, std::uint32_t lift) const {
    return ((rest * pegs_ + peg) * faces_ + face) * lifts_ + lift;
  }

  std::uint32_t pegs_, faces_, lifts_;
  std::vector<Piles> piles_;
  std::map<Piles, std::uint32_t> numbers_;
  std::vector<Summary> summaries_;
  std::vector<std::uint32_t> landed_;
};

}  // namespace geodesic

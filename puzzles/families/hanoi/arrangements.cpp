#include "puzzles/families/hanoi/arrangements.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace geodesic {
namespace {

using Piles = Arrangements::Piles;

std::uint32_t most_lift_in(const Hanoi& hanoi) {
  if (hanoi.stacks_are_sorted()) return 0;
  const std::uint32_t smaller_sizes = std::min(hanoi.tolerance, hanoi.sizes) - 1;
  return std::min(smaller_sizes * hanoi.disks_of_a_size(),
                  std::ranges::max(hanoi.limits).capacity - 1);
}

// Fills the pegs in order, each from the bottom, so that it meets every arrangement once.
class Lister {
 public:
  explicit Lister(const Hanoi& hanoi)
      : hanoi_(hanoi),
        most_lift_(most_lift_in(hanoi)),
        piles_(hanoi.pegs.size()),
        unplaced_(hanoi.colours.size(), hanoi.copies) {}

  std::optional<std::vector<Piles>> list() && {
    if (!fill_from(0, hanoi_.disks_of_a_size())) return std::nullopt;
    return std::move(found_);
  }

 private:
  // Pegs that refuse disks make blind alleys, which count too.
  static constexpr std::size_t kMostSteps = 256 * Arrangements::kMost;

  bool fits(Arrangements::Disk disk, Peg peg) const {
    const Hanoi::Limits& limits = hanoi_.limits[peg];
    const Arrangements::Pile& pile = piles_[peg];
    if ((limits.colours >> disk.colour & limits.faces >> disk.face & 1) == 0) return false;
    if (pile.size() + disk.lift >= limits.capacity) return false;
    if (pile.empty()) return true;
    if (hanoi_.tolerance == 0) return false;
    // Only where stacks are unsorted can another disk keep two of one rainbow colour apart.
    if (hanoi_.rainbow != 0 && hanoi_.stacks_are_sorted()) return false;
    return disk.face == pile.back().face && disk.lift >= pile.back().lift;
  }

  // False once there are too many.
  bool fill_from(Peg peg, std::uint32_t left) {
    if (left == 0) found_.push_back(piles_);
    if (found_.size() > Arrangements::kMost || ++steps_ > kMostSteps) return false;
    if (left == 0 || peg == piles_.size()) return true;
    for (std::uint32_t colour = 0; colour < unplaced_.size(); ++colour) {
      if (unplaced_[colour] == 0) continue;
      for (std::uint32_t face = 0; face < hanoi_.faces.size(); ++face) {
        for (std::uint32_t lift = 0; lift <= most_lift_; ++lift) {
          if (!fits({colour, face, lift}, peg)) continue;
          piles_[peg].push_back({colour, face, lift});
          --unplaced_[colour];
          if (!fill_from(peg, left - 1)) return false;
          ++unplaced_[colour];
          piles_[peg].pop_back();
        }
      }
    }
    return fill_from(peg + 1, left);
  }

  const Hanoi& hanoi_;
  std::uint32_t most_lift_;
  Piles piles_;
  std::vector<std::uint32_t> unplaced_;  // by colour
  std::vector<Piles> found_;
  std::size_t steps_ = 0;
};

}  // namespace

bool Arrangements::are_few(const Hanoi& hanoi) { return Lister(hanoi).list().has_value(); }

Arrangements::Arrangements(const Hanoi& hanoi)
    : pegs_(hanoi.pegs.size()),
      faces_(hanoi.faces.size()),
      lifts_(most_lift_in(hanoi) + 1),
      piles_(Lister(hanoi).list().value()),
      summaries_(piles_.size() * pegs_) {
  std::map<Piles, std::uint32_t> rests;
  for (std::uint32_t number = 0; number < count(); ++number) {
    numbers_.emplace(piles_[number], number);
    for (Peg peg = 0; peg < pegs_; ++peg) {
      const Pile& pile = piles_[number][peg];
      if (pile.empty()) continue;
      Piles without = piles_[number];
      without[peg].pop_back();
      Summary& summary = summaries_[number * pegs_ + peg];
      summary.height = pile.size();
      summary.face = pile.back().face;
      summary.lift = pile.back().lift;
      summary.rest = rests.try_emplace(std::move(without), rests.size()).first->second;
      landed_.resize(landing(rests.size(), 0, 0, 0), kNone);
      landed_[landing(summary.rest, peg, summary.face, summary.lift)] = number;
    }
  }
}

}  // namespace geodesic

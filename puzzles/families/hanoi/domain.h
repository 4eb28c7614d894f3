#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "engine/model/domain.h"
#include "puzzles/families/hanoi/arrangements.h"
#include "puzzles/families/hanoi/hanoi.h"
#include "puzzles/families/hanoi/plain_kernel.h"

namespace geodesic {

// Variable s is the arrangement of the disks of size s. Only legal positions are states, so a move
// backward is a move against an arc that turns its disk the other way.
class HanoiDomain final : public Domain {
 public:
  explicit HanoiDomain(Hanoi hanoi);

  const Layout& layout() const override { return layout_; }
  void expand(StateBatch states, Direction direction, Children& children) const override;
  bool reversible() const override;
  double state_bound() const override;

  const Hanoi& hanoi() const { return hanoi_; }
  const Arrangements& arrangements() const { return arrangements_; }

  State pack(const Hanoi::Stacks& stacks) const;
  Hanoi::Stacks unpack(StateView state) const;

  // Adds a size to stacks that hold all the smaller ones. False if a lift is too high for them.
  bool insert(Hanoi::Stacks& stacks, std::uint32_t size, std::uint32_t arrangement) const;

  // Calls visit(size, its new arrangement) for each move. arrangement_of(size) gives the state.
  template <class Get, class Visit>
  void for_each_move(Get arrangement_of, Direction direction, Visit visit) const;

 private:
  // One peg's stack. The rest means nothing if the height is 0.
  struct Outline {
    std::uint32_t height, smallest, top_size;
    const Arrangements::Summary* top;
  };
  using Outlines = std::array<Outline, Hanoi::kMostPegs>;

  template <class Get>
  void find_outlines(Get arrangement_of, Outlines& outlines) const;

  Hanoi hanoi_;
  Arrangements arrangements_;
  Layout layout_;
  Peg pegs_;
  std::vector<Hanoi::Arc> forward_, backward_;
  std::optional<PlainHanoiKernel> plain_;
  bool tops_suffice_;  // no rule looks beneath the top of a stack
};

template <class Get>
void HanoiDomain::find_outlines(Get arrangement_of, Outlines& outlines) const {
  std::fill_n(outlines.begin(), pegs_, Outline{});
  Peg empty = pegs_;
  for (std::uint32_t size = 0; size < hanoi_.sizes && (!tops_suffice_ || empty != 0); ++size) {
    const Arrangements::Summary* piles = arrangements_.summaries(arrangement_of(size));
    for (Peg peg = 0; peg < pegs_; ++peg) {
      if (piles[peg].height == 0) continue;
      Outline& outline = outlines[peg];
      if (outline.height == 0) {
        outline.smallest = size;
        --empty;
      }
      if (piles[peg].lift == outline.height) {
        outline.top_size = size;
        outline.top = &piles[peg];
      }
      outline.height += piles[peg].height;
    }
  }
}

template <class Get, class Visit>
void HanoiDomain::for_each_move(Get arrangement_of, Direction direction, Visit visit) const {
  Outlines outlines;
  find_outlines(arrangement_of, outlines);
  const bool forward = direction == Direction::forward;
  const std::uint32_t faces = hanoi_.faces.size();
  for (const auto& [from, to] : forward ? forward_ : backward_) {
    const Outline& source = outlines[from];
    const Outline& target = outlines[to];
    if (source.height == 0) continue;
    const std::uint32_t size = source.top_size;
    std::uint32_t face = source.top->face + (forward ? 1 : faces - 1);
    if (face >= faces) face -= faces;
    std::uint32_t lift = 0;
    if (target.height != 0) {
      if (size >= target.smallest + hanoi_.tolerance || face != target.top->face ||
          target.height >= hanoi_.limits[to].capacity ||
          hanoi_.clash_in_rainbow(size, target.top_size)) {
        continue;
      }
      for (std::uint32_t smaller = target.smallest; smaller < size; ++smaller) {
        lift += arrangements_.summaries(arrangement_of(smaller))[to].height;
      }
    }
    const std::uint32_t after = arrangements_.landed(source.top->rest, to, face, lift);
    if (after != Arrangements::kNone) visit(size, after);
  }
}

}  // namespace geodesic

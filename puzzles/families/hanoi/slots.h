#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/model/rule.h"
#include "puzzles/families/hanoi/domain.h"

namespace geodesic {

// The puzzle as a scene needs it, with one piece to a variable. The variable for a peg and a level
// holds the kind of disk there plus one, or 0. A kind is a size, a colour and a face.
class Slots final : public Domain {
 public:
  explicit Slots(std::shared_ptr<const HanoiDomain> domain);

  const Layout& layout() const override { return layout_; }
  void expand(StateBatch states, Direction direction, Children& children) const override;
  bool reversible() const override { return domain_->reversible(); }
  double state_bound() const override { return domain_->state_bound(); }

  std::uint32_t height() const { return height_; }
  std::uint32_t kinds() const { return hanoi_.sizes * colours() * faces(); }
  Hanoi::Disk disk_of(std::uint32_t kind) const;

  State pack(const Hanoi::Stacks& stacks) const;

  // For the page, which only moves forward from legal positions.
  std::vector<Rule> rules() const;

 private:
  std::uint32_t colours() const { return hanoi_.colours.size(); }
  std::uint32_t faces() const { return hanoi_.faces.size(); }
  std::uint32_t capacity(Peg peg) const { return std::min(height_, hanoi_.limits[peg].capacity); }

  // Pieces pile up from the last variable.
  std::uint32_t slot(Peg peg, std::uint32_t level) const { return (peg + 1) * height_ - 1 - level; }
  std::uint32_t value_of(Hanoi::Disk disk) const;

  Hanoi::Stacks unpack(StateView state) const;
  std::vector<Rule::Test> tests_beneath(Hanoi::Disk disk, Peg peg, std::uint32_t lands) const;

  std::shared_ptr<const HanoiDomain> domain_;
  const Hanoi& hanoi_;
  std::uint32_t height_;
  Layout layout_;
};

}  // namespace geodesic

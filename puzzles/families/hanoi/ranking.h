#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/model/ranking.h"
#include "puzzles/families/hanoi/domain.h"

namespace geodesic {

// A rank has each size's arrangement as a digit, the smallest size's lowest. Combinations that are
// not positions have ranks too, but no move leads to them.
class HanoiRanking final : public Ranking {
 public:
  static constexpr std::uint32_t kMostSizes = 40;
  static constexpr double kMostRanks = 0x1p40;

  explicit HanoiRanking(std::shared_ptr<const HanoiDomain> domain);

  Rank size() const override { return weights_.back(); }
  std::size_t most_neighbours() const override { return domain_->hanoi().arcs.size(); }
  Rank* expand(std::span<const Rank> ranks, Direction direction, Rank* out) const override;

  Rank rank(StateView state) const override { return rank_within(domain_->layout(), state, 0); }
  State unrank(Rank rank) const override;

  // For a state of a puzzle with more sizes, of which this one has those from `first` on.
  Rank rank_within(const Layout& layout, StateView state, std::uint32_t first) const;

 private:
  using Digits = std::array<std::uint32_t, kMostSizes>;

  Digits digits_of(Rank rank) const;

  std::shared_ptr<const HanoiDomain> domain_;
  std::uint32_t sizes_, base_;
  std::vector<Rank> weights_{1};
};

}  // namespace geodesic

#include "puzzles/families/hanoi/ranking.h"

#include <utility>

#include "engine/breadth_first/dense/geometry.h"
#include "engine/model/outcome.h"

namespace geodesic {

HanoiRanking::HanoiRanking(std::shared_ptr<const HanoiDomain> domain)
    : domain_(std::move(domain)),
      sizes_(domain_->hanoi().sizes),
      base_(domain_->arrangements().count()) {
  while (weights_.size() <= sizes_) weights_.push_back(weights_.back() * base_);
}

Rank* HanoiRanking::expand(std::span<const Rank> ranks, Direction direction, Rank* out) const {
  for (const Rank rank : ranks) {
    const Digits digits = digits_of(rank);
    domain_->for_each_move([&](std::uint32_t size) { return digits[size]; }, direction,
                           [&](std::uint32_t size, Rank after) {
                             *out++ = rank + (after - digits[size]) * weights_[size];
                           });
  }
  return out;
}

State HanoiRanking::unrank(Rank rank) const { return domain_->layout().pack(digits_of(rank)); }

Rank HanoiRanking::rank_within(const Layout& layout, StateView state, std::uint32_t first) const {
  Rank rank = 0;
  for (std::uint32_t size = 0; size < sizes_; ++size) {
    rank += layout.get(state, first + size) * weights_[size];
  }
  return rank;
}

HanoiRanking::Digits HanoiRanking::digits_of(Rank rank) const {
  Digits digits{};
  for (std::uint32_t size = 0; size < sizes_; ++size, rank /= base_) digits[size] = rank % base_;
  return digits;
}

}  // namespace geodesic

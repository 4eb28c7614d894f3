#include <absl/container/inlined_vector.h>

#include <algorithm>

#include "puzzles/families/blocks/domain.h"

namespace geodesic {
namespace {

// A move takes one piece, so the kinds add up. If all pieces of a kind are wanted, each must reach
// some place of the goal. Otherwise each place needs some piece, and the farthest counts.
class BlockDistance final : public Heuristic {
 public:
  explicit BlockDistance(SharedBlocks domain)
      : domain_(std::move(domain)), wanted_(domain_->kinds().size()) {
    for (const auto& [at, name] : domain_->blocks().goal) {
      if (name.empty()) continue;
      const std::size_t kind = domain_->kind_named(name);
      wanted_[kind].push_back(distances_to(domain_->placement_at(kind, at)));
    }
  }

  Estimate estimate(StateView state) const override {
    absl::InlinedVector<std::pair<std::uint32_t, std::uint32_t>, 32> pieces;  // kinds, placements
    domain_->for_each_piece(state, [&](std::uint32_t placement) {
      const std::uint32_t kind = domain_->placements()[placement].kind;
      if (!wanted_[kind].empty()) pieces.emplace_back(kind, placement);
    });
    std::ranges::sort(pieces);
    Estimate sum = 0;
    for (std::span rest(pieces.begin(), pieces.end()); !rest.empty();) {
      const std::vector<Distances>& goals = wanted_[rest.front().first];
      const std::span alike = rest.first(domain_->kinds()[rest.front().first].pieces.size());
      rest = rest.subspan(alike.size());
      Estimate moves = 0;
      if (goals.size() == alike.size()) {
        for (const auto& piece : alike) moves += nearest({&piece, 1}, goals);
      } else {
        for (const Distances& goal : goals) moves = std::max(moves, nearest(alike, {&goal, 1}));
      }
      sum += moves;
    }
    return sum >= kFar ? kDeadEnd : sum;
  }

 private:
  using Distances = std::vector<Estimate>;  // by placement
  static constexpr Estimate kFar = 1 << 20;

  static Estimate nearest(std::span<const std::pair<std::uint32_t, std::uint32_t>> pieces,
                          std::span<const Distances> goals) {
    Estimate least = kFar;
    for (const auto& [kind, placement] : pieces) {
      for (const Distances& goal : goals) least = std::min(least, goal[placement]);
    }
    return least;
  }

  Distances distances_to(std::uint32_t goal) const {
    const std::vector<BlocksDomain::Placement>& all = domain_->placements();
    const Blocks::Metric metric = domain_->blocks().metric;
    Distances distances(all.size(), kFar);
    distances[goal] = 0;
    std::vector<std::uint32_t> queue{goal};
    for (std::size_t head = 0; head < queue.size(); ++head) {
      for (std::size_t heading = 0; heading < Blocks::kHeadings.size(); ++heading) {
        for (std::uint32_t to = all[queue[head]].next[heading]; to != BlocksDomain::kNowhere;
             to = metric == Blocks::Metric::straight ? all[to].next[heading]
                                                     : BlocksDomain::kNowhere) {
          if (distances[to] != kFar) continue;
          distances[to] = metric == Blocks::Metric::finger ? 1 : distances[queue[head]] + 1;
          queue.push_back(to);
        }
      }
    }
    return distances;
  }

  SharedBlocks domain_;
  std::vector<std::vector<Distances>> wanted_;  // by kind, and its place in the goal
};

}  // namespace

HeuristicOffer offer_distance(const SharedBlocks& domain) {
  return {"distance", [domain](Runtime&) { return std::make_shared<BlockDistance>(domain); }};
}

}  // namespace geodesic

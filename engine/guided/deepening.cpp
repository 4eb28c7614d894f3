#include "engine/guided/deepening.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <iterator>
#include <ranges>

namespace geodesic {
namespace {

class Passes {
 public:
  Passes(SearchTree& tree, const Deepening& how, Runtime& runtime, Outcome& outcome)
      : tree_(tree), how_(how), runtime_(runtime), outcome_(outcome) {}

  // Returns the bound for the next pass, unless it finds a solution, or nothing if it gives up.
  std::optional<Estimate> search(const State& start, Estimate bound) {
    Estimate next_bound = Heuristic::kDeadEnd;
    pending_ = {Branch::root(start, runtime_.memory())};
    while (!pending_.empty()) {
      if (outcome_.cost.generated - before_.generated > how_.most_generated &&
          outcome_.status != Status::solved)
        return std::nullopt;
      run_round(bound);
      const auto solved = std::ranges::find_if(
          descents_, [](const Descent& descent) { return !descent.solution.empty(); });
      if (solved != descents_.end()) {
        outcome_.set_shortest(solved->solution.size() / start.size() - 1);
        outcome_.path = stored_path(std::move(solved->solution), start.size());
        pending_.clear();
        descents_.erase(how_.wants_first ? solved : descents_.begin(), descents_.end());
      }
      for (Descent& descent : std::views::reverse(descents_)) {
        next_bound = std::min(next_bound, descent.next_bound);
        std::move(descent.unfinished.rbegin(), descent.unfinished.rend(),
                  std::back_inserter(pending_));
      }
      tree_.end_round();
      runtime_.progress(bound, outcome_.cost.generated);
    }
    return next_bound;
  }

 private:
  std::uint64_t expanded() const { return outcome_.cost.expanded - before_.expanded; }

  void run_round(Estimate bound) {
    const std::uint64_t allowance = std::clamp<std::uint64_t>(expanded() / 1024, 512, 32768);
    // Most branches are twigs that use little of their allowance.
    const std::size_t size = std::clamp<std::size_t>(expanded() / allowance, 1, 16384);
    branches_.clear();
    for (; !pending_.empty() && branches_.size() < size; pending_.pop_back()) {
      if (tree_.admit(pending_.back(), bound)) branches_.push_back(std::move(pending_.back()));
    }
    descents_.clear();
    descents_.resize(branches_.size());
    const absl::Cleanup add_costs = [&] {
      for (const Descent& descent : descents_) outcome_.cost += descent.cost;
    };
    Round round{runtime_, branches_, descents_, bound, allowance};
    if (how_.cluster != nullptr) {
      round.stride = how_.cluster->ranks();
      round.next = how_.cluster->rank();
    }
    runtime_.parallel_for(std::min<std::size_t>(branches_.size(), runtime_.threads()),
                          [&](std::size_t, int thread) { tree_.search(round, thread); });
    if (how_.cluster != nullptr) share_descents(*how_.cluster);
  }

  void share_descents(Cluster& cluster) {
    Parcel mine;
    for (std::size_t at = cluster.rank(); at < descents_.size(); at += cluster.ranks())
      descents_[at].append_to(mine);
    const std::vector<Parcel> all = cluster.share(mine);
    runtime_.parallel_for(all.size(), [&](std::size_t rank, int) {
      std::span<const Word> rest = all[rank];
      for (std::size_t at = rank; std::cmp_not_equal(rank, cluster.rank()) && !rest.empty();
           at += all.size())
        rest = descents_[at].read(rest, branches_[at]);
    });
  }

  SearchTree& tree_;
  const Deepening& how_;
  Runtime& runtime_;
  Outcome& outcome_;
  Cost before_ = outcome_.cost;
  std::vector<Branch> pending_;  // the leftmost last
  std::vector<Branch> branches_;
  std::vector<Descent> descents_;
};

}  // namespace

bool deepen(SearchTree& tree, const State& start, const Deepening& how, Runtime& runtime,
            Outcome& outcome) {
  Passes passes(tree, how, runtime, outcome);
  Estimate bound = std::max(tree.estimate(start), static_cast<Estimate>(outcome.lower_bound));
  while (bound < Heuristic::kDeadEnd) {
    outcome.lower_bound = bound;
    if (runtime.max_depth() && outcome.lower_bound > *runtime.max_depth()) {
      throw LimitReached(Limit::depth);
    }
    const std::optional<Estimate> next_bound = passes.search(start, bound);
    if (!next_bound) return false;
    if (outcome.status == Status::solved) return true;
    bound = *next_bound;
  }
  outcome.set_unsolvable(
      "every sequence of moves from the start repeats a state or comes to a dead end");
  return true;
}

}  // namespace geodesic

#include "engine/breadth_first/ranked/ranked_sweep.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "engine/breadth_first/listed_layers.h"
#include "engine/breadth_first/ranked/ranked_bfs.h"
#include "engine/model/errors.h"
#include "engine/store/least_states.h"
#include "engine/work/snapshot.h"
#include "engine/work/work_folder.h"

namespace geodesic {
namespace {

Rank checked_rank(const Ranking& ranking, StateView state) {
  const Rank rank = ranking.rank(state);
  if (rank >= ranking.size() || !same_state(ranking.unrank(rank), state)) {
    throw InputError("the problem's ranking leaves out its start or its goal");
  }
  return rank;
}

RankedBfs bfs_for(const Ranking& ranking, const SweepPlan& plan, Runtime& runtime,
                  Cluster* cluster) {
  check_saved(plan.saved == nullptr || !plan.saved->files.empty());
  if (plan.saved != nullptr)
    return {ranking, *plan.saved->files.back(), plan.direction, runtime, cluster};
  return {ranking, std::array{checked_rank(ranking, plan.origin)}, plan.direction, runtime,
          cluster};
}

// Its snapshot is the history, if there is one, as listed layers of ranks, and then the file of
// its RankedBfs.
class RankedSweep final : public Sweep {
 public:
  RankedSweep(std::shared_ptr<const Ranking> ranking, Runtime& runtime, Cluster* cluster,
              const SweepPlan& plan, Cost& cost)
      : ranking_(std::move(ranking)),
        runtime_(runtime),
        cost_(cost),
        bfs_(bfs_for(*ranking_, plan, runtime, cluster)),
        has_history_(plan.wants_history),
        history_memory_(runtime.memory()) {
    if (plan.saved != nullptr) {
      restore_history(*plan.saved);
    } else {
      remember_front();
    }
  }

  std::uint64_t advance() override {
    const std::uint64_t found = bfs_.advance(cost_);
    if (found != 0) remember_front();
    return found;
  }

  std::vector<State> least_in_front(std::size_t count, const Test& test) const override {
    return least(count, [&](Rank rank, LeastStates& found) {
      const State state = ranking_->unrank(rank);
      if (!test || test(state)) found.offer(state);
    });
  }

  std::optional<State> meeting_with(const Sweep& other) const override {
    const auto& that = static_cast<const RankedSweep&>(other);
    if (that.bfs_.front_size() < bfs_.front_size()) return that.meeting_with(*this);
    auto shared = least(1, [&](Rank rank, LeastStates& found) {
      if (that.bfs_.in_front(rank)) found.offer(ranking_->unrank(rank));
    });
    if (shared.empty()) return std::nullopt;
    return std::move(shared.front());
  }

  bool has_history() const override { return has_history_; }

  State least_in_layer(std::uint64_t depth, std::vector<State> candidates) const override {
    std::sort(candidates.begin(), candidates.end(), state_less);
    check_saved(depth < history_.size());
    const std::vector<Rank>& layer = history_[depth];
    for (const State& candidate : candidates) {
      if (std::ranges::find(layer, ranking_->rank(candidate)) != layer.end())
        return bfs_.exchange().least_of_all(candidate);
    }
    return bfs_.exchange().least_of_all(std::nullopt);
  }

  std::optional<Snapshot> save(WorkFolder& folder) override {
    const auto size = [&](std::uint64_t depth) { return history_[depth].size(); };
    const auto scan = [&](std::uint64_t depth, BatchVisitor visit) { visit(history_[depth], 0); };
    if (!has_history_) lister_ = LayerLister(1, nullptr);
    Snapshot snapshot = has_history_
                            ? lister_.save({0, history_.size() - 1, size, scan}, {}, folder, 1)
                            : Snapshot();
    snapshot.kind = "ranked";
    const std::unique_ptr<WorkFileWriter> writer = folder.new_file();
    bfs_.save(*writer);
    snapshot.files.push_back(writer->finish());
    return snapshot;
  }

  std::uint64_t unsaved_bytes() const override { return ranking_->size() / 4; }

 private:
  static std::size_t bytes_of_layer(std::uint64_t ranks) {
    return ranks * sizeof(Rank) + 2 * sizeof(std::vector<Rank>);
  }

  void restore_history(Snapshot saved) {
    saved.files.pop_back();
    has_history_ = !saved.files.empty();
    if (!has_history_) return;
    lister_ = LayerLister(1, &saved);
    const ListedLayers listed(saved, 1);
    std::mutex mutex;
    while (history_.size() <= listed.front_depth()) {
      std::vector<Rank> layer;
      listed.scan(history_.size(), runtime_, [&](std::span<const Rank> ranks, int) {
        const std::lock_guard lock(mutex);
        layer.insert(layer.end(), ranks.begin(), ranks.end());
      });
      history_memory_.resize(history_memory_.bytes() + bytes_of_layer(layer.size()));
      history_.emplace_back(layer.begin(), layer.end());
      history_ranks_ += layer.size();
    }
    bfs_.exchange().add_up({&history_ranks_});
  }

  void remember_front() {
    if (!has_history_) return;
    history_ranks_ += bfs_.front_size();
    has_history_ =
        bytes_of_layer(history_ranks_) + history_.size() * bytes_of_layer(0) <= kHistoryBytes;
    history_memory_.resize(
        has_history_ ? history_memory_.bytes() + bytes_of_layer(bfs_.own_front_size()) : 0);
    if (!has_history_) return history_.clear();

    std::vector<Rank>& layer = history_.emplace_back(bfs_.own_front_size());
    std::atomic<std::size_t> filled = 0;  // once a batch, and only for these first small layers
    bfs_.scan_front([&](std::span<const Rank> ranks, int) {
      std::ranges::copy(ranks, &layer[filled.fetch_add(ranks.size())]);
    });
  }

  template <class Select>
  std::vector<State> least(std::size_t count, Select select) const {
    LeastStatesByThread found(count, runtime_.threads());
    bfs_.scan_front([&](std::span<const Rank> ranks, int thread) {
      for (const Rank rank : ranks) select(rank, found[thread]);
    });
    return bfs_.exchange().least_of_all(found.merged(), count);
  }

  std::shared_ptr<const Ranking> ranking_;
  Runtime& runtime_;
  Cost& cost_;
  RankedBfs bfs_;
  bool has_history_;
  Reservation history_memory_;
  std::uint64_t history_ranks_ = 0;  // in all processes
  std::vector<std::vector<Rank>> history_;
  LayerLister lister_{1, nullptr};
};

}  // namespace

SweepMaker ranked_sweeps(std::shared_ptr<const Ranking> ranking, Runtime& runtime,
                         Cluster* cluster) {
  return [shared = std::move(ranking), &runtime, cluster](const SweepPlan& plan, Cost& cost) {
    return std::make_unique<RankedSweep>(shared, runtime, cluster, plan, cost);
  };
}

}  // namespace geodesic

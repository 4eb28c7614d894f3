#include "engine/breadth_first/disk/disk_sweep.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "engine/breadth_first/disk/external_sort.h"
#include "engine/breadth_first/disk/recent_states.h"
#include "engine/breadth_first/disk/saved_runs.h"
#include "engine/breadth_first/listed_layers.h"
#include "engine/store/layer_store.h"
#include "engine/store/least_states.h"
#include "engine/work/snapshot.h"

namespace geodesic {
namespace {

constexpr std::string_view kDiskKind = "disk";

class DiskSweep final : public Sweep {
 public:
  DiskSweep(const Domain& domain, const Symmetry* symmetry, std::shared_ptr<ExternalSort> sort,
            Runtime& runtime, const SweepPlan& plan, Cost& cost)
      : domain_(domain),
        symmetry_(symmetry),
        sort_(std::move(sort)),
        runtime_(runtime),
        origin_(plan.origin),
        direction_(plan.direction),
        cost_(cost),
        words_(domain.words()),
        reversible_(domain.reversible()),
        workers_(sort_->sizes().lanes) {
    if (plan.saved != nullptr && plan.saved->kind == kDiskKind) {
      restore(SavedRuns(*plan.saved, sort_->folder()));
      return;
    }
    if (plan.wants_history) open_history(std::make_shared<ScratchFile>(sort_->folder()));
    if (plan.saved != nullptr) {
      take_over(ListedLayers(*plan.saved, words_));
    } else {
      add_layer(SortedRun::in_memory(Slice::of({origin_.begin(), origin_.end()}), words_), 0);
    }
  }

  std::uint64_t advance() override {
    const int lanes = sort_->lanes_for(front());
    {
      const absl::Cleanup even_at_a_limit = [&] {
        for (const auto& worker : std::span(workers_).first(lanes)) {
          if (worker) cost_ += std::exchange(worker->cost, {});
        }
      };
      sort_->scan(front(), [&](StateBatch batch, int lane) { expand(batch, worker_of(lane)); });
    }
    SortedRun layer = sort_->collect(lanes, known_);
    if (layer.size == 0) return 0;
    add_layer(std::move(layer), depth_ + 1);
    return symmetry_ == nullptr ? front().size : count_real_front();
  }

  std::vector<State> least_in_front(std::size_t count, const Test& test) const override {
    const auto offer = [&](StateView state, LeastStates& found) {
      if (!test || test(state)) found.offer(state);
    };
    const auto offer_orbit = [&](StateView state, LeastStates& found) {
      if (symmetry_ == nullptr) return offer(state, found);
      for (const Relabelling& element : symmetry_->elements()) {
        offer(symmetry_->apply(element, state), found);
      }
    };
    // No state is less than the one held for it, so the least lie in the orbits of the first held.
    SortedRun examined = front();
    if (!test) examined.size = std::min<std::uint64_t>(examined.size, count);
    LeastStatesByThread found(count, sort_->lanes_for(examined));
    sort_->scan(examined, [&](StateBatch batch, int lane) {
      for_each_state(batch, words_, [&](StateView state) { offer_orbit(state, found[lane]); });
    });
    return found.merged();
  }

  std::optional<State> meeting_with(const Sweep& other) const override {
    const auto& that = static_cast<const DiskSweep&>(other);
    if (that.front().size < front().size) return that.meeting_with(*this);
    LeastStatesByThread found(1, sort_->lanes_for(front()));
    sort_->scan(front(), [&](StateBatch batch, int lane) {
      std::vector<Word>& copy = worker_of(lane).batch;
      copy.assign(batch.begin(), batch.end());
      const StateBatch shared = sort_->lane(lane).reader().sift(copy, that.front(), Keep::members);
      if (!shared.empty()) found[lane].offer(shared.first(words_));
    });
    std::vector<State> shared = found.merged();
    if (shared.empty()) return std::nullopt;
    return std::move(shared.front());
  }

  bool has_history() const override { return history_.has_value(); }

  State least_in_layer(std::uint64_t depth, std::vector<State> candidates) const override {
    if (!written_history_) written_history_ = history_->finish();
    std::ranges::sort(candidates, state_less);
    for (const State& candidate : candidates) {
      State record = candidate;
      if (symmetry_ != nullptr) symmetry_->canonicalize(record);
      record.push_back(depth);
      if (!sort_->lane(0).reader().sift(record, *written_history_, Keep::members).empty()) {
        return candidate;
      }
    }
    throw std::logic_error("a state has no neighbour in the layer before it");
  }

  std::optional<Snapshot> save(WorkFolder& folder) override {
    Snapshot snapshot{std::string(kDiskKind), {depth_, history_bytes_, has_history() ? 1U : 0U}};
    if (history_) save_run(history_->finish(), folder, snapshot);
    for (const SortedRun& run : known_) save_run(run, folder, snapshot);
    return snapshot;
  }

  std::uint64_t unsaved_bytes() const override {
    std::uint64_t bytes = history_ ? history_->file().unsaved_bytes() : 0;
    for (const SortedRun& run : known_) bytes += unsaved_bytes_of(run);
    return bytes;
  }

 private:
  struct alignas(64) Worker {
    Worker(const DiskSweep& sweep, SortLane& lane)
        : recent(sweep.sort_->sizes().recent_states, sweep.origin_),
          reader(lane.reader()),
          children(sweep.words_, [this, &sweep, &lane](std::span<Word> states) {
            sweep.runtime_.poll();
            cost.generated += states.size() / sweep.words_;
            if (sweep.symmetry_ != nullptr) sweep.symmetry_->canonicalize(states);
            lane.gather(recent.keep_others(states));
          }) {}

    Cost cost;
    std::uint64_t states_counted = 0;
    std::vector<Word> batch;
    RecentStates recent;
    RunReader& reader;
    Children children;
  };

  const SortedRun& front() const { return known_.back(); }

  Worker& worker_of(int lane) const {
    if (!workers_[lane]) workers_[lane] = std::make_unique<Worker>(*this, sort_->lane(lane));
    return *workers_[lane];
  }

  void expand(StateBatch batch, Worker& worker) {
    worker.cost.expanded += batch.size() / words_;
    if (reversible_ && known_.front().file) note_neighbours(batch, worker);
    worker.recent.note(batch);
    domain_.expand(batch, direction_, worker.children);
    worker.children.flush();
  }

  // Many children lie in the layer before, near their parents.
  void note_neighbours(StateBatch batch, Worker& worker) const {
    constexpr int kMostBlocks = 3;
    const SortedRun& before = known_.front();
    std::uint64_t rank = worker.reader.position_of(before, batch.first(words_)).rank;
    for (int blocks = 0; blocks < kMostBlocks && rank < before.size; ++blocks) {
      const Slice block = worker.reader.from_rank(before, rank);
      const StateBatch near = states_up_to(block.words, batch.last(words_));
      worker.recent.note(near);
      if (near.size() < block.words.size()) return;
      rank += near.size() / words_;
    }
  }

  std::uint64_t count_real_front() {
    sort_->scan(front(), [&](StateBatch batch, int lane) {
      worker_of(lane).states_counted += symmetry_->orbit_size(batch);
    });
    std::uint64_t states = 0;
    for (const auto& worker : std::span(workers_).first(sort_->lanes_for(front()))) {
      if (worker) states += std::exchange(worker->states_counted, 0);
    }
    return states;
  }

  void add_layer(SortedRun layer, std::uint64_t depth) {
    // Where moves can be undone, a child lies at most one layer above its parent.
    if (reversible_ && known_.size() == 2) known_.erase(known_.begin());
    while (known_.size() > 1 && known_.end()[-2].size < 2 * known_.back().size) {
      SortedRun merged = sort_->merge(std::span(known_).last(2), {});
      known_.pop_back();
      known_.back() = std::move(merged);
    }
    known_.push_back(std::move(layer));
    depth_ = depth;

    // It keeps its history just as long as a hashed sweep would, so that both find the same path.
    history_bytes_ += LayerStore::history_bytes_of(front().size, words_);
    if (reversible_ && history_bytes_ > kHistoryBytes) history_.reset();
    if (history_) record_front();
  }

  void open_history(std::shared_ptr<ScratchFile> file) {
    history_.emplace(sort_->lane(0).writer(std::move(file), words_ + 1));
  }

  void record_front() {
    written_history_.reset();
    State record(words_ + 1, depth_);
    sort_->lane(0).merge({&front(), 1}, {}, {}, [&](StateBatch batch) {
      for_each_state(batch, words_, [&](StateView state) {
        std::ranges::copy(state, record.begin());
        history_->add(record);
      });
    });
  }

  void restore(SavedRuns saved) {
    depth_ = saved.take_number();
    history_bytes_ = saved.take_number();
    if (saved.take_number() != 0) {
      const SortedRun history = saved.take_run(words_ + 1);
      check_saved(history.file != nullptr);
      open_history(history.file);
      history_->add(history);
    }
    while (!saved.empty()) known_.push_back(saved.take_run(words_));
    check_saved(!known_.empty());
  }

  void take_over(const ListedLayers& listed) {
    if (listed.first_depth() > 0) history_.reset();
    const int lanes = sort_->sizes().lanes;
    std::vector<std::mutex> turns(lanes);
    for (std::uint64_t depth = listed.first_depth(); depth <= listed.front_depth(); ++depth) {
      std::atomic<bool> is_shared = false;
      listed.scan(depth, runtime_, [&](StateBatch batch, int thread) {
        const std::lock_guard turn(turns[thread % lanes]);
        if (thread != 0) is_shared = true;
        sort_->lane(thread % lanes).gather(batch);
      });
      add_layer(sort_->collect(is_shared ? lanes : 1, {}), depth);
    }
  }

  const Domain& domain_;
  const Symmetry* symmetry_;  // null if there is none to use
  std::shared_ptr<ExternalSort> sort_;
  Runtime& runtime_;
  State origin_;
  Direction direction_;
  Cost& cost_;
  std::size_t words_;
  bool reversible_;

  std::vector<SortedRun> known_;  // the states that a new layer must lack; the front is last
  std::uint64_t depth_ = 0;

  // Every layer in one run: each state has its depth as one more word, the highest.
  mutable std::optional<RunWriter> history_;
  mutable std::optional<SortedRun> written_history_;
  std::uint64_t history_bytes_ = 0;

  mutable std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace

SweepMaker disk_sweeps(const Domain& domain, const Symmetry& symmetry, WorkFolder& folder,
                       Runtime& runtime, std::optional<DiskSizes> sizes) {
  // Sweeps take turns, so they share one sort. It gives its memory back with the last of them.
  return [&, sizes, shared = std::weak_ptr<ExternalSort>()](const SweepPlan& plan,
                                                            Cost& cost) mutable {
    std::shared_ptr<ExternalSort> sort = shared.lock();
    if (!sort) {
      const DiskSizes fitting =
          DiskSizes::fitting(runtime.memory().available(), domain.words(), runtime.threads());
      shared = sort =
          std::make_shared<ExternalSort>(domain.words(), sizes.value_or(fitting), folder, runtime);
    }
    const bool reduces = plan.symmetric && symmetry.order() > 1;
    return std::make_unique<DiskSweep>(domain, reduces ? &symmetry : nullptr, sort, runtime, plan,
                                       cost);
  };
}

}  // namespace geodesic

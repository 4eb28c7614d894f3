#include "engine/breadth_first/hashed/hashed_sweep.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "engine/breadth_first/hashed/seen_layers.h"
#include "engine/breadth_first/listed_layers.h"
#include "engine/cluster/owners.h"
#include "engine/store/layer_store.h"
#include "engine/store/least_states.h"
#include "engine/work/snapshot.h"
#include "engine/work/work_folder.h"

namespace geodesic {
namespace {

// A rank's part of a layer may be empty.
double ratio(double amount, std::uint64_t states) { return states == 0 ? 1 : amount / states; }

class HashedSweep final : public Sweep {
 public:
  HashedSweep(const Domain& domain, const Symmetry* symmetry, Runtime& runtime, SweepPlan plan,
              Cost& cost, std::shared_ptr<Exchange> exchange, Traversal traversal = {})
      : domain_(domain),
        symmetry_(symmetry),
        runtime_(runtime),
        plan_(std::move(plan)),
        cost_(cost),
        expansion_effort_(domain.expansion_effort()),
        exchange_(std::move(exchange)),
        owners_(domain.layout(), exchange_->ranks()),
        filter_(std::move(traversal.filter)),
        words_(domain.words()),
        reversible_(domain.reversible()),
        layers_(runtime, words_),
        seen_(domain.layout(), layers_, runtime, exchange_->ranks()),
        workers_(runtime.threads()) {
    const auto keep = [&](StateView origin) {
      if (owners_.of(origin) == exchange_->rank()) layers_.log(0).append(origin);
      return true;
    };
    if (plan_.saved != nullptr) {
      restore(*std::exchange(plan_.saved, nullptr));
    } else if (traversal.origins) {
      traversal.origins(keep, runtime);
      layers_.close_layer(1);
    } else {
      keep(plan_.origin);
      layers_.add_to_history(1 - layers_.close_layer(1));
    }
    rebuild_set();
  }

  std::uint64_t front_size() const {
    std::uint64_t size = layers_.size(depth_);
    exchange_->add_up({&size});
    return size;
  }

  std::uint64_t advance() override {
    const double effort = branching_ * words_ + expansion_effort_ / 4;
    // Work that is shared cannot pause for a race, so it is paid for in advance.
    is_prepaid_ = layers_.is_shared(depth_, effort);
    const double expanding = layers_.size(depth_) * expansion_effort_;
    if (is_prepaid_) {
      runtime_.spend_shared(expanding + effort_of(layers_.size(depth_) * branching_));
    } else {
      runtime_.spend(expanding);
    }
    make_room();
    const int threads = layers_.threads_for(depth_, effort);
    LayerCost layer_cost(cost_);
    {
      const absl::Cleanup even_at_a_limit = [&] { gather(threads); };
      layers_.scan(depth_, effort,
                   [&](StateBatch batch, int thread) { expand(batch, worker_of(thread)); });
      exchange_->finish_layer(threads, store_);
    }
    seen_.close_layer(threads);
    branching_ = 1 + ratio(layer_cost.own().generated, layers_.size(depth_));

    const std::uint64_t held = layers_.close_layer(threads);
    std::uint64_t found = symmetry_ == nullptr ? held : count_real(depth_ + 1);
    std::uint64_t held_by_all = held;
    layer_cost.add_up(*exchange_, found, held_by_all);
    layers_.add_to_history(held_by_all - held);
    if (found != 0) ++depth_;
    return found;
  }

  std::vector<State> least_in_front(std::size_t count, const Test& test) const override {
    const auto offer_orbit = [&](StateView state, LeastStates& found) {
      for (const Relabelling& element : symmetry_->elements()) {
        const State image = symmetry_->apply(element, state);
        if (!test || test(image)) found.offer(image);
      }
    };
    std::vector<State> held = least(depth_, count, [&](StateBatch batch, LeastStates& found) {
      for_each_state(batch, words_, [&](StateView state) {
        if (symmetry_ != nullptr && test) return offer_orbit(state, found);
        if (!test || test(state)) found.offer(state);
      });
    });
    if (symmetry_ == nullptr || test) return held;
    // No state is less than the one held for it, so the least lie in the orbits of the least held.
    LeastStates found(count);
    for (const State& state : held) offer_orbit(state, found);
    return found.states();
  }

  std::optional<State> meeting_with(const Sweep& other) const override {
    const auto& that = static_cast<const HashedSweep&>(other);
    if (that.layers_.size(that.depth_) < layers_.size(depth_)) return that.meeting_with(*this);
    // The set holds older layers too, but a state in one of those would have been met before.
    const StateSet& theirs = that.seen_.set();
    auto shared = least(depth_, 1, [&](StateBatch batch, LeastStates& found) {
      const std::size_t ahead = 16 * words_;
      for (std::size_t at = 0; at < batch.size(); at += words_) {
        if (at + ahead < batch.size()) theirs.prefetch(batch.subspan(at + ahead, words_));
        const StateView state = batch.subspan(at, words_);
        if (theirs.contains(state)) found.offer(state);
      }
    });
    if (shared.empty()) return std::nullopt;
    return std::move(shared.front());
  }

  bool has_history() const override {
    return !reversible_ ||
           (plan_.wants_history && layers_.history_bytes() <= plan_.most_history_bytes);
  }

  State least_in_layer(std::uint64_t depth, std::vector<State> candidates) const override {
    check_saved(depth <= depth_);
    std::vector<State> held = candidates;
    for (State& state : held) state = held_for(state);
    std::sort(held.begin(), held.end(), state_less);
    const auto present = least(
        depth, symmetry_ == nullptr ? 1 : held.size(), [&](StateBatch batch, LeastStates& found) {
          for_each_state(batch, words_, [&](StateView state) {
            if (std::binary_search(held.begin(), held.end(), state, state_less)) found.offer(state);
          });
        });
    std::erase_if(candidates, [&](const State& candidate) {
      return !std::binary_search(present.begin(), present.end(), held_for(candidate), state_less);
    });
    if (present.empty()) throw std::logic_error("a state has no neighbour in the layer before it");
    return std::ranges::min(candidates, state_less);
  }

  std::optional<Snapshot> save(WorkFolder& folder) override {
    const auto size = [&](std::uint64_t depth) { return layers_.size(depth); };
    const auto scan = [&](std::uint64_t depth, BatchVisitor visit) {
      layers_.scan(depth, words_, visit);
    };
    saved_history_bytes_ = layers_.history_bytes();
    return lister_.save({has_history() ? 0 : oldest_needed(), depth_, size, scan},
                        {saved_history_bytes_, std::bit_cast<std::uint64_t>(branching_)}, folder,
                        runtime_.threads());
  }

  std::uint64_t unsaved_bytes() const override {
    const std::uint64_t all = layers_.history_bytes() - saved_history_bytes_;
    if (has_history() || depth_ == 0) return all;
    return std::min(all, (layers_.size(depth_ - 1) + layers_.size(depth_)) * words_ * sizeof(Word));
  }

 private:
  struct alignas(64) Worker {
    Worker(HashedSweep& sweep, int thread)
        : children(sweep.words_, [this, &sweep, thread](std::span<Word> states) {
            sweep.runtime_.poll();
            const std::size_t count = states.size() / sweep.words_;
            if (!sweep.is_prepaid_) sweep.runtime_.spend(sweep.effort_of(count));
            cost.generated += count;
            if (sweep.filter_) states = sweep.filtered(states, thread);
            if (sweep.symmetry_ != nullptr) sweep.symmetry_->canonicalize(states);
            sweep.owners_.route(states, *sweep.exchange_, thread, sweep.store_);
          }) {}

    Cost cost;
    std::uint64_t states_counted = 0;
    Children children;
  };

  struct Store {
    void operator()(std::span<Word> states, int thread) const { seen.insert(states, thread); }

    SeenLayers& seen;
  };

  void restore(const Snapshot& saved) {
    const ListedLayers listed(saved, words_);
    check_saved(listed.extras().size() == 2);
    layers_.begin_at(listed.first_depth());
    depth_ = listed.front_depth();
    for (std::uint64_t depth = listed.first_depth(); depth <= depth_; ++depth) {
      listed.scan(depth, runtime_,
                  [&](StateBatch batch, int thread) { layers_.log(thread).append(batch); });
      layers_.close_layer(runtime_.threads());
    }
    saved_history_bytes_ = listed.extras()[0];
    layers_.set_history_bytes(saved_history_bytes_);
    branching_ = std::bit_cast<double>(listed.extras()[1]);
    check_saved(listed.first_depth() <= (has_history() ? 0 : oldest_needed()) && branching_ >= 1 &&
                branching_ < 1e12);
    lister_ = LayerLister(words_, &saved);
  }

  double effort_of(double children) const { return 100 + children * (18 + 6 * words_); }

  std::span<Word> filtered(std::span<Word> states, int thread) const {
    std::size_t kept = 0;
    for_each_state(states, words_, [&](StateView state) {
      if (!filter_(state, depth_ + 1, thread)) return;
      for (const Word word : state) states[kept++] = word;
    });
    return states.first(kept);
  }

  Worker& worker_of(int thread) {
    if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(*this, thread);
    return *workers_[thread];
  }

  void gather(int threads) {
    for (const auto& worker : std::span(workers_).first(threads)) {
      if (worker) cost_ += std::exchange(worker->cost, {});
    }
  }

  void expand(StateBatch batch, Worker& worker) {
    worker.cost.expanded += batch.size() / words_;
    domain_.expand(batch, plan_.direction, worker.children);
    worker.children.flush();
  }

  State held_for(State state) const {
    if (symmetry_ != nullptr) symmetry_->canonicalize(state);
    return state;
  }

  std::uint64_t count_real(std::uint64_t depth) {
    const double effort = words_ * (symmetry_->moves_variables() ? symmetry_->order() : 1);
    layers_.scan(depth, effort, [&](StateBatch batch, int thread) {
      worker_of(thread).states_counted += symmetry_->orbit_size(batch);
    });
    std::uint64_t states = 0;
    for (const auto& worker : std::span(workers_).first(layers_.threads_for(depth, effort))) {
      if (worker) states += std::exchange(worker->states_counted, 0);
    }
    return states;
  }

  // Where moves can be undone, a child lies at most one layer above its parent.
  std::uint64_t oldest_needed() const { return reversible_ && depth_ > 0 ? depth_ - 1 : 0; }

  std::size_t expected_in_next_layer() const {
    const auto front = static_cast<double>(layers_.size(depth_));
    const double growth = depth_ == 0 ? 1 : ratio(front, layers_.size(depth_ - 1));
    return static_cast<std::size_t>(front * std::min(growth, branching_));
  }

  void make_room() {
    const bool is_full = !seen_.has_room_for(expected_in_next_layer());
    // Ranks that took turns at this would keep one another waiting in every layer.
    if (exchange_->any(is_full)) rebuild_set();
    if (!has_history()) layers_.forget_before(seen_.oldest_in_use(depth_));
  }

  void rebuild_set() {
    const std::size_t expected = expected_in_next_layer();
    seen_.release();
    if (!has_history()) layers_.forget_before(oldest_needed());
    seen_.rebuild(oldest_needed(), depth_, expected);
  }

  template <class Select>
  std::vector<State> least(std::uint64_t depth, std::size_t count, Select select) const {
    LeastStatesByThread found(count, layers_.threads_for(depth, words_));
    layers_.scan(depth, words_,
                 [&](StateBatch batch, int thread) { select(batch, found[thread]); });
    return exchange_->least_of_all(found.merged(), count);
  }

  const Domain& domain_;
  const Symmetry* symmetry_;  // null if there is none to use
  Runtime& runtime_;
  SweepPlan plan_;
  Cost& cost_;
  double expansion_effort_;
  std::shared_ptr<Exchange> exchange_;
  Owners owners_;
  Traversal::Filter filter_;
  std::size_t words_;
  bool reversible_;

  LayerStore layers_;
  SeenLayers seen_;
  std::uint64_t depth_ = 0;
  bool is_prepaid_ = false;
  double branching_ = 1;  // one more than the children per state, in the last layer expanded

  LayerLister lister_{words_, nullptr};
  std::uint64_t saved_history_bytes_ = 0;

  std::vector<std::unique_ptr<Worker>> workers_;
  Store store_{seen_};
};

}  // namespace

Layers traverse(const Domain& domain, Traversal traversal, Runtime& runtime, Cost& cost) {
  const SweepPlan plan{.origin = {},
                       .direction = traversal.direction,
                       .wants_history = traversal.keeps_layers,
                       .most_history_bytes = UINT64_MAX};
  const auto exchange = std::make_shared<Exchange>(traversal.cluster, domain.words(), runtime);
  auto sweep = std::make_unique<HashedSweep>(domain, nullptr, runtime, plan, cost, exchange,
                                             std::move(traversal));
  const std::uint64_t size = sweep->front_size();
  return {std::move(sweep), 0, size};
}

SweepMaker hashed_sweeps(const Domain& domain, const Symmetry& symmetry, Runtime& runtime,
                         Cluster* cluster) {
  const auto exchange = std::make_shared<Exchange>(cluster, domain.words(), runtime);
  return [&, exchange](const SweepPlan& plan, Cost& cost) {
    const bool reduces = plan.symmetric && symmetry.order() > 1;
    return std::make_unique<HashedSweep>(domain, reduces ? &symmetry : nullptr, runtime, plan, cost,
                                         exchange);
  };
}

}  // namespace geodesic

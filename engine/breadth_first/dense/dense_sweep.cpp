#include "engine/breadth_first/dense/dense_sweep.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <bit>

#include "engine/breadth_first/dense/block_bitmap.h"
#include "engine/breadth_first/dense/block_map.h"
#include "engine/breadth_first/dense/block_symmetry.h"
#include "engine/breadth_first/dense/dense_tables.h"
#include "engine/breadth_first/dense/saved_blocks.h"
#include "engine/breadth_first/dense/sparse_bitmap.h"
#include "engine/cluster/owners.h"
#include "engine/store/layer_store.h"
#include "engine/store/least_states.h"
#include "engine/work/snapshot.h"

namespace geodesic {
namespace {

// What is posted to another rank's block is its key and weight, and then a StoredBits.
constexpr std::size_t kAddressWords = 2;
constexpr std::size_t kLargestRecord =
    kAddressWords + (sizeof(StoredBits) + sizeof(SparseBuffer)) / sizeof(Word);

class DenseSweep final : public IndexedSweep {
 public:
  DenseSweep(const Domain& domain, std::shared_ptr<const DenseTables> tables, Runtime& runtime,
             WorkFolder* folder, Cluster* cluster, const SweepPlan& plan, Cost& cost)
      : tables_(std::move(tables)),
        geometry_(tables_->geometry),
        moves_(plan.direction == Direction::backward && tables_->backward ? *tables_->backward
                                                                          : tables_->forward),
        symmetry_(plan.symmetric ? tables_->symmetry : tables_->no_symmetry),
        runtime_(runtime),
        cost_(cost),
        words_(domain.words()),
        reversible_(domain.reversible()),
        wants_history_(plan.wants_history),
        most_history_bytes_(plan.most_history_bytes),
        exchange_(cluster, kLargestRecord, runtime),
        owners_(domain.layout(), exchange_.ranks()),
        blocks_(runtime.memory(), runtime.threads()),
        store_(runtime, folder, geometry_.word.count()),
        agendas_(runtime, 1),
        workers_(runtime.threads()) {
    if (plan.saved != nullptr) {
      restore(*plan.saved);
      return;
    }
    Worker& worker = worker_of(0);
    if (const Word key = geometry_.key.read(plan.origin);
        owners_.of_block(key) == exchange_.rank()) {
      worker.bitmap.add(bitmap_of(plan.origin, geometry_, worker.sparse));
      finish(blocks_.reach(key, 1, 0), 0, worker);
    }
    exchange_.finish_layer(1, delivery_);
    close_layer(1, LayerCost(cost_));
  }

  std::uint64_t advance() override {
    const double effort = 100 + agendas_.size(agenda_) * (100 + 2 * effort_);
    if (agendas_.is_shared(agenda_, effort_)) {
      runtime_.spend_shared(effort);
    } else {
      runtime_.spend(effort);
    }
    const int threads = agendas_.threads_for(agenda_, effort_);
    const LayerCost layer_cost(cost_);
    {
      const absl::Cleanup even_at_a_limit = [&] {
        for (const auto& worker : std::span(workers_).first(threads)) {
          if (worker) cost_ += std::exchange(worker->cost, {});
        }
      };
      making_ = depth_ + 1;
      for_each_block([&](Block& block, Worker& worker) { advance(block, worker); });
      exchange_.finish_layer(threads, delivery_);
    }
    return close_layer(threads, layer_cost);
  }

  std::vector<State> least_in_front(std::size_t count, const Test& test) const override {
    return least(count, [&](const Block& block, Worker& worker, LeastStates& found) {
      const SparseBitmap front = front_of(block, worker);
      for (std::size_t element = 0; element < symmetry_.order(); ++element) {
        const SparseBitmap image = symmetry_.image_of(element, front, worker.image);
        list_states(symmetry_.image_of_key(element, block.key), image, geometry_, words_,
                    [&](StateView state) {
                      if (!test || test(state)) found.offer(state);
                    });
      }
    });
  }

  std::optional<State> meeting_with(const Sweep& other) const override {
    const auto& that = static_cast<const DenseSweep&>(other);
    if (that.agendas_.size(that.agenda_) < agendas_.size(agenda_)) return that.meeting_with(*this);
    auto shared = least(1, [&](const Block& block, Worker& worker, LeastStates& found) {
      list_shared(block, that, worker, [&](StateView state) { found.offer(state); });
    });
    if (shared.empty()) return std::nullopt;
    return std::move(shared.front());
  }

  void visit_shared(const IndexedSweep& other,
                    absl::FunctionRef<void(StateView, int)> visit) const override {
    for_each_block([&](const Block& block, Worker& worker) {
      list_shared(block, static_cast<const DenseSweep&>(other), worker,
                  [&](StateView state) { visit(state, worker.thread); });
    });
  }

  bool has_history() const override {
    return wants_history_ && history_bytes_ <= most_history_bytes_;
  }

  State least_in_layer(std::uint64_t depth, std::vector<State> candidates) const override {
    std::sort(candidates.begin(), candidates.end(), state_less);
    Worker& worker = worker_of(0);
    for (const State& candidate : candidates) {
      const Word key = symmetry_.least_key(geometry_.key.read(candidate), worker.elements);
      const SparseBitmap bit = symmetry_.image_of(
          worker.elements[0], bitmap_of(candidate, geometry_, worker.sparse), worker.image);
      const SparseBitmap layer = store_.load(link_at(key, depth), depth, worker.loaded, 0);
      if ((layer.word_at(bit.places[0]) & bit.bits[0]) != 0)
        return exchange_.least_of_all(candidate);
    }
    return exchange_.least_of_all(std::nullopt);
  }

  bool is_in_layer(StateView state, std::uint64_t depth) const override {
    const StoredBits::Link link = link_at(geometry_.key.read(state), depth);
    if (!link.is_at(depth)) return false;
    const Word word = link.sparse->view().word_at(geometry_.word.read(state));
    return (word >> geometry_.bit.read(state) & 1) != 0;
  }

  std::optional<Snapshot> save(WorkFolder& folder) override {
    const WorkFilePointer file = saved_blocks().save(has_history() ? 0 : oldest_needed(), folder);
    return Snapshot{"dense",
                    {depth_, history_bytes_, layer_bytes_, agendas_.size(agenda_),
                     std::bit_cast<Word>(effort_)},
                    {file}};
  }

  std::uint64_t unsaved_bytes() const override {
    return (has_history() ? history_bytes_ : (reversible_ ? 2 : 1) * layer_bytes_) +
           store_.seen_bytes();
  }

 private:
  struct Worker {
    Worker(MemoryBudget& budget, int number, std::vector<Shift> all_shifts)
        : memory(budget, sizeof(Worker)), thread(number), shifts(std::move(all_shifts)) {}

    Reservation memory;
    int thread;
    BlockBitmap bitmap;
    SparseBuffer front, loaded, sparse, leaving, message, image;
    std::vector<Shift> shifts;
    std::vector<std::size_t> elements;
    std::vector<Word> record;
    Cost cost;
    std::uint64_t states_found = 0;
  };

  struct Delivery {
    void operator()(std::span<Word> records, int thread) const {
      while (!records.empty()) {
        const auto sparse = reinterpret_cast<const StoredBits*>(&records[kAddressWords])->view();
        sweep.deliver(records[0], records[1], sparse, thread);
        records = records.subspan(kAddressWords + StoredBits::words_for(sparse));
      }
    }

    DenseSweep& sweep;
  };

  Worker& worker_of(int thread) const {
    if (!workers_[thread]) {
      workers_[thread] = std::make_unique<Worker>(runtime_.memory(), thread, moves_.shifts);
    }
    return *workers_[thread];
  }

  // The blocks that hold some of the front, or have mail.
  template <class Visit>
  void for_each_block(Visit visit) const {
    agendas_.scan(agenda_, effort_, [&](StateBatch addresses, int thread) {
      for (const Word address : addresses)
        visit(*std::bit_cast<Block*>(address), worker_of(thread));
    });
  }

  SparseBitmap front_of(const Block& block, Worker& worker) const {
    return store_.load(block.latest, depth_, worker.front, worker.thread);
  }

  void advance(Block& block, Worker& worker) {
    runtime_.poll();
    const SparseBitmap front = front_of(block, worker);
    if (front.size != 0) {
      allow_shifts(block, worker);
      worker.cost += worker.bitmap.add_children(front, moves_, worker.shifts.data());
    }
    for (const StoredBits* mail = block.mail[(depth_ + 1) % 2].exchange(nullptr); mail != nullptr;
         mail = mail->earlier.sparse) {
      worker.bitmap.add(store_.load(*mail, worker.loaded, worker.thread));
    }
    if (reversible_) {
      worker.bitmap.erase(front);
      const StoredBits::Link before = front.size != 0 ? block.latest.sparse->earlier : block.latest;
      worker.bitmap.erase(store_.load(before, depth_ - 1, worker.loaded, worker.thread));
    }
    finish(block, depth_ + 1, worker);
    exchange_.keep_up(64 + 4 * front.size, worker.thread, delivery_);
  }

  void allow_shifts(const Block& block, Worker& worker) const {
    if (moves_.guards.empty()) return;
    const Digits::Values key = geometry_.key.values_of(block.key);
    for (const auto& [shift, guard] : moves_.guards) {
      worker.shifts[shift].mask = guard.allows(key) ? moves_.shifts[shift].mask : 0;
    }
  }

  // Makes what is on the bitmap the block's part of the layer at `depth`.
  void finish(Block& block, std::uint64_t depth, Worker& worker) {
    if (!reversible_) worker.bitmap.keep_unseen(store_.seen(block, worker.thread).data());
    const std::uint64_t states = worker.bitmap.take(worker.sparse);
    if (states == 0) return;
    if (!reversible_) store_.keep_seen(block, worker.thread);
    worker.states_found += states * block.weight;
    StoredBits* stored = store_.store(worker.sparse, worker.thread);
    stored->earlier = std::exchange(block.latest, {stored, depth});
    wake(block, depth + 1, worker.thread);
    post_leavers(block, worker);
  }

  void post_leavers(const Block& block, Worker& worker) {
    SparseBuffer& leaving = worker.leaving;
    leaving.select(worker.sparse, moves_.may_exit.data());
    if (leaving.size == 0) return;
    const Digits::Values key = geometry_.key.values_of(block.key);
    for (const WordMoves::Exit& exit : moves_.exits) {
      if (!exit.key.allows(key)) continue;
      worker.message.size = 0;
      for (std::size_t at = 0; at < leaving.size; ++at) {
        const Word children = exit.shift.of(leaving.bits[at]);
        if (!exit.from_word[leaving.places[at]] || children == 0) continue;
        worker.message.add(leaving.places[at] + exit.word_step, children);
        worker.cost.generated += std::popcount(children);
      }
      if (worker.message.size != 0) post(block.key + exit.key.step, worker);
    }
  }

  // A block that some symmetries fix gets the message under each, which keeps it whole.
  void post(Word key, Worker& worker) {
    key = symmetry_.least_key(key, worker.elements);
    const std::uint64_t weight = symmetry_.order() / worker.elements.size();
    const int owner = owners_.of_block(key);
    for (const std::size_t element : worker.elements) {
      const SparseBitmap image = symmetry_.image_of(element, worker.message, worker.image);
      if (owner == exchange_.rank()) {
        deliver(key, weight, image, worker.thread);
        continue;
      }
      worker.record = {key, weight};
      worker.record.resize(kAddressWords + StoredBits::words_for(image));
      StoredBits::make(image, &worker.record[kAddressWords]);
      exchange_.send(owner, worker.record, worker.thread, delivery_);
    }
  }

  void deliver(Word key, std::uint64_t weight, SparseBitmap states, int thread) {
    Block& target = blocks_.reach(key, weight, thread);
    target.post(store_.store(states, thread), making_ + 1);
    wake(target, making_ + 1, thread);
  }

  void wake(Block& block, std::uint64_t depth, int thread) {
    const auto address = std::bit_cast<Word>(&block);
    if (block.wake(depth)) agendas_.log(thread).append({&address, 1});
  }

  // Returns the number of real states in the layer. If there are any, it is the new front.
  std::uint64_t close_layer(int threads, LayerCost layer_cost) {
    std::uint64_t found = 0;
    for (const auto& worker : std::span(workers_).first(threads)) {
      if (worker) found += std::exchange(worker->states_found, 0);
    }
    const std::uint64_t words = store_.close_layer(making_, threads);
    std::uint64_t words_of_all = words;
    layer_cost.add_up(exchange_, found, words_of_all);
    if (found == 0) return 0;
    if (making_ > 0) ++agenda_;
    depth_ = making_;
    const std::uint64_t blocks = agendas_.close_layer(threads);
    constexpr double kEffortPerWord = 8;
    effort_ = kEffortPerWord * words / std::max<std::uint64_t>(blocks, 1);
    layer_bytes_ = words * sizeof(Word);
    history_bytes_ += words_of_all * sizeof(Word);
    agendas_.forget_before(agenda_);
    blocks_.free_outgrown();
    store_.expect_blocks(blocks);
    if (!has_history()) store_.forget_before(oldest_needed(), threads);
    return found;
  }

  std::uint64_t oldest_needed() const { return reversible_ && depth_ > 0 ? depth_ - 1 : depth_; }

  SavedBlocks saved_blocks() { return {geometry_, blocks_, store_, depth_, runtime_}; }

  void restore(const Snapshot& saved) {
    check_saved(saved.numbers.size() == 5 && saved.files.size() == 1);
    depth_ = saved.numbers[0];
    history_bytes_ = saved.numbers[1];
    layer_bytes_ = saved.numbers[2];
    store_.expect_blocks(saved.numbers[3]);
    effort_ = std::bit_cast<double>(saved.numbers[4]);
    check_saved(depth_ < std::uint64_t{1} << 62 && effort_ >= 0 && effort_ < 1e12);
    saved_blocks().restore(*saved.files[0],
                           [&](Block& block, int thread) { wake(block, depth_ + 1, thread); });
    store_.close_layer(depth_, runtime_.threads());
    agendas_.close_layer(runtime_.threads());
  }

  // The block's latest layer that is no deeper.
  StoredBits::Link link_at(Word key, std::uint64_t depth) const {
    const Block* block = blocks_.find(key);
    StoredBits::Link link = block == nullptr ? StoredBits::Link() : block->latest;
    while (link.depth > depth) link = link.sparse->earlier;
    return link;
  }

  template <class Visit>
  void list_shared(const Block& block, const DenseSweep& that, Worker& worker, Visit visit) const {
    const Block* twin = that.blocks_.find(block.key);
    if (twin == nullptr || !twin->latest.is_at(that.depth_)) return;
    worker.bitmap.add(front_of(block, worker));
    worker.bitmap.take_shared(that.front_of(*twin, worker), worker.sparse);
    list_states(block.key, worker.sparse, geometry_, words_, visit);
  }

  template <class Select>
  std::vector<State> least(std::size_t count, Select select) const {
    LeastStatesByThread found(count, agendas_.threads_for(agenda_, effort_));
    for_each_block([&](const Block& block, Worker& worker) {
      if (block.latest.is_at(depth_)) select(block, worker, found[worker.thread]);
    });
    return exchange_.least_of_all(found.merged(), count);
  }

  std::shared_ptr<const DenseTables> tables_;
  const Geometry& geometry_;
  const WordMoves& moves_;
  const BlockSymmetry& symmetry_;
  Runtime& runtime_;
  Cost& cost_;
  std::size_t words_;
  bool reversible_;
  bool wants_history_;
  std::uint64_t most_history_bytes_;
  Exchange exchange_;
  Owners owners_;
  Delivery delivery_{*this};

  BlockMap blocks_;
  mutable SparseStore store_;
  LayerStore agendas_;        // for each layer, the addresses of the blocks that make the next
  std::uint64_t agenda_ = 0;  // the front's
  std::uint64_t depth_ = 0;
  std::uint64_t making_ = 0;  // the depth of the layer in hand
  std::uint64_t layer_bytes_ = 0;
  double effort_ = 1;  // per block of the agenda
  std::uint64_t history_bytes_ = 0;
  mutable std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace

SweepMaker dense_sweeps(const Domain& domain, std::vector<Rule> rules, const Symmetry& symmetry,
                        Runtime& runtime, WorkFolder* folder, Cluster* cluster) {
  const auto tables = std::make_shared<const DenseTables>(domain, std::move(rules), symmetry);
  return [=, &domain, &runtime](const SweepPlan& plan, Cost& cost) {
    return std::make_unique<DenseSweep>(domain, tables, runtime, folder, cluster, plan, cost);
  };
}

std::unique_ptr<IndexedSweep> indexed_dense_sweep(const Domain& domain, std::vector<Rule> rules,
                                                  State origin, Direction direction,
                                                  Runtime& runtime, Cost& cost) {
  const auto tables =
      std::make_shared<const DenseTables>(domain, std::move(rules), Symmetry(domain.layout()));
  const SweepPlan plan{std::move(origin), direction, true, false, nullptr, UINT64_MAX};
  return std::make_unique<DenseSweep>(domain, tables, runtime, nullptr, nullptr, plan, cost);
}

}  // namespace geodesic

#include "engine/dense/dense_sweep.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "engine/core/least_states.h"
#include "engine/dense/block_map.h"
#include "engine/dense/block_symmetry.h"
#include "engine/dense/canvas.h"
#include "engine/store/layer_store.h"

namespace geodesic {
namespace {

// What all the sweeps of one search share.
struct Tables {
  Tables(const Domain& domain, std::vector<Rule> rules, const Symmetry& group)
      : geometry(domain.layout()),
        forward(geometry, rules),
        symmetry(geometry, group.elements()),
        no_symmetry(geometry, {Relabelling()}) {
    if (domain.reversible()) return;
    for (Rule& rule : rules) rule = reversed(std::move(rule));
    backward.emplace(geometry, rules);
  }

  Geometry geometry;
  WordMoves forward;
  std::optional<WordMoves> backward;
  BlockSymmetry symmetry, no_symmetry;
};

class DenseSweep final : public Sweep {
 public:
  DenseSweep(const Domain& domain, std::shared_ptr<const Tables> tables, Runtime& runtime,
             const SweepPlan& plan, Cost& cost)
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
        blocks_(runtime.memory(), runtime.threads()),
        agendas_(runtime, 1),
        workers_(runtime.threads()) {
    Worker& worker = worker_of(0);
    worker.canvas.paint(locate(plan.origin, worker.patch));
    finish(blocks_.reach(geometry_.key.read(plan.origin), 1, 0), 0, worker);
    close_layer(0, 1);
  }

  std::uint64_t advance() override {
    runtime_.spend(100 + agendas_.size(depth_) * (100 + 2 * effort_));
    const int threads = agendas_.threads_for(depth_, effort_);
    const absl::Cleanup even_at_a_limit = [&] {
      for (const auto& worker : std::span(workers_).first(threads)) {
        if (worker) cost_ += std::exchange(worker->cost, {});
      }
    };
    for_each_block([&](Block& block, Worker& worker) { advance(block, worker); });
    const std::uint64_t found = close_layer(depth_ + 1, threads);
    if (found != 0) ++depth_;
    return found;
  }

  std::vector<State> least_in_front(std::size_t count, const Test& test) const override {
    return least(count, [&](const Block& block, Worker& worker, LeastStates& found) {
      for (std::size_t element = 0; element < symmetry_.order(); ++element) {
        const Patch image = symmetry_.image_of(element, block.latest.at(depth_), worker.image);
        list_states(symmetry_.image_of_key(element, block.key), image, [&](StateView state) {
          if (!test || test(state)) found.offer(state);
        });
      }
    });
  }

  std::optional<State> meeting_with(const Sweep& other) const override {
    const auto& that = static_cast<const DenseSweep&>(other);
    if (that.agendas_.size(that.depth_) < agendas_.size(depth_)) return that.meeting_with(*this);
    auto shared = least(1, [&](const Block& block, Worker& worker, LeastStates& found) {
      const Block* twin = that.blocks_.find(block.key);
      const Patch theirs = twin == nullptr ? Patch() : twin->latest.at(that.depth_);
      if (theirs.size == 0) return;
      worker.canvas.paint(block.latest.at(depth_));
      worker.canvas.lift_shared(theirs, worker.patch);
      list_states(block.key, worker.patch, [&](StateView state) { found.offer(state); });
    });
    if (shared.empty()) return std::nullopt;
    return std::move(shared.front());
  }

  bool has_history() const override { return wants_history_ && history_bytes_ <= kHistoryBytes; }

  State least_in_layer(std::uint64_t depth, std::vector<State> candidates) const override {
    std::sort(candidates.begin(), candidates.end(), state_less);
    for (const State& candidate : candidates) {
      if (is_in_layer(candidate, depth)) return candidate;
    }
    throw std::logic_error("a state has no neighbour in the layer before it");
  }

 private:
  struct Worker {
    Worker(MemoryBudget& budget, int number, std::vector<Shift> all_shifts)
        : memory(budget, sizeof(Worker)),
          thread(number),
          patches(budget, 1),
          bitmaps(budget, 1),
          shifts(std::move(all_shifts)) {}

    Reservation memory;
    int thread;
    StateLog patches, bitmaps;
    Canvas canvas;
    PatchBuffer patch, leaving, message, image;
    std::vector<Shift> shifts;
    std::vector<std::size_t> elements;
    Cost cost;
    std::uint64_t states_found = 0;
    std::uint64_t words_stored = 0;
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
    agendas_.scan(depth_, effort_, [&](StateBatch addresses, int thread) {
      for (const Word address : addresses)
        visit(*std::bit_cast<Block*>(address), worker_of(thread));
    });
  }

  void advance(Block& block, Worker& worker) {
    runtime_.poll();
    const Patch front = block.latest.at(depth_);
    if (front.size != 0) {
      allow_shifts(block, worker);
      worker.cost += worker.canvas.paint_children(front, moves_, worker.shifts.data());
    }
    for (const StoredPatch* mail = block.mail[(depth_ + 1) % 2].exchange(nullptr); mail != nullptr;
         mail = mail->earlier.patch) {
      worker.canvas.paint(mail->view());
    }
    if (reversible_) {
      worker.canvas.erase(front);
      const StoredPatch::Link before = front.size != 0 ? block.latest.patch->earlier : block.latest;
      worker.canvas.erase(before.at(depth_ - 1));
    }
    finish(block, depth_ + 1, worker);
  }

  void allow_shifts(const Block& block, Worker& worker) const {
    if (moves_.guards.empty()) return;
    const Digits::Values key = geometry_.key.values_of(block.key);
    for (const auto& [shift, guard] : moves_.guards) {
      worker.shifts[shift].mask = guard.allows(key) ? moves_.shifts[shift].mask : 0;
    }
  }

  // Makes what is on the canvas the block's part of the layer at `depth`.
  void finish(Block& block, std::uint64_t depth, Worker& worker) {
    if (!reversible_) {
      if (block.seen == nullptr) block.seen = worker.bitmaps.allocate(geometry_.word.count());
      worker.canvas.keep_unseen(block.seen);
    }
    const std::uint64_t states = worker.canvas.lift(worker.patch);
    if (states == 0) return;
    worker.states_found += states * block.weight;
    StoredPatch* stored = store(worker.patch, worker);
    stored->earlier = std::exchange(block.latest, {stored, depth});
    wake(block, depth + 1, worker);
    post_leavers(block, depth + 1, worker);
  }

  void post_leavers(const Block& block, std::uint64_t depth, Worker& worker) {
    PatchBuffer& leaving = worker.leaving;
    leaving.select(worker.patch, moves_.may_exit.data());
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
      if (worker.message.size != 0) post(block.key + exit.key.step, depth, worker);
    }
  }

  // A block that some symmetries fix gets the message under each, which keeps it whole.
  void post(Word key, std::uint64_t depth, Worker& worker) {
    key = symmetry_.least_key(key, worker.elements);
    Block& target = blocks_.reach(key, symmetry_.order() / worker.elements.size(), worker.thread);
    for (const std::size_t element : worker.elements) {
      target.post(store(symmetry_.image_of(element, worker.message, worker.image), worker), depth);
    }
    wake(target, depth, worker);
  }

  void wake(Block& block, std::uint64_t depth, const Worker& worker) {
    const auto address = std::bit_cast<Word>(&block);
    if (block.wake(depth)) agendas_.log(worker.thread).append({&address, 1});
  }

  static StoredPatch* store(Patch patch, Worker& worker) {
    worker.words_stored += StoredPatch::words_for(patch);
    return StoredPatch::make(patch, worker.patches);
  }

  // Returns the number of real states in the layer.
  std::uint64_t close_layer(std::uint64_t depth, int threads) {
    std::uint64_t found = 0;
    std::uint64_t words = 0;
    for (const auto& worker : std::span(workers_).first(threads)) {
      if (!worker) continue;
      found += std::exchange(worker->states_found, 0);
      words += std::exchange(worker->words_stored, 0);
      worker->patches.cut(depth, [](StateBatch) {});
    }
    if (found == 0) return 0;
    constexpr double kEffortPerWord = 8;
    effort_ = kEffortPerWord * words / agendas_.close_layer(threads);
    history_bytes_ += words * sizeof(Word);
    agendas_.forget_before(depth);
    blocks_.free_outgrown();
    for (const auto& worker : std::span(workers_).first(threads)) {
      if (worker && !has_history()) {
        worker->patches.forget_before(reversible_ && depth > 0 ? depth - 1 : depth);
      }
    }
    return found;
  }

  Patch locate(StateView state, PatchBuffer& patch) const {
    patch.size = 0;
    patch.add(geometry_.word.read(state), Word{1} << geometry_.bit.read(state));
    return patch;
  }

  bool is_in_layer(StateView state, std::uint64_t depth) const {
    Worker& worker = worker_of(0);
    const Block* block =
        blocks_.find(symmetry_.least_key(geometry_.key.read(state), worker.elements));
    if (block == nullptr) return false;
    StoredPatch::Link link = block->latest;
    while (link.depth > depth) link = link.patch->earlier;
    worker.canvas.paint(
        symmetry_.image_of(worker.elements[0], locate(state, worker.patch), worker.image));
    worker.canvas.lift_shared(link.at(depth), worker.patch);
    return worker.patch.size != 0;
  }

  template <class Visit>
  void list_states(Word key, Patch patch, Visit visit) const {
    State state(words_);
    geometry_.key.write(key, state);
    for (std::size_t at = 0; at < patch.size; ++at) {
      geometry_.word.write(patch.places[at], state);
      for (Word rest = patch.bits[at]; rest != 0; rest &= rest - 1) {
        geometry_.bit.write(std::countr_zero(rest), state);
        visit(state);
      }
    }
  }

  template <class Select>
  std::vector<State> least(std::size_t count, Select select) const {
    LeastStatesByThread found(count, agendas_.threads_for(depth_, effort_));
    for_each_block([&](const Block& block, Worker& worker) {
      if (block.latest.at(depth_).size != 0) select(block, worker, found[worker.thread]);
    });
    return found.merged();
  }

  std::shared_ptr<const Tables> tables_;
  const Geometry& geometry_;
  const WordMoves& moves_;
  const BlockSymmetry& symmetry_;
  Runtime& runtime_;
  Cost& cost_;
  std::size_t words_;
  bool reversible_;
  bool wants_history_;

  BlockMap blocks_;
  LayerStore agendas_;  // for each depth, the addresses of the blocks that make the next
  std::uint64_t depth_ = 0;
  double effort_ = 1;  // per block of the agenda
  std::uint64_t history_bytes_ = 0;
  mutable std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace

SweepMaker dense_sweeps(const Domain& domain, std::vector<Rule> rules, const Symmetry& symmetry,
                        Runtime& runtime) {
  const auto tables = std::make_shared<const Tables>(domain, std::move(rules), symmetry);
  return [&domain, &runtime, tables](const SweepPlan& plan, Cost& cost) {
    return std::make_unique<DenseSweep>(domain, tables, runtime, plan, cost);
  };
}

}  // namespace geodesic

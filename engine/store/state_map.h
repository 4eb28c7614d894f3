#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <deque>
#include <optional>

#include "engine/store/record_index.h"
#include "engine/store/state_log.h"

namespace geodesic {

// A lock-free map from each state to the least word that was offered for it. What it holds does
// not depend on the order of the offers.
class StateMap {
 public:
  StateMap(MemoryBudget& budget, std::size_t words, int threads)
      : words_(words), table_(budget, 0), records_(table_, words) {
    for (int thread = 0; thread < threads; ++thread) logs_.emplace_back(budget, words + 1);
  }

  std::optional<Word> find(StateView state) const {
    Word* record = records_.find(state, hash_of(state));
    if (record == nullptr) return std::nullopt;
    return std::atomic_ref(record[words_]).load(std::memory_order_relaxed);
  }

  // Whether `value` is now the state's, having been less than any before.
  bool offer(StateView state, Word value, int thread) {
    records_.help_to_grow();
    Word* record = logs_[thread].next();
    *std::ranges::copy(state, record).out = value;
    Word* earlier = records_.insert(record, hash_of(state));
    if (earlier == nullptr) {
      logs_[thread].keep();
      return true;
    }
    const std::atomic_ref least(earlier[words_]);
    for (Word held = least.load(std::memory_order_relaxed); value < held;) {
      if (least.compare_exchange_weak(held, value, std::memory_order_relaxed)) return true;
    }
    return false;
  }

  // No other thread may be using the map.
  void free_outgrown() { table_.free_outgrown(); }

 private:
  std::size_t words_;
  SlotTable table_;
  RecordIndex records_;
  std::deque<StateLog> logs_;
};

}  // namespace geodesic

#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <deque>
#include <optional>

#include "engine/store/record_index.h"

namespace geodesic {

// A lock-free map from each state to the least word that was offered for it. What it holds does
// not depend on the order of the offers.
class StateMap {
 public:
  StateMap(MemoryBudget& budget, std::size_t words, int threads)
      : words_(words), table_(budget, 0), records_(table_, words) {
    for (int thread = 0; thread < threads; ++thread) parts_.push_back({{budget, words + 1}});
  }

  // Counting the moment when the table exists twice.
  static std::size_t most_bytes_per_state(std::size_t words) { return 12 * (words + 1) + 40; }

  // No other thread may be using the map.
  std::size_t size() const {
    std::size_t states = 0;
    for (const Part& part : parts_) states += part.states;
    return states;
  }

  std::optional<Word> find(StateView state) const {
    Word* record = records_.find(state, hash_of(state));
    if (record == nullptr) return std::nullopt;
    return std::atomic_ref(record[words_]).load(std::memory_order_relaxed);
  }

  // Whether `value` is now the state's, having been less than any before.
  bool offer(StateView state, Word value, int thread) {
    records_.help_to_grow();
    Word* record = parts_[thread].log.next();
    *std::ranges::copy(state, record).out = value;
    Word* earlier = records_.insert(record, hash_of(state));
    if (earlier == nullptr) {
      parts_[thread].log.keep();
      ++parts_[thread].states;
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
  struct Part {
    StateLog log;
    std::size_t states = 0;
  };

  std::size_t words_;
  SlotTable table_;
  RecordIndex records_;
  std::deque<Part> parts_;
};

}  // namespace geodesic

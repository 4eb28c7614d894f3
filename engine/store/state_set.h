#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <span>

#include "engine/core/state.h"
#include "engine/store/record_index.h"
#include "engine/store/slot_table.h"
#include "engine/store/state_log.h"

namespace geodesic {

// A lock-free set of states of any width, compared whole, that grows by itself. It works on
// batches so that it can fetch many slots from memory at once. States of one word lie in the table
// itself. Wider ones lie in logs, which must then outlive the set.
class StateSet {
 public:
  StateSet(MemoryBudget& budget, std::size_t words, std::size_t capacity = 0)
      : words_(words), table_(budget, capacity), records_(table_, words) {}

  static std::size_t capacity_of(std::size_t bytes) {
    return static_cast<std::size_t>(bytes * SlotTable::kLoad / sizeof(Word));
  }

  bool points_into_logs() const { return words_ > 1; }

  // Adds the states, and appends those that were new to the calling thread's log. Of threads that
  // race to add one state, exactly one logs it. Overwrites `states`.
  void insert(std::span<Word> states, StateLog& log);

  // Adds states that already lie in a log.
  void insert_logged(StateBatch states);

  bool contains(StateView state) const;
  void prefetch(StateView state) const;

  // The table's memory, for a caller that wants its pages mapped in parallel.
  std::span<Word> slots() const {
    const SlotTable::Lines lines = table_.lines();
    return {lines.slots, lines.count * SlotTable::kLineSlots};
  }

  // No other thread may be using the set.
  void free_outgrown() { table_.free_outgrown(); }

 private:
  std::span<Word> drop_known_words(std::span<Word> states) const;
  bool insert_word(Word* home, Word state);
  void insert_wide(StateBatch states, StateLog* log);
  void help_to_grow();

  std::size_t words_;
  SlotTable table_;
  RecordIndex records_;
  std::array<std::atomic<bool>, 2> has_reserved_ = {};  // the states that equal kEmpty and kSealed
};

}  // namespace geodesic

#pragma once

#include <cstddef>
#include <span>

#include "engine/model/layout.h"
#include "engine/store/record_index.h"
#include "engine/store/slot_table.h"

namespace geodesic {

// A lock-free set of states of any width, compared whole, that grows by itself. It works on
// batches so that it can fetch many slots from memory at once.
//
// A narrow state lies in the table itself, and the bits that it leaves free are put to use: states
// that differ only in their last few bits share a slot, with a flag for each. A move changes little
// of a state, so this shrinks the table and keeps it in the cache. Wider states lie in logs, which
// must then outlive the set.
class StateSet {
 public:
  // `capacity` counts slots: at most one for each state.
  StateSet(MemoryBudget& budget, const Layout& layout, std::size_t capacity = 0);

  static std::size_t capacity_of(std::size_t bytes) {
    return static_cast<std::size_t>(bytes * SlotTable::kLoad / sizeof(Word));
  }

  bool points_into_logs() const { return packing_.flag_bits == 0; }

  // Adds the states, and appends those that were new to the calling thread's log. Of threads that
  // race to add one state, exactly one logs it. Overwrites `states`. Returns the slots it took.
  std::size_t insert(std::span<Word> states, StateLog& log);

  // Adds states that already lie in a log. Returns the slots it took.
  std::size_t insert_logged(StateBatch states);

  bool contains(StateView state) const;
  void prefetch(StateView state) const;

  // The table's memory, for a caller that wants its pages mapped in parallel.
  std::span<Word> slots() const { return table_.homes().slots; }

  // No other thread may be using the set.
  void free_outgrown() { table_.free_outgrown(); }

 private:
  // A narrow state's slot: its high bits as the key, above a flag for each value of its low bits.
  struct Packing {
    Word key_of(Word state) const { return (state & ~low_bits) << key_shift; }
    Word flag_of(Word state) const { return Word{1} << (state & low_bits); }
    Word key_bits() const { return ~(flag_bits | SlotTable::kSealed); }

    Word low_bits = 0;
    Word flag_bits = 0;
    int key_shift = 0;
  };

  static Packing packing_for(const Layout& layout);

  std::span<Word> drop_known(std::span<Word> states) const;
  Word insert_narrow(Word key, Word flags);
  std::size_t insert_wide(StateBatch states, StateLog* log);
  void help_to_grow();

  std::size_t words_;
  Packing packing_;
  SlotTable table_;
  RecordIndex records_;
};

}  // namespace geodesic

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/model/state.h"
#include "engine/store/slot_table.h"

namespace geodesic {

// Numbers distinct states from 0, for one thread. A wide state is kept as the few words in which it
// differs from an earlier one, so it takes tens of bytes whatever its width. Comparisons are exact.
class StateTree {
 public:
  using Id = std::uint32_t;

  // The root is number 0.
  StateTree(MemoryBudget& budget, StateView root);

  // The number of `state`, and whether it is new. `base_state` is state number `base`.
  std::pair<Id, bool> insert(StateView state, Id base, StateView base_state);

  void read(Id id, std::span<Word> state);

  std::size_t size() const { return records_.size(); }

  // The differences that were followed since the last call: a measure of work.
  std::uint64_t take_steps() { return std::exchange(steps_, 0); }

 private:
  static constexpr Id kWhole = UINT32_MAX;

  struct Record {
    // The state if `base` is kWhole. Otherwise a count, and that many pairs of a word's index and
    // the bits in which it differs from the base's.
    const Word* words;
    Id base;
    std::uint32_t hash;
  };

  const Word* keep(StateView words);
  bool holds(Id id, StateView state);
  void flip(Id id, std::span<Word> state) const;

  std::size_t words_;
  StateLog log_;
  SlotTable table_;
  Reservation records_memory_;
  std::vector<Record> records_;
  std::uint64_t steps_ = 0;
  std::vector<Word> difference_;
  std::vector<Word> other_;
  std::vector<Id> chain_;
};

}  // namespace geodesic

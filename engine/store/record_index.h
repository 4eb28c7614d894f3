#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include "engine/model/state.h"
#include "engine/store/slot_table.h"
#include "engine/store/state_hash.h"

namespace geodesic {

// Finds records that begin with a state and lie in a StateLog. A slot holds the record's address,
// which on Linux fits 48 bits, under 15 bits of hash that spare most visits to other records.
class RecordIndex {
 public:
  RecordIndex(SlotTable& table, std::size_t state_words) : table_(table), words_(state_words) {}

  Word* find(StateView state, Word hash) const {
    return record_at(table_.find(hash, 0, Matches{state, hash}));
  }

  // The record that already had this one's state, or null if this one went in.
  Word* insert(const Word* record, Word hash) {
    const Word slot = (hash << kAddressBits & kHashBits) | std::bit_cast<Word>(record);
    return record_at(table_.insert(hash, slot, 0, Matches{{record, words_}, hash}));
  }

  static void prefetch(Word slot) { __builtin_prefetch(record_at(slot)); }

  void help_to_grow() {
    table_.help_to_grow(
        0,
        [this](Word slot) {
          return hash_of({record_at(slot), words_});
        },
        words_);
  }

 private:
  static constexpr int kAddressBits = 48;
  static constexpr Word kHashBits = ~Word{0} << kAddressBits & ~SlotTable::kSealed;

  struct Matches {
    StateView state;
    Word hash;

    bool operator()(Word slot) const {
      return ((slot ^ hash << kAddressBits) & kHashBits) == 0 &&
             std::equal(state.begin(), state.end(), record_at(slot));
    }
  };

  static Word* record_at(Word slot) {
    return std::bit_cast<Word*>(slot & ((Word{1} << kAddressBits) - 1));
  }

  SlotTable& table_;
  std::size_t words_;
};

}  // namespace geodesic

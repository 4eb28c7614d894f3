#include "engine/store/state_set.h"

#include <algorithm>
#include <array>

#include "engine/store/state_hash.h"

namespace geodesic {
namespace {

// States whose slots are fetched together. Many share a slot, so it takes this many to keep the
// memory busy.
constexpr std::size_t kGroup = 256;

}  // namespace

StateSet::StateSet(MemoryBudget& budget, const Layout& layout, std::size_t capacity)
    : words_(layout.words()),
      packing_(packing_for(layout)),
      table_(budget, capacity),
      records_(table_, words_) {}

StateSet::Packing StateSet::packing_for(const Layout& layout) {
  for (int low = 5; low > 0; --low) {
    const int flags = 1 << low;
    if (layout.bits() + flags - low < 64) {
      return {Word(flags - 1), (Word{1} << flags) - 1, flags - low};
    }
  }
  return {};
}

std::size_t StateSet::insert(std::span<Word> states, StateLog& log) {
  help_to_grow();
  if (points_into_logs()) return insert_wide(states, &log);

  // Two passes, so that whether a state is new is seldom a branch in either.
  const SlotTable::Homes homes = table_.homes();
  const Packing packing = packing_;
  std::size_t slots_taken = 0;
  Word* added = states.data();
  for (const Word state : drop_known(states)) {
    const Word key = packing.key_of(state);
    const Word flag = packing.flag_of(state);
    Word& home = *homes.of(hash_of(key));
    Word before = SlotTable::load(home);
    const bool is_home = (before == SlotTable::kEmpty) | ((before & ~packing.flag_bits) == key);
    if (!is_home || !std::atomic_ref(home).compare_exchange_strong(before, before | key | flag)) {
      before = insert_narrow(key, flag);
    }
    *added = state;
    added += (before & flag) == 0 ? 1 : 0;
    slots_taken += before == SlotTable::kEmpty ? 1 : 0;
  }
  log.append({states.data(), added});
  return slots_taken;
}

std::size_t StateSet::insert_logged(StateBatch states) {
  help_to_grow();
  if (points_into_logs()) return insert_wide(states, nullptr);
  std::size_t slots_taken = 0;
  for (std::size_t index = 0; index < states.size(); ++index) {
    if (index + 32 < states.size()) prefetch(states.subspan(index + 32, 1));
    const Word before =
        insert_narrow(packing_.key_of(states[index]), packing_.flag_of(states[index]));
    slots_taken += before == SlotTable::kEmpty ? 1 : 0;
  }
  return slots_taken;
}

bool StateSet::contains(StateView state) const {
  if (points_into_logs()) return records_.find(state, hash_of(state)) != nullptr;
  const Word key = packing_.key_of(state[0]);
  const auto has_key = [&](Word held) { return (held & packing_.key_bits()) == key; };
  return table_.find(hash_of(key), packing_.flag_of(state[0]), has_key) != SlotTable::kEmpty;
}

void StateSet::prefetch(StateView state) const {
  const Word hash = points_into_logs() ? hash_of(state) : hash_of(packing_.key_of(state[0]));
  __builtin_prefetch(table_.homes().of(hash));
}

// Moves the states that are not in their home slots to the front, and returns them.
std::span<Word> StateSet::drop_known(std::span<Word> states) const {
  const SlotTable::Homes homes = table_.homes();
  const Packing packing = packing_;
  std::array<Word*, kGroup> home_of;
  Word* kept = states.data();
  for (std::size_t first = 0; first < states.size(); first += kGroup) {
    const std::span<Word> group = states.subspan(first, std::min(kGroup, states.size() - first));
    for (std::size_t index = 0; index < group.size(); ++index) {
      __builtin_prefetch(home_of[index] = homes.of(hash_of(packing.key_of(group[index]))));
    }
    for (std::size_t index = 0; index < group.size(); ++index) {
      const Word state = group[index];
      const Word flag = packing.flag_of(state);
      const Word held = SlotTable::load(*home_of[index]) & (packing.key_bits() | flag);
      *kept = state;
      kept += held != (packing.key_of(state) | flag) ? 1 : 0;
    }
  }
  return {states.data(), kept};
}

Word StateSet::insert_narrow(Word key, Word flags) {
  const auto has_key = [key, bits = packing_.key_bits()](Word held) {
    return (held & bits) == key;
  };
  return table_.insert(hash_of(key), key | flags, flags, has_key);
}

std::size_t StateSet::insert_wide(StateBatch states, StateLog* log) {
  const SlotTable::Homes homes = table_.homes();
  std::array<Word, kGroup> hashes;
  std::size_t slots_taken = 0;
  while (!states.empty()) {
    const std::size_t count = std::min(kGroup, states.size() / words_);
    for (std::size_t index = 0; index < count; ++index) {
      hashes[index] = hash_of(states.subspan(index * words_, words_));
      __builtin_prefetch(homes.of(hashes[index]));
    }
    for (std::size_t index = 0; index < count; ++index) {
      RecordIndex::prefetch(SlotTable::load(*homes.of(hashes[index])));
    }
    for (std::size_t index = 0; index < count; ++index, states = states.subspan(words_)) {
      const Word* record = states.data();
      if (log != nullptr) {
        if (records_.find(states.first(words_), hashes[index]) != nullptr) continue;
        record = std::copy_n(states.data(), words_, log->next()) - words_;
      }
      if (records_.insert(record, hashes[index]) != nullptr) continue;
      if (log != nullptr) log->keep();
      ++slots_taken;
    }
  }
  return slots_taken;
}

void StateSet::help_to_grow() {
  if (points_into_logs()) return records_.help_to_grow();
  table_.help_to_grow(packing_.flag_bits,
                      [this](Word slot) { return hash_of(slot & packing_.key_bits()); });
}

}  // namespace geodesic

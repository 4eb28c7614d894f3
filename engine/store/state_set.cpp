#include "engine/store/state_set.h"

#include <algorithm>

#include "engine/store/state_hash.h"

namespace geodesic {
namespace {

// About as many cache misses as a core keeps in flight.
constexpr std::size_t kLookAhead = 32;

// Calls visit(state, line) on each one-word state, its home line having been prefetched.
template <class Visit>
void for_each_home(SlotTable::Lines lines, StateBatch states, Visit visit) {
  std::array<Word*, kLookAhead> homes;
  const auto fetch = [&](std::size_t index) {
    __builtin_prefetch(homes[index % kLookAhead] = lines.home(hash_of(states[index])));
  };
  for (std::size_t index = 0; index < std::min(kLookAhead, states.size()); ++index) fetch(index);
  for (std::size_t index = 0; index < states.size(); ++index) {
    Word* home = homes[index % kLookAhead];
    if (index + kLookAhead < states.size()) fetch(index + kLookAhead);
    visit(states[index], home);
  }
}

// Reads the whole line, because a loop that stopped early would be mispredicted.
bool line_holds(Word* line, Word state) {
  bool found = false;
#pragma GCC unroll 8
  for (std::size_t at = 0; at < SlotTable::kLineSlots; ++at) {
    found |= SlotTable::load(line[at]) == state;
  }
  return found;
}

// Puts the state in its home line if that is plainly right. A line fills from the left, so if the
// exchange succeeds, every slot before it was read and holds another state.
bool claim_in_line(Word* line, Word state) {
  std::size_t others = 0;
  bool found = false;
#pragma GCC unroll 8
  for (std::size_t at = 0; at < SlotTable::kLineSlots; ++at) {
    const Word held = SlotTable::load(line[at]);
    others += SlotTable::can_hold(held) ? 1 : 0;
    found |= held == state;
  }
  Word empty = SlotTable::kEmpty;
  return !found && others < SlotTable::kLineSlots &&
         std::atomic_ref(line[others]).compare_exchange_strong(empty, state);
}

}  // namespace

void StateSet::insert(std::span<Word> states, StateLog& log) {
  help_to_grow();
  if (points_into_logs()) return insert_wide(states, &log);
  // Two passes, so that whether a state is new is not a branch in either.
  const SlotTable::Lines lines = table_.lines();
  Word* added = states.data();
  for (const Word state : drop_known_words(states)) {
    *added = state;
    added += insert_word(lines.home(hash_of(state)), state) ? 1 : 0;
  }
  log.append({states.data(), added});
}

void StateSet::insert_logged(StateBatch states) {
  help_to_grow();
  if (points_into_logs()) return insert_wide(states, nullptr);
  for_each_home(table_.lines(), states, [&](Word state, Word* home) { insert_word(home, state); });
}

bool StateSet::contains(StateView state) const {
  if (points_into_logs()) return records_.find(state, hash_of(state)) != nullptr;
  const Word word = state[0];
  if (!SlotTable::can_hold(word)) return has_reserved_[word & 1];
  return table_.find(hash_of(word), [word](Word held) { return held == word; }) == word;
}

void StateSet::prefetch(StateView state) const {
  __builtin_prefetch(table_.lines().home(points_into_logs() ? hash_of(state) : hash_of(state[0])));
}

std::span<Word> StateSet::drop_known_words(std::span<Word> states) const {
  Word* kept = states.data();
  for_each_home(table_.lines(), states, [&](Word state, Word* home) {
    *kept = state;
    kept += static_cast<int>(!line_holds(home, state)) | int{!SlotTable::can_hold(state)};
  });
  return {states.data(), kept};
}

inline bool StateSet::insert_word(Word* home, Word state) {
  if (!SlotTable::can_hold(state)) return !has_reserved_[state & 1].exchange(true);
  return claim_in_line(home, state) || table_.insert(hash_of(state), state, [state](Word held) {
    return held == state;
  }) == SlotTable::kEmpty;
}

void StateSet::insert_wide(StateBatch states, StateLog* log) {
  const SlotTable::Lines lines = table_.lines();
  std::array<Word, kLookAhead> hashes;
  while (!states.empty()) {
    const std::size_t count = std::min(kLookAhead, states.size() / words_);
    for (std::size_t index = 0; index < count; ++index) {
      hashes[index] = hash_of(states.subspan(index * words_, words_));
      __builtin_prefetch(lines.home(hashes[index]));
    }
    for (std::size_t index = 0; index < count; ++index, states = states.subspan(words_)) {
      if (log == nullptr) {
        records_.insert(states.data(), hashes[index]);
      } else if (records_.find(states.first(words_), hashes[index]) == nullptr) {
        Word* record = log->next();
        std::copy_n(states.data(), words_, record);
        if (records_.insert(record, hashes[index]) == nullptr) log->keep();
      }
    }
  }
}

void StateSet::help_to_grow() {
  if (points_into_logs()) return records_.help_to_grow();
  table_.help_to_grow([](Word state) { return hash_of(state); });
}

}  // namespace geodesic

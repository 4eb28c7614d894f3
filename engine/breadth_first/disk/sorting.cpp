#include "engine/breadth_first/disk/sorted_run.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <ranges>
#include <utility>

namespace geodesic {
namespace {

constexpr int kMostDigitBits = 11;
constexpr std::size_t kFewStates = 48;
constexpr std::size_t kCachedStates = 1 << 16;

template <std::size_t kWords>
struct Narrow {
  bool operator<(const Narrow& other) const {
    for (std::size_t word = kWords - 1; word > 0; --word) {
      if (words[word] != other.words[word]) return words[word] < other.words[word];
    }
    return words[0] < other.words[0];
  }

  std::array<Word, kWords> words;
};

struct Digit {
  std::size_t word;
  int shift, bits;
};

// Copies the states to `sorted` in the order of one digit. Those that tie keep their order.
template <class Record>
void distribute(std::span<Record> states, Digit digit, Record* sorted, std::size_t* ends) {
  const Word mask = (Word{1} << digit.bits) - 1;
  const auto value = [=](const Record& state) {
    return state.words[digit.word] >> digit.shift & mask;
  };
  std::fill_n(ends, mask + 1, 0);
  for (const Record& state : states) ++ends[value(state)];
  std::exclusive_scan(ends, ends + mask + 1, ends, std::size_t{0});
  for (const Record& state : states) sorted[ends[value(state)]++] = state;
}

// Splits by the highest bits that differ, until a part fits the cache and has few digits left.
// Those are then sorted from the lowest up, which needs no branches.
template <std::size_t kWords>
void radix_sort(std::span<Narrow<kWords>> states, Narrow<kWords>* scratch) {
  if (states.size() <= kFewStates) return std::sort(states.begin(), states.end());
  std::array<Word, kWords> differing = {};
  for (const auto& state : states) {
    for (std::size_t word = 0; word < kWords; ++word) {
      differing[word] |= state.words[word] ^ states[0].words[word];
    }
  }
  std::size_t word = kWords - 1;
  while (word > 0 && differing[word] == 0) --word;
  if (differing[word] == 0) return;
  const auto top = static_cast<int>(std::bit_width(differing[word]));
  const int widest = std::min(kMostDigitBits, static_cast<int>(std::bit_width(states.size())));
  const int digits = (top + widest - 1) / widest;
  std::array<std::size_t, 1 << kMostDigitBits> ends;

  if (word == 0 && digits <= 3 && states.size() <= kCachedStates) {
    std::span<Narrow<kWords>> from = states;
    for (int digit = 0; digit < digits; ++digit) {
      const int bits = (top + digits - 1) / digits;
      distribute(from, {0, digit * bits, bits}, scratch, ends.data());
      from = {std::exchange(scratch, from.data()), from.size()};
    }
    if (from.data() != states.data()) std::ranges::copy(from, states.begin());
    return;
  }
  const int bits = std::min({top, widest - 2, 8});
  distribute(states, {word, top - bits, bits}, scratch, ends.data());
  std::size_t begin = 0;
  for (const std::size_t end : std::span(ends).first(std::size_t{1} << bits)) {
    radix_sort<kWords>({scratch + begin, end - begin}, states.data() + begin);
    std::copy(scratch + begin, scratch + end, states.data() + begin);
    begin = end;
  }
}

template <std::size_t kWords>
std::span<Word> sort_narrow(std::span<Word> batch, std::span<Word> scratch) {
  using Record = Narrow<kWords>;
  const std::span states(reinterpret_cast<Record*>(batch.data()), batch.size() / kWords);
  radix_sort(states, reinterpret_cast<Record*>(scratch.data()));
  std::size_t kept = 1;
  Record before = states[0];
  for (const Record state : states.subspan(1)) {
    states[kept] = state;
    kept += std::exchange(before, state) < state ? 1 : 0;
  }
  return batch.first(kept * kWords);
}

// Wide states are sorted by their places, and then moved once.
std::span<Word> sort_wide(std::span<Word> batch, std::size_t words, std::span<Word> scratch) {
  const auto state_at = [&](Word place) { return batch.subspan(place * words, words); };
  const std::span<Word> order = scratch.first(batch.size() / words);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, state_less, state_at);
  State lifted(words);
  for (Word first = 0; first < order.size(); ++first) {
    if (order[first] == first) continue;
    std::ranges::copy(state_at(first), lifted.begin());
    for (Word hole = first; order[hole] != hole; hole = std::exchange(order[hole], hole)) {
      const StateView next = order[hole] == first ? StateView(lifted) : state_at(order[hole]);
      std::ranges::copy(next, state_at(hole).begin());
    }
  }
  std::size_t kept = 1;
  for (std::size_t place = 1; place < order.size(); ++place) {
    if (same_state(state_at(place), state_at(kept - 1))) continue;
    if (kept != place) std::ranges::copy(state_at(place), state_at(kept).begin());
    ++kept;
  }
  return batch.first(kept * words);
}

template <class Test>
StateBatch states_while(StateBatch sorted, std::size_t words, Test test) {
  const auto places = std::views::iota(std::size_t{0}, sorted.size() / words);
  const auto end = std::ranges::partition_point(
      places, [&](std::size_t place) { return test(sorted.subspan(place * words, words)); });
  return sorted.first((end - places.begin()) * words);
}

}  // namespace

std::span<Word> sort_unique(std::span<Word> states, std::size_t words, std::span<Word> scratch) {
  if (states.empty()) return states;
  if (words == 1) return sort_narrow<1>(states, scratch);
  if (words == 2) return sort_narrow<2>(states, scratch);
  return sort_wide(states, words, scratch);
}

StateBatch states_below(StateBatch sorted, StateView bound) {
  return states_while(sorted, bound.size(),
                      [&](StateView state) { return state_less(state, bound); });
}

StateBatch states_up_to(StateBatch sorted, StateView bound) {
  return states_while(sorted, bound.size(),
                      [&](StateView state) { return !state_less(bound, state); });
}

Word* sift(StateBatch states, StateBatch known, std::size_t words, Keep keep, Word* out) {
  constexpr std::size_t kLopsided = 16;
  const bool searches = known.size() > kLopsided * states.size();
  const Word* state = states.data();
  const Word* const end = state + states.size();
  if (words == 1 && !searches) {
    const bool members = keep == Keep::members;
    for (std::size_t at = 0; state != end && at != known.size();) {
      const Word mine = *state;
      const Word theirs = known[at];
      *out = mine;
      out += static_cast<int>(members ? mine == theirs : mine < theirs);
      state += static_cast<int>(mine <= theirs);
      at += static_cast<int>(theirs <= mine);
    }
    known = {};
  }
  for (; state != end; state += words) {
    const StateView mine(state, words);
    if (searches) known = known.subspan(states_below(known, mine).size());
    while (!known.empty() && state_less(known.first(words), mine)) known = known.subspan(words);
    const bool is_member = !known.empty() && same_state(known.first(words), mine);
    if (is_member != (keep == Keep::members)) continue;
    for (const Word word : mine) *out++ = word;
  }
  return out;
}

}  // namespace geodesic

#include "engine/cluster/owners.h"

#include <bit>

#include "engine/runtime/vectorized.h"

namespace geodesic {
namespace {

constexpr std::size_t kRoutedAtOnce = 64;

// A bit for each state of a group, set if another rank owns it.
Word foreign_in(StateBatch group, std::size_t words, Owners owners, int rank) {
  Word foreign = 0;
  if (words == 1) {
    const auto is_foreign = owners.foreign_to(rank);
    for (Word index = 0; index < group.size(); ++index)
      foreign |= Word{is_foreign(group[index])} << index;
  } else {
    for (Word index = 0; index * words < group.size(); ++index)
      foreign |= Word{owners.of(group.subspan(index * words, words)) != rank} << index;
  }
  return foreign;
}

}  // namespace

void Owners::route(std::span<Word> states, Exchange& exchange, int thread,
                   Exchange::Store store) const {
  const std::size_t made = states.size();
  // A state that stays is not even copied: the last one fills the place of each that leaves.
  for (std::size_t end = exchange.is_alone() ? 0 : made; end > 0;) {
    const std::size_t begin = end - std::min(end, kRoutedAtOnce * words_);
    const std::span<Word> group = states.subspan(begin, end - begin);
    for (Word foreign = vectorized<foreign_in>(group, words_, *this, exchange.rank());
         foreign != 0;) {
      const int index = std::bit_width(foreign) - 1;
      const std::span<Word> state = group.subspan(index * words_, words_);
      exchange.send(of(state), state, thread, store);
      const StateView last = states.last(words_);
      for (std::size_t word = 0; word < words_; ++word) state[word] = last[word];
      states = states.first(states.size() - words_);
      foreign ^= Word{1} << index;
    }
    end = begin;
  }
  store(states, thread);
  exchange.keep_up(made, thread, store);
}

}  // namespace geodesic

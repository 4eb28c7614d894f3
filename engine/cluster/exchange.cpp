#include "engine/cluster/exchange.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/runtime/vectorized.h"
#include "engine/store/least_states.h"

namespace geodesic {
namespace {

// Parcels are as large as pays off, unless there are so many ranks that they would outgrow a cache.
constexpr std::size_t kMostParcelWords = 4096;
constexpr std::size_t kLeastParcelWords = 256;
constexpr std::size_t kOutboxWords = 1 << 19;

// A thread looks for parcels after generating this much: some tens of microseconds.
constexpr std::size_t kWordsBetweenReceiving = 8192;

std::size_t parcel_words_for(std::size_t words, int ranks) {
  const std::size_t room = std::clamp(kOutboxWords / ranks, kLeastParcelWords, kMostParcelWords);
  return std::max<std::size_t>(1, room / words) * words;
}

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

Exchange::Exchange(Cluster& cluster, const Layout& layout, Runtime& runtime)
    : cluster_(cluster),
      runtime_(runtime),
      owners_(layout, cluster.ranks()),
      words_(layout.words()),
      parcel_words_(parcel_words_for(words_, cluster.ranks())),
      memory_(runtime.memory(),
              (2 * runtime.threads() * cluster.ranks() + Cluster::kMostUndelivered) *
                  parcel_words_ * sizeof(Word)),
      outboxes_(runtime.threads()) {
  for (Outbox& outbox : outboxes_) outbox.parcels.resize(cluster.ranks());
}

void Exchange::route(std::span<Word> states, int thread, Store store) {
  const auto take = [&](std::span<Word> come) { store(come, thread); };
  Outbox& outbox = outboxes_[thread];
  outbox.words_since_receiving += states.size();
  // A state that stays is not even copied: the last one fills the place of each that leaves.
  for (std::size_t end = states.size(); end > 0;) {
    const std::size_t begin = end - std::min(end, kRoutedAtOnce * words_);
    const std::span<Word> group = states.subspan(begin, end - begin);
    for (Word foreign = vectorized<foreign_in>(group, words_, owners_, cluster_.rank());
         foreign != 0;) {
      const int index = std::bit_width(foreign) - 1;
      const std::span<Word> state = group.subspan(index * words_, words_);
      send(state, outbox, take);
      const StateView last = states.last(words_);
      for (std::size_t word = 0; word < words_; ++word) state[word] = last[word];
      states = states.first(states.size() - words_);
      foreign ^= Word{1} << index;
    }
    end = begin;
  }
  take(states);
  if (outbox.words_since_receiving < kWordsBetweenReceiving) return;
  outbox.words_since_receiving = 0;
  cluster_.receive(take);
}

void Exchange::send(StateView state, Outbox& outbox, Cluster::Take take) {
  const int owner = owners_.of(state);
  Parcel& parcel = outbox.parcels[owner];
  if (parcel.empty()) parcel.reserve(parcel_words_ + 1);  // the cluster adds a word
  for (const Word word : state) parcel.push_back(word);
  if (parcel.size() == parcel_words_) cluster_.send(owner, std::exchange(parcel, {}), take);
}

void Exchange::finish_layer(int threads, Store store) {
  std::vector<Parcel> remainders(cluster_.ranks());
  for (Outbox& outbox : std::span(outboxes_).first(threads)) {
    for (int rank = 0; rank < cluster_.ranks(); ++rank) {
      Parcel& parcel = outbox.parcels[rank];
      remainders[rank].insert(remainders[rank].end(), parcel.begin(), parcel.end());
      parcel.clear();
    }
  }
  cluster_.send_last(std::move(remainders));
  runtime_.parallel_for(threads, [&](std::size_t, int thread) {
    cluster_.receive_rest([&](std::span<Word> come) { store(come, thread); });
  });
  cluster_.end_round();
}

std::vector<State> Exchange::least_of_all(const std::vector<State>& mine, std::size_t count) const {
  Parcel offered;
  for (const State& state : mine) offered.insert(offered.end(), state.begin(), state.end());
  // A search for one state is made in every layer, and is not worth a round to learn its size.
  const std::size_t gathered = count == 1 ? 0 : cluster_.sum({offered.size()}).front();
  const Reservation memory(runtime_.memory(), gathered * sizeof(Word));
  LeastStates least(count);
  for (const Parcel& states : cluster_.share(offered)) {
    for_each_state(states, words_, [&](StateView state) { least.offer(state); });
  }
  return least.states();
}

}  // namespace geodesic

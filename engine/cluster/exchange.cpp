#include "engine/cluster/exchange.h"

#include <algorithm>
#include <utility>

#include "engine/core/least_states.h"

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
  for_each_state(set_aside_foreign(states, outbox), words_, [&](StateView state) {
    const int owner = owners_.of(state);
    Parcel& parcel = outbox.parcels[owner];
    if (parcel.empty()) parcel.reserve(parcel_words_ + 1);  // the cluster adds a word
    for (const Word word : state) parcel.push_back(word);
    if (parcel.size() == parcel_words_) cluster_.send(owner, std::exchange(parcel, {}), take);
  });
  take(states);
  if (outbox.words_since_receiving < kWordsBetweenReceiving) return;
  outbox.words_since_receiving = 0;
  cluster_.receive(take);
}

// Leaves this rank's states in `states`, and returns the others.
std::span<Word> Exchange::set_aside_foreign(std::span<Word>& states, Outbox& outbox) const {
  if (outbox.leaving.size() < states.size()) outbox.leaving.resize(states.size());
  const Owners owners = owners_;
  const int rank = cluster_.rank();
  Word* staying = states.data();
  Word* leaving = outbox.leaving.data();
  if (words_ == 1) {
    // Whose a state is cannot be predicted, so it is not a branch.
    for (const Word state : states) {
      const std::size_t stays = owners.of(state) == rank ? 1 : 0;
      *staying = *leaving = state;
      staying += stays;
      leaving += 1 - stays;
    }
  } else {
    for_each_state(states, words_, [&](StateView state) {
      Word*& end = owners.of(state) == rank ? staying : leaving;
      for (const Word word : state) *end++ = word;
    });
  }
  states = {states.data(), staying};
  return {outbox.leaving.data(), leaving};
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
  LeastStates least(count);
  for (const Parcel& states : cluster_.share(offered)) {
    for_each_state(states, words_, [&](StateView state) { least.offer(state); });
  }
  return least.states();
}

}  // namespace geodesic

#include "engine/cluster/exchange.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/store/least_states.h"

namespace geodesic {
namespace {

// Parcels are as large as pays off, unless there are so many ranks that they would outgrow a cache.
constexpr std::size_t kMostParcelWords = 4096;
constexpr std::size_t kLeastParcelWords = 256;
constexpr std::size_t kOutboxWords = 1 << 19;

// A thread looks for parcels after making this much: some tens of microseconds.
constexpr std::size_t kWordsBetweenReceiving = 8192;

}  // namespace

Exchange::Exchange(Cluster* cluster, std::size_t record_words, Runtime& runtime)
    : cluster_(cluster),
      runtime_(runtime),
      rank_(is_alone() ? 0 : cluster->rank()),
      ranks_(is_alone() ? 1 : cluster->ranks()),
      record_words_(record_words),
      full_words_(std::clamp(kOutboxWords / ranks_, kLeastParcelWords, kMostParcelWords)),
      memory_(runtime.memory()) {
  if (is_alone()) return;
  memory_.resize((2 * runtime.threads() * ranks_ + Cluster::kMostUndelivered) *
                 (full_words_ + record_words) * sizeof(Word));
  outboxes_.resize(runtime.threads(), {std::vector<Parcel>(ranks_)});
}

void Exchange::send_full(int to, int thread, Store store) {
  cluster_->send(to, std::exchange(outboxes_[thread].parcels[to], {}),
                 [&](std::span<Word> come) { store(come, thread); });
}

void Exchange::keep_up(std::size_t words, int thread, Store store) {
  if (is_alone()) return;
  std::size_t& made = outboxes_[thread].words_since_receiving;
  made += words;
  if (made < kWordsBetweenReceiving) return;
  made = 0;
  cluster_->receive([&](std::span<Word> come) { store(come, thread); });
}

void Exchange::finish_layer(int threads, Store store) {
  if (is_alone()) return;
  std::vector<Parcel> remainders(ranks_);
  for (Outbox& outbox : std::span(outboxes_).first(threads)) {
    for (int rank = 0; rank < ranks_; ++rank) {
      Parcel& parcel = outbox.parcels[rank];
      remainders[rank].insert(remainders[rank].end(), parcel.begin(), parcel.end());
      parcel.clear();
    }
  }
  cluster_->send_last(std::move(remainders));
  runtime_.parallel_for(threads, [&](std::size_t, int thread) {
    cluster_->receive_rest([&](std::span<Word> come) { store(come, thread); });
  });
  cluster_->end_round();
}

void Exchange::add_up(std::initializer_list<std::uint64_t*> counts) const {
  if (is_alone()) return;
  Parcel values;
  for (const std::uint64_t* count : counts) values.push_back(*count);
  add_up(values);
  for (std::size_t at = 0; at < values.size(); ++at) *counts.begin()[at] = values[at];
}

void Exchange::add_up(std::vector<std::uint64_t>& counts) const {
  if (!is_alone()) counts = cluster_->sum(counts);
}

std::vector<State> Exchange::least_of_all(std::vector<State> mine, std::size_t count) const {
  if (is_alone()) return mine;
  Parcel offered{mine.empty() ? 1 : mine.front().size()};
  for (const State& state : mine) offered.insert(offered.end(), state.begin(), state.end());
  // A search for one state is made in every layer, and is not worth a round to learn its size.
  const std::size_t gathered = count == 1 ? 0 : cluster_->sum({offered.size()}).front();
  const Reservation memory(runtime_.memory(), gathered * sizeof(Word));
  LeastStates least(count);
  for (const Parcel& states : cluster_->share(offered)) {
    for_each_state(std::span(states).subspan(1), states.front(),
                   [&](StateView state) { least.offer(state); });
  }
  return least.states();
}

State Exchange::least_of_all(std::optional<State> mine) const {
  const std::vector<State> least =
      least_of_all(mine ? std::vector{std::move(*mine)} : std::vector<State>(), 1);
  if (least.empty()) throw std::logic_error("a state has no neighbour in the layer before it");
  return least.front();
}

}  // namespace geodesic

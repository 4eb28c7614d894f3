#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

#include "engine/cluster/cluster.h"
#include "engine/model/outcome.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// What the ranks' parts of one sweep tell each other. In a single process it does nothing.
//
// Records go to the ranks that own them while a layer is still being made. Each thread fills a
// parcel for each rank, sends it when it is full, and now and then takes in what has come. The
// memory for this is fixed, however large the layer.
class Exchange {
 public:
  // Takes whole records that were sent to this rank, on the given thread. It may overwrite them.
  using Store = absl::FunctionRef<void(std::span<Word>, int thread)>;

  // `cluster` may be null. No record has more than `record_words`.
  Exchange(Cluster* cluster, std::size_t record_words, Runtime& runtime);

  bool is_alone() const { return cluster_ == nullptr; }
  int rank() const { return rank_; }
  int ranks() const { return ranks_; }

  void send(int to, std::span<const Word> record, int thread, Store store) {
    Parcel& parcel = outboxes_[thread].parcels[to];
    if (parcel.empty()) parcel.reserve(full_words_ + record_words_);
    for (const Word word : record) parcel.push_back(word);
    if (parcel.size() >= full_words_) send_full(to, thread, store);
  }

  // Every thread calls it as it goes, with about how many words it has made meanwhile.
  void keep_up(std::size_t words, int thread, Store store);

  // All ranks call the rest together.

  // On return, the first `threads` have stored all that was sent.
  void finish_layer(int threads, Store store);

  // Each count becomes the sum over all ranks.
  void add_up(std::initializer_list<std::uint64_t*> counts) const;
  void add_up(std::vector<std::uint64_t>& counts) const;
  bool any(bool mine) const { return is_alone() ? mine : cluster_->any(mine); }

  // The least `count` of all ranks' states.
  std::vector<State> least_of_all(std::vector<State> mine, std::size_t count) const;

  // The least of all ranks' states, of which there must be one.
  State least_of_all(std::optional<State> mine) const;

 private:
  struct alignas(64) Outbox {
    std::vector<Parcel> parcels;  // by rank
    std::size_t words_since_receiving = 0;
  };

  void send_full(int to, int thread, Store store);

  Cluster* cluster_;
  Runtime& runtime_;
  int rank_, ranks_;
  std::size_t record_words_, full_words_;
  Reservation memory_;
  std::vector<Outbox> outboxes_;
};

// The work of one layer, which becomes that of all ranks once the layer is whole.
class LayerCost {
 public:
  explicit LayerCost(Cost& total) : total_(total), before_(total) {}

  Cost own() const {
    return {total_.expanded - before_.expanded, total_.generated - before_.generated};
  }

  // In one round with two other counts.
  void add_up(const Exchange& exchange, std::uint64_t& states, std::uint64_t& size) {
    Cost all = own();
    exchange.add_up({&all.expanded, &all.generated, &states, &size});
    (total_ = before_) += all;
  }

 private:
  Cost& total_;
  Cost before_;
};

}  // namespace geodesic

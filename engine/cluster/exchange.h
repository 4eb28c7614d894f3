#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <span>
#include <vector>

#include "engine/cluster/cluster.h"
#include "engine/cluster/owners.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// Takes the children of a layer to the ranks that own them, while the layer is still being
// expanded. Each thread fills a parcel for each rank, sends it when it is full, and between
// batches takes in what has come. The memory for this is fixed, however large the layer.
class Exchange {
 public:
  // Stores states of this rank, on the given thread. It may overwrite them.
  using Store = absl::FunctionRef<void(std::span<Word>, int thread)>;

  Exchange(Cluster& cluster, const Layout& layout, Runtime& runtime);

  Cluster& cluster() const { return cluster_; }
  bool owns(StateView state) const { return owners_.of(state) == cluster_.rank(); }

  // Stores those of `states` that are this rank's, and sends the others.
  void route(std::span<Word> states, int thread, Store store);

  // All ranks call it after a layer. On return, the first `threads` have stored all that was sent.
  void finish_layer(int threads, Store store);

  // The least `count` of all ranks' states.
  std::vector<State> least_of_all(const std::vector<State>& mine, std::size_t count) const;

 private:
  struct alignas(64) Outbox {
    std::vector<Parcel> parcels;  // by rank
    std::size_t words_since_receiving = 0;
  };

  void send(StateView state, Outbox& outbox, Cluster::Take take);

  Cluster& cluster_;
  Runtime& runtime_;
  Owners owners_;
  std::size_t words_;
  std::size_t parcel_words_;
  Reservation memory_;
  std::vector<Outbox> outboxes_;
};

}  // namespace geodesic

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/model/layout.h"
#include "engine/runtime/runtime.h"
#include "engine/store/layer_store.h"
#include "engine/store/state_set.h"

namespace geodesic {

// The set in which a hashed sweep finds its duplicates: every layer from some depth on. The set can
// grow by itself, but starting afresh between layers also sheds the old states.
class SeenLayers {
 public:
  // In a cluster it holds one of so many `shares` of each layer.
  SeenLayers(const Layout& layout, LayerStore& layers, Runtime& runtime, int shares)
      : layout_(layout),
        layers_(layers),
        runtime_(runtime),
        shares_(shares),
        tallies_(runtime.threads()) {}

  const StateSet& set() const { return *set_; }

  // Appends those that are new to the thread's log.
  void insert(std::span<Word> states, int thread) {
    tallies_[thread].slots += set_->insert(states, layers_.log(thread));
  }

  void close_layer(int threads);

  bool has_room_for(std::size_t states) const {
    return slots_taken_ + states * slots_per_state_ <= capacity_;
  }

  // The set may point into the layers from this depth on, so they must be kept.
  std::uint64_t oldest_in_use(std::uint64_t front) const {
    return set_->points_into_logs() ? oldest_ : front;
  }

  void release() { set_.reset(); }

  // After release(): takes in these layers, with room for `expected` states in the next.
  void rebuild(std::uint64_t oldest, std::uint64_t front, std::size_t expected);

 private:
  struct alignas(64) Tally {
    std::size_t slots = 0;
  };

  std::size_t capacity_for(std::size_t held, std::size_t expected) const;

  const Layout& layout_;
  LayerStore& layers_;
  Runtime& runtime_;
  int shares_;

  std::optional<StateSet> set_;
  std::uint64_t oldest_ = 0;
  std::size_t capacity_ = 0;
  std::size_t slots_taken_ = 0;
  double slots_per_state_ = 1;
  std::vector<Tally> tallies_;  // of each thread, since the last layer was closed
};

}  // namespace geodesic

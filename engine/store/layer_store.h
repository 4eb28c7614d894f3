#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "engine/model/state.h"
#include "engine/runtime/runtime.h"
#include "engine/store/state_log.h"

namespace geodesic {

// The layers of a breadth-first search, each a list of runs in the threads' logs. Nothing is copied
// or merged, and a small layer costs no allocation and touches no other thread's data.
class LayerStore {
 public:
  LayerStore(Runtime& runtime, std::size_t words);

  // For a search that resumes: before it closes the layers that it has kept, and after.
  void begin_at(std::uint64_t depth) { first_depth_ = depth; }
  void set_history_bytes(std::uint64_t bytes) { history_bytes_ = bytes; }

  StateLog& log(int thread) { return *logs_[thread]; }

  // Makes a layer of what the first `writers` threads have logged, and returns its size.
  std::uint64_t close_layer(int writers);

  std::uint64_t size(std::uint64_t depth) const { return layers_[depth - first_depth_].states; }

  // What every layer so far would take to keep. The same on any number of threads.
  std::uint64_t history_bytes() const { return history_bytes_; }

  // Counts states that other ranks hold, so that it is also the same on any number of those.
  void add_to_history(std::uint64_t states) { history_bytes_ += states * words_ * sizeof(Word); }

  static std::uint64_t history_bytes_of(std::uint64_t states, std::size_t words) {
    return states * words * sizeof(Word) + sizeof(Layer) + sizeof(StateBatch);
  }

  void forget_before(std::uint64_t depth);

  // Whether scan() shares a layer among threads, if each state costs `effort` simple steps. The
  // answer does not depend on how many there are.
  bool is_shared(std::uint64_t depth, double effort) const;
  int threads_for(std::uint64_t depth, double effort) const;

  // Calls visit(batch, thread) on all of a layer's states.
  void scan(std::uint64_t depth, double effort,
            absl::FunctionRef<void(StateBatch, int)> visit) const;

 private:
  struct Layer {
    std::uint64_t first_run, runs, states;
  };

  Runtime& runtime_;
  std::size_t words_;
  std::vector<std::unique_ptr<StateLog>> logs_;
  int last_writers_ = 1;
  std::deque<StateBatch> runs_;
  std::deque<Layer> layers_;
  Reservation index_memory_;
  std::uint64_t first_run_ = 0;
  std::uint64_t first_depth_ = 0;
  std::uint64_t history_bytes_ = 0;
};

}  // namespace geodesic

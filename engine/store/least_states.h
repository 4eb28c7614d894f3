#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "engine/model/state.h"

namespace geodesic {

// The least few distinct states of those offered, whatever the order of the offers.
class LeastStates {
 public:
  explicit LeastStates(std::size_t count) : count_(count) {}

  void offer(StateView state) {
    if (states_.size() == count_ && (count_ == 0 || !state_less(state, states_.back()))) return;
    const auto place = std::lower_bound(states_.begin(), states_.end(), state, state_less);
    if (place != states_.end() && same_state(*place, state)) return;
    states_.insert(place, to_state(state));
    if (states_.size() > count_) states_.pop_back();
  }

  void merge(const LeastStates& other) {
    for (const State& state : other.states_) offer(state);
  }

  const std::vector<State>& states() const { return states_; }

 private:
  std::size_t count_;
  std::vector<State> states_;
};

// A LeastStates for each thread.
class LeastStatesByThread {
 public:
  LeastStatesByThread(std::size_t count, int threads) : parts_(threads, LeastStates(count)) {}

  LeastStates& operator[](int thread) { return parts_[thread]; }

  std::vector<State> merged() {
    for (std::size_t thread = 1; thread < parts_.size(); ++thread) parts_[0].merge(parts_[thread]);
    return parts_[0].states();
  }

 private:
  absl::InlinedVector<LeastStates, 1> parts_;
};

}  // namespace geodesic

#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace geodesic {

// The variables that took part in recent conflicts, the most active first (VSIDS).
class ActivityHeap {
 public:
  void add_variable() { entries_.emplace_back(); }

  void bump(std::uint32_t variable) {
    Entry& entry = entries_[variable];
    if (entry.activity == 0) bumped_.push_back(variable);
    entry.activity += step_;
    if (entry.place != kNowhere) rise(entry.place, variable);
  }

  void decay() {
    constexpr double kDecay = 0.92;
    constexpr double kLargest = 1e100;
    step_ /= kDecay;
    if (step_ < kLargest) return;
    step_ /= kLargest;
    for (const std::uint32_t variable : bumped_) {
      entries_[variable].activity = std::max(entries_[variable].activity / kLargest, 1e-200);
    }
  }

  void forget() {
    for (const std::uint32_t variable : bumped_) entries_[variable] = {};
    bumped_.clear();
    heap_.clear();
  }

  // Does nothing for a variable that has no activity.
  void insert(std::uint32_t variable) {
    if (entries_[variable].activity == 0 || entries_[variable].place != kNowhere) return;
    heap_.push_back(variable);
    rise(heap_.size() - 1, variable);
  }

  const std::vector<std::uint32_t>& all() const { return bumped_; }
  bool empty() const { return heap_.empty(); }
  std::uint32_t top() const { return heap_.front(); }
  double activity(std::uint32_t variable) const { return entries_[variable].activity; }

  void pop() {
    entries_[top()].place = kNowhere;
    const std::uint32_t last = heap_.back();
    heap_.pop_back();
    if (heap_.empty()) return;
    std::uint32_t place = 0;
    for (std::uint32_t child = 1; child < heap_.size(); child = 2 * place + 1) {
      if (child + 1 < heap_.size() && activity(heap_[child + 1]) > activity(heap_[child])) ++child;
      if (activity(heap_[child]) <= activity(last)) break;
      put(std::exchange(place, child), heap_[child]);
    }
    put(place, last);
  }

 private:
  static constexpr std::uint32_t kNowhere = UINT32_MAX;

  struct Entry {
    double activity = 0;
    std::uint32_t place = kNowhere;
  };

  void put(std::uint32_t place, std::uint32_t variable) {
    heap_[place] = variable;
    entries_[variable].place = place;
  }

  void rise(std::uint32_t place, std::uint32_t variable) {
    for (; place > 0 && activity(heap_[(place - 1) / 2]) < activity(variable);
         place = (place - 1) / 2) {
      put(place, heap_[(place - 1) / 2]);
    }
    put(place, variable);
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> heap_, bumped_;
  double step_ = 1;
};

}  // namespace geodesic

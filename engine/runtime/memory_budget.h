#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <utility>

#include "engine/core/limit.h"

namespace geodesic {

// The memory that a search may still take. Every large allocation holds a Reservation against it.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::size_t limit) : limit_(limit) {}

  std::size_t limit() const { return limit_.load(std::memory_order_relaxed); }
  void raise_limit(std::size_t bytes) { limit_.store(bytes, std::memory_order_relaxed); }
  std::size_t used() const { return used_.load(std::memory_order_relaxed); }
  std::size_t available() const { return limit() - std::min(limit(), used()); }

 private:
  friend class Reservation;

  void take(std::size_t bytes) {
    std::size_t before = used();
    do {
      if (bytes > limit() - before) throw LimitReached(Limit::memory);
    } while (!used_.compare_exchange_weak(before, before + bytes, std::memory_order_relaxed));
  }
  void give_back(std::size_t bytes) { used_.fetch_sub(bytes, std::memory_order_relaxed); }

  std::atomic<std::size_t> limit_;
  std::atomic<std::size_t> used_ = 0;
};

// A share of a budget, which must outlive it. Asking for too much throws LimitReached.
class Reservation {
 public:
  Reservation() = default;
  explicit Reservation(MemoryBudget& budget, std::size_t bytes = 0) : budget_(&budget) {
    resize(bytes);
  }
  Reservation(Reservation&& other) noexcept { *this = std::move(other); }
  Reservation& operator=(Reservation&& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Reservation() {
    if (bytes_ != 0) budget_->give_back(bytes_);
  }

  std::size_t bytes() const { return bytes_; }

  void resize(std::size_t bytes) {
    if (bytes > bytes_) budget_->take(bytes - bytes_);
    if (bytes < bytes_) budget_->give_back(bytes_ - bytes);
    bytes_ = bytes;
  }

  // Lets `vector`, which this reservation stands for, take `more` elements without allocating.
  template <class Vector>
  void make_room(Vector& vector, std::size_t more = 1) {
    if (vector.size() + more <= vector.capacity()) return;
    constexpr std::size_t kElementBytes = sizeof(typename Vector::value_type);
    const std::size_t capacity = 2 * vector.size() + more;
    resize((vector.capacity() + capacity) * kElementBytes);  // it exists twice while it moves
    vector.reserve(capacity);
    resize(capacity * kElementBytes);
  }

 private:
  MemoryBudget* budget_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace geodesic

#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <optional>
#include <utility>

namespace geodesic {

// The memory that a search may still take. Every large allocation holds a Reservation against it.
//
// The rest of the process is not counted but measured: under a ceiling, the budget also offers only
// what the resident size leaves of that.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::size_t limit, std::optional<std::size_t> ceiling = std::nullopt)
      : ceiling_(ceiling), limit_(limit) {}

  const std::optional<std::size_t>& ceiling() const { return ceiling_; }
  std::size_t limit() const { return limit_.load(std::memory_order_relaxed); }
  void set_limit(std::size_t bytes) { limit_.store(bytes, std::memory_order_relaxed); }
  std::size_t used() const { return used_.load(std::memory_order_relaxed); }
  std::size_t peak() const { return peak_.load(std::memory_order_relaxed); }  // about the most used
  std::size_t unreserved() const { return limit() - std::min(limit(), used()); }

  // What of that can be had. Under a ceiling, asking takes some microseconds.
  std::size_t available() const;

 private:
  friend class Reservation;

  bool fits_under_ceiling(std::size_t bytes);
  void take(std::size_t bytes);
  void give_back(std::size_t bytes) { used_.fetch_sub(bytes, std::memory_order_relaxed); }

  std::optional<std::size_t> ceiling_;
  std::atomic<std::size_t> limit_;
  std::atomic<std::size_t> used_ = 0, peak_ = 0;
  std::atomic<std::size_t> taken_since_measuring_ = 0;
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
    const std::size_t capacity = grown_capacity(vector.size(), more, kElementBytes);
    resize((vector.capacity() + capacity) * kElementBytes);  // it exists twice while it moves
    vector.reserve(capacity);
    resize(capacity * kElementBytes);
  }

 private:
  std::size_t grown_capacity(std::size_t size, std::size_t more, std::size_t element_bytes) const;

  MemoryBudget* budget_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace geodesic

#include "engine/runtime/memory_budget.h"

#include <cstdint>

#include "engine/model/errors.h"
#include "engine/runtime/machine.h"

namespace geodesic {
namespace {

// Shares of the ceiling. The resident size is measured whenever a step has been taken, and may pass
// the ceiling by the grace, so that what was just available can still be had.
constexpr std::size_t kStepsInCeiling = 256;
constexpr std::size_t kGracesInCeiling = 50;

}  // namespace

std::size_t MemoryBudget::available() const {
  return ceiling_ ? room_under(*ceiling_, unreserved()) : unreserved();
}

bool MemoryBudget::fits_under_ceiling(std::size_t bytes) {
  if (!ceiling_) return true;
  const std::size_t taken = taken_since_measuring_.fetch_add(bytes, std::memory_order_relaxed);
  if (taken + bytes < *ceiling_ / kStepsInCeiling) return true;
  const std::size_t ceiling =
      *ceiling_ + std::min(*ceiling_ / kGracesInCeiling, SIZE_MAX - *ceiling_);
  if (room_under(ceiling, bytes) < bytes) return false;
  taken_since_measuring_.store(0, std::memory_order_relaxed);
  return true;
}

void MemoryBudget::take(std::size_t bytes) {
  if (bytes > unreserved() || !fits_under_ceiling(bytes)) throw LimitReached(Limit::memory);
  std::size_t before = used();
  do {
    if (bytes > limit() - std::min(limit(), before)) throw LimitReached(Limit::memory);
  } while (!used_.compare_exchange_weak(before, before + bytes, std::memory_order_relaxed));
  if (before + bytes > peak()) peak_.store(before + bytes, std::memory_order_relaxed);
}

// Twice the size or, where that would not fit beside the old copy, as little as an eighth more.
std::size_t Reservation::grown_capacity(std::size_t size, std::size_t more,
                                        std::size_t element_bytes) const {
  const std::size_t doubled = 2 * size + more;
  if (doubled <= budget_->unreserved() / 2 / element_bytes) return doubled;
  return std::clamp(budget_->available() / element_bytes, size + size / 8 + more, doubled);
}

}  // namespace geodesic

#pragma once

#include <cstddef>
#include <utility>

#include "engine/runtime/memory_budget.h"

namespace geodesic {

// An Abseil flat map or set that asks a budget before it grows.
template <class Table>
class ChargedTable {
 public:
  explicit ChargedTable(MemoryBudget& budget, Table table = Table())
      : memory_(budget), table_(std::move(table)) {}

  const Table* operator->() const { return &table_; }
  const Table& operator*() const { return table_; }

  // The table, able to take one more entry without allocating.
  Table& with_room() {
    if (table_.size() >= table_.capacity() / 8 * 7) {
      constexpr std::size_t kSlotBytes = sizeof(typename Table::value_type) + 1;
      const std::size_t capacity = std::max<std::size_t>(2 * table_.capacity() + 1, 15);
      memory_.resize((table_.capacity() + capacity) * kSlotBytes);  // it exists twice as it moves
      table_.rehash(capacity);
      memory_.resize(table_.capacity() * kSlotBytes);
    }
    return table_;
  }

 private:
  Reservation memory_;
  Table table_;
};

}  // namespace geodesic

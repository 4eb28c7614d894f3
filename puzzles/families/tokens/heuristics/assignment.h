#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace geodesic {

// A cheapest assignment of rows to as many columns, kept as rows come and go: the Hungarian method,
// with one shortest augmenting path for each row that comes.
//
// Each column has a price, and each row is at a column where its cost less the price is least. That
// proves the assignment cheapest whenever every column has a row.
class Assignment {
 public:
  // The cost at each column. It must outlive its stay, and its address tells it from other rows.
  using Row = const std::uint16_t*;

  explicit Assignment(std::size_t columns);

  bool is_full() const { return vacancies_ == 0; }
  std::int32_t cost() const { return cost_; }
  std::size_t bytes() const { return sizeof(*this) + 40 * rows_.size(); }

  void add(Row row);
  void remove(Row row);

  // Adds a row at a vacant column where it costs nothing, before add() is first called.
  void place(Row row, std::size_t column);

  // What putting `replacement` for `row` in a full assignment would add to its cost. If that is
  // more than `most`, it is just some number that is.
  std::int32_t change_if(Row row, Row replacement, std::int32_t most);

  // In about nanoseconds, since the last call.
  std::uint64_t take_effort() { return std::exchange(effort_, 0); }

 private:
  // The search for an augmenting path takes columns by twice their distance plus one of these.
  static constexpr std::int32_t kVacant = 0;
  static constexpr std::int32_t kTaken = 1;
  static constexpr std::int32_t kScanned = 1 << 30;

  struct Reach {
    std::size_t column;
    std::int32_t distance;
  };

  std::size_t column_of(Row row) const;
  Reach nearest_vacancy(Row row, std::int32_t farthest);

  std::vector<Row> rows_;  // by column; null if vacant
  std::vector<std::int32_t> prices_;
  std::size_t vacancies_;
  std::int32_t cost_ = 0;
  std::uint64_t effort_ = 0;

  // Of the search, by column.
  std::vector<std::int32_t> handicaps_;
  std::vector<std::int32_t> distances_;
  std::vector<std::int32_t> previous_;  // the column whose row would move here; -1 for the new row
  std::vector<std::size_t> scanned_;
};

}  // namespace geodesic

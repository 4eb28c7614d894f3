#include "puzzles/families/tokens/heuristics/assignment.h"

#include <algorithm>

#include "engine/runtime/vectorized.h"

namespace geodesic {
namespace {

constexpr std::int32_t kFar = 1 << 28;

// Prices only fall, all at about one rate. They are raised together long before they overflow.
constexpr std::int32_t kLowestPrice = -(1 << 20);

// Lowers the distances by way of `row`, which is at column `origin`, and returns the least key.
std::int32_t relax(std::size_t columns, Assignment::Row row, std::int32_t offset,
                   std::int32_t origin, const std::int32_t* __restrict prices,
                   const std::int32_t* __restrict handicaps, std::int32_t* __restrict distances,
                   std::int32_t* __restrict previous) {
  std::int32_t least = INT32_MAX;
  for (std::size_t column = 0; column < columns; ++column) {
    const std::int32_t offered = offset + row[column] - prices[column];
    const std::int32_t held = distances[column];
    const std::int32_t held_origin = previous[column];
    previous[column] = offered < held ? origin : held_origin;
    distances[column] = std::min(offered, held);
    least = std::min(least, 2 * std::min(offered, held) + handicaps[column]);
  }
  return least;
}

}  // namespace

Assignment::Assignment(std::size_t columns)
    : rows_(columns),
      prices_(columns),
      vacancies_(columns),
      handicaps_(columns, kVacant),
      distances_(columns),
      previous_(columns) {}

void Assignment::place(Row row, std::size_t column) {
  rows_[column] = row;
  handicaps_[column] = kTaken;
  --vacancies_;
}

void Assignment::add(Row row) {
  const Reach vacancy = nearest_vacancy(row, kFar);
  for (const std::size_t column : scanned_)
    prices_[column] -= vacancy.distance - distances_[column];
  if (const std::int32_t price = prices_[vacancy.column]; price < kLowestPrice) {
    for (std::int32_t& other : prices_) other -= price;
  }

  handicaps_[vacancy.column] = kTaken;
  --vacancies_;
  std::size_t column = vacancy.column;
  for (; previous_[column] >= 0; column = previous_[column]) {
    rows_[column] = rows_[previous_[column]];
    cost_ += rows_[column][column] - rows_[column][previous_[column]];
  }
  rows_[column] = row;
  cost_ += row[column];
}

void Assignment::remove(Row row) {
  const std::size_t column = column_of(row);
  cost_ -= row[column];
  rows_[column] = nullptr;
  handicaps_[column] = kVacant;
  ++vacancies_;
}

std::int32_t Assignment::change_if(Row row, Row replacement, std::int32_t most) {
  const std::size_t column = column_of(row);
  const std::int32_t saved = row[column] - prices_[column];
  handicaps_[column] = kVacant;
  const Reach vacancy = nearest_vacancy(replacement, saved + most);
  handicaps_[column] = kTaken;
  return vacancy.distance - saved;
}

std::size_t Assignment::column_of(Row row) const {
  return std::ranges::find(rows_, row) - rows_.begin();
}

// Dijkstra's search over the columns. It gives up at the first that lies past `farthest`.
Assignment::Reach Assignment::nearest_vacancy(Row row, std::int32_t farthest) {
  std::ranges::fill(distances_, kFar);
  scanned_.clear();
  Reach reach{0, 0};
  for (std::int32_t offset = 0, origin = -1;;) {
    const std::int32_t least =
        vectorized<relax>(rows_.size(), row, offset, origin, prices_.data(), handicaps_.data(),
                          distances_.data(), previous_.data());
    reach = {0, least >> 1};
    if (reach.distance > farthest) break;
    while (2 * distances_[reach.column] + handicaps_[reach.column] != least) ++reach.column;
    if (handicaps_[reach.column] == kVacant) break;

    scanned_.push_back(reach.column);
    handicaps_[reach.column] = kScanned;
    row = rows_[reach.column];
    origin = static_cast<std::int32_t>(reach.column);
    offset = reach.distance - (row[reach.column] - prices_[reach.column]);
  }
  for (const std::size_t column : scanned_) handicaps_[column] = kTaken;
  effort_ += (scanned_.size() + 1) * (20 + rows_.size() / 2);
  return reach;
}

}  // namespace geodesic

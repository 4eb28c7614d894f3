#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/model/ranking.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// A puzzle with most of its pieces left out.
struct Abstraction {
  std::shared_ptr<const RankGraph> graph;
  std::vector<Rank> goals;
};

// The recipe for a table of distances to the goal of an abstraction. It has an entry for
// each rank.
struct Pattern {
  enum class Entry : std::size_t { byte = 1, two_bytes = 2 };

  // One line that states all that the table depends on. It must change if the ranks do.
  std::string identity;
  std::size_t entries = 0;
  Entry entry = Entry::byte;
  std::function<Abstraction()> abstraction;
  // In place of that, a quicker way to what build_table() would do.
  std::function<void(std::span<std::byte>, Runtime&)> fill = nullptr;

  std::size_t bytes() const { return entries * static_cast<std::size_t>(entry); }
};

// The entry for ranks that cannot reach the goal. Distances too long to fit become one less.
template <class Entry>
constexpr Entry kUnreachable = std::numeric_limits<Entry>::max();

// Fills in `table`, of pattern.bytes(), by parallel breadth-first search back from the goal.
void build_table(const Pattern& pattern, std::span<std::byte> table, Runtime& runtime);

}  // namespace geodesic

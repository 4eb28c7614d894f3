#include "puzzles/generate/boards/census.h"

#include <algorithm>
#include <functional>

#include "puzzles/generate/boards/diameter.h"

namespace geodesic::boards {

const Census& CensusTaker::take(Rows rows, std::uint32_t tokens) {
  sets_.clear();
  list_independent_sets(rows, tokens, sets_, runtime_);
  std::ranges::sort(sets_);
  census_.states = sets_.size();
  link(rows);
  find_components();
  if (wants_diameter_)
    census_.diameter = sets_.empty() ? std::nullopt : std::optional(find_diameter());
  return census_;
}

void CensusTaker::link(Rows rows) {
  links_.clear();
  first_links_.assign(1, 0);
  for (const Mask set : sets_) {
    runtime_.poll();
    memory_.make_room(links_, kMostVertices * size_of(set));
    for (Mask rest = set; rest != 0; rest &= rest - 1) {
      const Mask others = set ^ bit(lowest(rest));
      Mask open = (jumps_ ? first_vertices(rows.size()) : rows[lowest(rest)]) & ~set;
      for (Mask other = others; other != 0; other &= other - 1) open &= ~rows[lowest(other)];
      for (; open != 0; open &= open - 1)
        links_.push_back(std::ranges::lower_bound(sets_, others | bit(lowest(open))) -
                         sets_.begin());
    }
    first_links_.push_back(links_.size());
  }
}

void CensusTaker::find_components() {
  census_.sizes.clear();
  reached_.assign(sets_.size(), 0);
  for (std::uint32_t first = 0; first < sets_.size(); ++first) {
    if (std::exchange(reached_[first], 1) != 0) continue;
    queue_.assign(1, first);
    for (std::size_t head = 0; head < queue_.size(); ++head) {
      for (const std::uint32_t next : neighbours(queue_[head])) {
        if (std::exchange(reached_[next], 1) == 0) queue_.push_back(next);
      }
    }
    census_.sizes.push_back(queue_.size());
  }
  std::ranges::sort(census_.sizes, std::greater());
}

// From 64 states at once, with a bit for each.
std::uint32_t CensusTaker::find_diameter() {
  std::uint32_t diameter = 0;
  for (std::size_t first = 0; first < sets_.size(); first += 64) {
    reached_.assign(sets_.size(), 0);
    for (std::size_t at = first; at < std::min(first + 64, sets_.size()); ++at)
      reached_[at] = bit(at - first);
    for (std::uint32_t depth = 1;; ++depth) {
      runtime_.poll();
      next_ = reached_;
      for (std::size_t state = 0; state < sets_.size(); ++state) {
        for (const std::uint32_t other : neighbours(state)) next_[state] |= reached_[other];
      }
      if (next_ == reached_) break;
      std::swap(next_, reached_);
      diameter = std::max(diameter, depth);
    }
  }
  return diameter;
}

}  // namespace geodesic::boards

#include "puzzles/families/tokens/model/free_ways.h"

#include <algorithm>

namespace geodesic {

void FreeWays::survey(Taken taken, std::span<const std::uint32_t> joined) {
  std::ranges::fill(regions_, kNoRegion);
  std::uint32_t region = kOutside;
  const auto is_new = [&](Vertex cell) { return taken[cell] == 0 && regions_[cell] == kNoRegion; };
  const auto enter = [&](Vertex cell) {
    regions_[cell] = region;
    pending_.push_back(cell);
  };
  const auto fill_region = [&] {
    while (!pending_.empty()) {
      const Vertex from = pending_.back();
      pending_.pop_back();
      for (const Vertex to : graph_.neighbours(from)) {
        if (is_new(to) && (joined[to] < 2 || !is_too_narrow(from, to, taken))) enter(to);
      }
    }
    ++region;
  };
  for (Vertex cell = 0; cell < graph_.vertices(); ++cell) {
    if (on_rim(cell) && is_new(cell)) enter(cell);
  }
  fill_region();
  for (Vertex cell = 0; cell < graph_.vertices(); ++cell) {
    if (!is_new(cell)) continue;
    enter(cell);
    fill_region();
  }
}

void FreeWays::leave(Vertex from, Taken taken) {
  entered_.clear();
  if (on_rim(from)) entered_.push_back(kOutside);
  for (const Vertex to : graph_.neighbours(from)) {
    if (taken[to] == 0 && !is_too_narrow(from, to, taken)) entered_.push_back(regions_[to]);
  }
}

bool FreeWays::leads_to(Vertex to) const { return std::ranges::count(entered_, regions_[to]) != 0; }

bool FreeWays::is_too_narrow(Vertex from, Vertex to, Taken taken) const {
  const auto flanks = [&](Vertex side) { return taken[side] != 0 && graph_.joined(side, to); };
  return std::ranges::count_if(graph_.neighbours(from), flanks) == 2;
}

}  // namespace geodesic

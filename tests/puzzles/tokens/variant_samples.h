#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "puzzles/model/puzzle.h"

// Small random token configs that mix the keys, each with its rules written out over names.

namespace geodesic {

struct VariantSample {
  using Board = std::map<std::string, std::string>;  // the colour on each taken place
  using Pair = std::pair<std::string, std::string>;

  explicit VariantSample(unsigned seed);

  std::vector<std::pair<Move, Board>> steps_from(const Board& board) const;
  bool is_goal(const Board& board) const;

  std::string config;
  std::vector<std::string> places;  // of a lattice without bounds, those near the start
  Board start, goal;
  bool is_unbounded = false;

  std::string rule, lattice;
  bool partial = false, anywhere = false;
  std::size_t touching = 0, threshold = 0;
  std::set<Pair> joined, blocking;
  std::map<Pair, std::set<std::string>> carried;  // from and to, and the colours

 private:
  bool may_land(const std::string& to, const Board& others) const;
};

VariantSample::Board board_of(const Puzzle& puzzle, StateView state);

}  // namespace geodesic

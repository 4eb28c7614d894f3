#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <set>
#include <string>
#include <vector>

#include "puzzles/families/hanoi/hanoi.h"
#include "puzzles/model/puzzle.h"

// Small random puzzles, each with its rules written out plainly, for tests to hold the product to.

namespace geodesic {

// The value of each variable of the family's layout.
using Position = std::vector<std::uint32_t>;

struct Step {
  Move move;
  Position after;
};

struct Sample {
  std::unique_ptr<Puzzle> puzzle;
  Position start;
  Position goal;                    // one of them, if there are several
  std::vector<std::string> places;  // every peg, vertex or cell
  std::function<std::vector<Step>(const Position&)> steps_from;
  std::set<Position> further_goals = {};
  std::vector<Position> positions = {};  // all that are legal, if they are known

  bool is_goal(const Position& position) const {
    return position == goal || further_goals.contains(position);
  }
};

// A tower under the plain rules, by the peg of each disk.
struct PlainHanoi {
  std::vector<std::string> pegs;
  std::set<Hanoi::Arc> arcs;
  Position start, goal;

  operator Hanoi() const;
};

// One seed in four gives states of several words. Either the start reaches few enough positions
// for plain_search to finish, or the goal is among the first that it finds.
Sample random_hanoi(unsigned seed);
Sample random_tokens(unsigned seed);
Sample random_tiles(unsigned seed);

// The same, built around a symmetry that fixes the start, and for even seeds mostly the goal too.
Sample symmetric_hanoi(unsigned seed);
Sample symmetric_tokens(unsigned seed);

// Mixes of the keys that change a family's rules.
Sample hanoi_variant(unsigned seed);
Sample token_variant(unsigned seed);

struct Family {
  const char* name;
  Sample (*make)(unsigned seed);

  friend std::ostream& operator<<(std::ostream& out, const Family& family) {
    return out << family.name;
  }
};
inline constexpr Family kFamilies[] = {
    {"hanoi", random_hanoi}, {"tokens", random_tokens}, {"tiles", random_tiles}};

struct Census {
  std::map<Position, std::uint64_t> depths;
  std::vector<std::uint64_t> layers;
  bool complete = false;                // or else it gave up after some hundreds of positions
  std::optional<std::uint64_t> length;  // the depth of the nearest goal
};

// Breadth-first search over Sample::steps_from.
Census plain_search(const Sample& sample);

}  // namespace geodesic

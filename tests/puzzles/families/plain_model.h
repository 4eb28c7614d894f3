#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

namespace geodesic {

// A config, and the same puzzle written out plainly over strings.
struct PlainModel {
  std::string config;
  std::string start;
  std::function<std::set<std::string>(const std::string&)> next;
  std::function<bool(const std::string&)> is_goal;
};

// Holds every method that suits the config to a plain search of the model: layers, length, moves
// and count. Returns whether it has a solution.
bool check_against(const PlainModel& model);

// One seed gives one puzzle.
PlainModel random_blocks(unsigned seed);
PlainModel random_permutations(unsigned seed);
PlainModel random_rules(unsigned seed);

}  // namespace geodesic

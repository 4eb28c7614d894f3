#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/errors.h"
#include "engine/model/rule.h"
#include "engine/model/state.h"

namespace geodesic {

// Lengths and counts are exact at any size.
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

enum class Status { solved, unsolvable, complete, limit };

inline const char* status_name(Status status) {
  return std::array{"solved", "unsolvable", "complete", "limit"}.at(
      static_cast<std::size_t>(status));
}

// Calls `visit` on each state from the start to the goal, both included. A path is a function
// because it can be longer than memory. It may be called again, while its problem is alive.
using Path = std::function<void(const std::function<void(StateView)>& visit)>;

// The path of states that lie end to end, `words` each.
inline Path stored_path(std::vector<Word> states, std::size_t words) {
  return [held = std::make_shared<std::vector<Word>>(std::move(states)), words](const auto& visit) {
    for_each_state(*held, words, visit);
  };
}

// The same as what each move changes, which costs less where states are large.
using Changes = std::span<const Rule::Change>;
using ChangeStream = std::function<void(const std::function<void(Changes)>& visit)>;

struct Cost {
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;  // every child evaluated, kept or pruned

  Cost& operator+=(const Cost& other) {
    expanded += other.expanded;
    generated += other.generated;
    return *this;
  }
};

// What a search proved. Searches fill it in as they go, so it is true whenever a limit strikes.
struct Outcome {
  Status status = Status::limit;
  std::optional<Limit> limit;  // which one stopped the search
  std::string method;
  Cost cost;

  // From solve().
  Integer length;        // when solved
  bool optimal = false;  // whether no solution is shorter than `length`
  Integer lower_bound;   // no solution is shorter than this
  Path path;             // when solved, if one was asked for
  std::string proof;     // when unsolvable: why

  // The number of states at each finished depth from the start; empty if the method has no layers.
  std::vector<std::uint64_t> layers;
  std::vector<Integer> large_layers;  // in place of `layers` when a count does not fit

  // From explore(). At a limit, they describe the finished layers.
  Integer states;
  Integer radius;
  std::vector<State> farthest;  // when complete: some states at the radius

  ChangeStream changes;  // beside `path`, from some methods

  void set_unsolvable(std::string why) {
    status = Status::unsolvable;
    proof = std::move(why);
  }

  void set_shortest(const Integer& moves) {
    status = Status::solved;
    optimal = true;
    length = lower_bound = moves;
  }
};

// The layers of an outcome, whichever of its two lists holds them.
std::size_t layer_count(const Outcome& outcome);
std::string layer_in_digits(const Outcome& outcome, std::size_t depth);

// The mean depth of the states, if every layer is known.
std::optional<double> mean_distance(const Outcome& outcome);

// In place of Integer::str(), which draws false warnings from GCC 12 wherever it is inlined.
std::string digits_of(const Integer& number);

}  // namespace geodesic

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/families/tokens/model/tokens.h"

// A gadget is a small puzzle that drives another, its base, back and forth between start and goal.
//
// Call the neighbours of a state's tokens its rim. A gadget's pins are vertices that are joined to
// the whole rim of the base's start, or of its goal. A puzzle is stackable if
//   1. every reachable state but the start has a token on the start's rim, and so for the goal;
//   2. when tokens jump, every vertex of every reachable state holds a token or is beside one.
// By 1, a pin can take a token only while the base stands at that end, and then holds it there. No
// token enters the base, since the rim is beside tokens, and by 2 so is every other vertex.
//
// So the gadget sees only whether the base is at its start, at its goal or between, and one edge
// S - T with one token can stand in for any base. If that token can never leave its edge, none
// leaves a real base, and a shortest solution is a shortest path in which S - T costs the base's
// length. If the gadget with its stand-in is stackable, so is the gadget with any stackable base.

namespace geodesic {

// A base of d moves becomes a puzzle of times * d + plus.
struct Growth {
  std::uint32_t times = 0;
  std::uint32_t plus = 0;

  template <class Number>
  Number of(const Number& moves) const {
    return moves * times + plus;
  }

  auto operator<=>(const Growth&) const = default;
};

// With its stand-in, which is vertices 0 and 1. A base is a gadget whose stand-in is two lone
// tokens: it has no pins, and its growth is 0 * d + its length.
struct Gadget {
  using Set = std::uint32_t;  // of vertices

  static constexpr Vertex kMostVertices = 22;  // of its own
  static constexpr Set kAtStart = 1;
  static constexpr Set kAtGoal = 2;
  static constexpr Set kStandIn = kAtStart | kAtGoal;

  Vertex vertices = 0;  // of its own
  std::array<Set, kMostVertices + 2> neighbours = {kAtGoal, kAtStart};
  Set start = kAtStart;
  Set goal = kAtGoal;

  bool is_base() const { return neighbours[0] == 0; }
  Set all() const { return (Set{4} << vertices) - 1; }
  Set rim(Set state) const;
  std::uint32_t tokens() const;  // of its own
  bool connected() const;        // to the stand-in, unless it is a base
  void set_edge(Vertex a, Vertex b, bool joined);
};

// As in "Sab Sde S:T T:c a:cde": the start, the goal, and each vertex's later neighbours.
std::string gadget_text(const Gadget& gadget);
Gadget parse_gadget(std::string_view text);

// Lists the states of one gadget after another, in the same memory.
class GadgetWalk {
 public:
  struct Stop {
    Gadget::Set state = 0;
    Growth growth;           // the least, for a very long base
    std::uint32_t from = 0;  // the stop before it
  };

  static constexpr std::size_t kMostStops = 2048;

  // False if the start is illegal, the stand-in's token can leave its edge, the gadget breaks
  // condition 2, or there are too many states.
  bool walk(const Gadget& gadget, Tokens::Movement rule);

  // In order of growth, from the start.
  const std::vector<Stop>& stops() const { return stops_; }

  // Condition 1.
  bool can_be_end(const Gadget& gadget, Gadget::Set state) const;

 private:
  std::vector<Stop> stops_;
  std::array<std::vector<Stop>, 2> queues_;  // reached by a move of the gadget, and of the base
  std::vector<bool> seen_;
};

// A gadget whose growth is exact on every stackable base, and whose result is stackable.
struct ProvenGadget {
  Gadget gadget;
  Growth growth;
  std::vector<Gadget::Set> path;  // a shortest one, from start to goal
};

std::optional<ProvenGadget> prove(const Gadget& gadget, Tokens::Movement rule);

// The gadgets that tools/find_gadgets found, each proven anew for the rule.
std::vector<ProvenGadget> known_gadgets(Tokens::Movement rule);

}  // namespace geodesic

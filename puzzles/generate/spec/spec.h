#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/errors.h"
#include "engine/model/outcome.h"
#include "engine/runtime/rng.h"
#include "puzzles/families/tokens/model/tokens.h"

// Each generator takes a Spec, and gives a puzzle whose optimum is proven:
//   hardest_board.h             a board, annealed whole (boards/) or stacked from gadgets (stack/)
//   boards/sweep.h              the hardest puzzle on any of the graphs that are given
//   ends.h                      a new start and goal on the board of any puzzle
//   random_instance.h           an instance that is too large to search
// All chance comes from the seed, and work is counted in steps, so that a run can be made again.

namespace geodesic {

// What a generated token puzzle must be like.
struct Spec {
  Vertex vertices = 0;                                 // unused where the graphs are given
  std::optional<std::uint32_t> tokens = std::nullopt;  // default: the generator's choice
  std::uint32_t colours = 1;                           // one means plain tokens
  Tokens::Movement rule = Tokens::Movement::slide;
  std::optional<Integer> moves = std::nullopt;  // exactly; default: as many as it can

  bool connected = false;
  bool planar = false;
  std::optional<std::uint32_t> max_degree = std::nullopt;

  // Stack only pieces that serve jumping too. Those for sliding alone are harder, but multiply the
  // states far faster than the moves, so that soon no search can confirm the length.
  bool narrow = false;

  std::uint64_t seed = 0;
  std::optional<std::uint64_t> steps = std::nullopt;  // default: until the runtime stops it

  std::optional<Integer> fewest_moves = std::nullopt;  // with this, `moves` is the most
  bool unique = false;  // all shortest solutions make the same moves, in some order
};

struct Generated {
  Tokens tokens;
  Integer moves;            // the proven optimum
  std::uint64_t steps = 0;  // with this many, the same spec gives this puzzle again
};

struct RandomShape {
  enum class Kind { grid, tree, graph };

  Kind kind = Kind::grid;
  std::optional<std::uint64_t> edges = std::nullopt;  // of a graph; default: twice the vertices
};

// For Tokens::colours.
inline std::vector<std::string> colour_names(std::uint32_t colours) {
  if (colours == 1) return {""};
  std::vector<std::string> names = {"red",    "blue",   "green", "yellow",
                                    "purple", "orange", "pink",  "brown"};
  while (names.size() < colours) names.push_back("colour" + std::to_string(names.size() + 1));
  names.resize(colours);
  return names;
}

// `count`, or the largest Number if it does not fit.
template <class Number>
Number saturated(const Integer& count) {
  return std::min<Integer>(count, std::numeric_limits<Number>::max()).template convert_to<Number>();
}

// For a generator that needs an exact length. From a range, the seed picks one; and if that is
// impossible, it is the least.
template <class Generate>
auto with_one_length(const Spec& spec, Generate generate) {
  if (!spec.fewest_moves) return generate(spec);
  Spec exact = spec;
  exact.fewest_moves.reset();
  exact.moves = *spec.fewest_moves + Rng(spec.seed).next() % (*spec.moves - *spec.fewest_moves + 1);
  try {
    return generate(exact);
  } catch (const InputError&) {
    exact.moves = spec.fewest_moves;
    return generate(exact);
  }
}

// Throws InputError, with the reason, if provably no puzzle of at least one move meets the spec.
// It takes boards of any size. With no vertices, as where the graphs are given, it checks the rest.
void check_possible(const Spec& spec);

// The most tokens that leave a move on some board of the spec.
std::uint32_t most_tokens(const Spec& spec);

}  // namespace geodesic

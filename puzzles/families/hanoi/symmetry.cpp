#include <algorithm>

#include "puzzles/families/hanoi/problem.h"
#include "puzzles/graph/automorphisms.h"

namespace geodesic {
namespace {

// The engine keeps a table of images for each element of a group, and each value of a variable.
constexpr std::uint32_t kMostArrangementsForSymmetry = 1024;

std::vector<Relabelling> find_symmetries(const HanoiDomain& domain, std::span<const State> fixed,
                                         Runtime& runtime) {
  const Hanoi& hanoi = domain.hanoi();
  const Peg pegs = hanoi.pegs.size();
  std::vector<std::uint64_t> kinds;
  kinds.reserve(pegs);
  for (const Hanoi::Limits& limits : hanoi.limits) {
    kinds.push_back(
        hanoi.is_plain() ? 0 : std::ranges::find(hanoi.limits, limits) - hanoi.limits.begin());
  }
  for (const State& state : fixed) {
    const Hanoi::Stacks stacks = domain.unpack(state);
    for (Peg peg = 0; peg < pegs; ++peg) {
      if (!stacks[peg].empty()) kinds[peg] = pegs + peg;
    }
  }

  const Arrangements& arrangements = domain.arrangements();
  std::vector<Relabelling> generators;
  std::vector<std::vector<Peg>> successors(pegs);
  for (const auto& [from, to] : hanoi.arcs) successors[from].push_back(to);
  const auto successors_of = [&](Peg peg) { return std::span<const Peg>(successors[peg]); };
  for (const Permutation& image : find_automorphisms(kinds, successors_of, true, runtime)) {
    Relabelling& generator = generators.emplace_back();
    Arrangements::Piles moved(pegs);
    for (std::uint32_t number = 0; number < arrangements.count(); ++number) {
      for (Peg peg = 0; peg < pegs; ++peg) moved[image[peg]] = arrangements.piles(number)[peg];
      generator.values.push_back(arrangements.number_of(moved));
    }
  }
  return generators;
}

}  // namespace

SymmetryFinder peg_symmetries(const std::shared_ptr<const HanoiDomain>& domain) {
  if (domain->arrangements().count() > kMostArrangementsForSymmetry) return nullptr;
  return [domain](std::span<const State> fixed, Runtime& runtime) {
    return find_symmetries(*domain, fixed, runtime);
  };
}

}  // namespace geodesic

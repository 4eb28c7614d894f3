#include "puzzles/towers/symmetry.h"

#include <algorithm>

#include "puzzles/hanoi/symmetry.h"

namespace geodesic {
namespace {

// The engine keeps a table of images for each element of a group, and each value of a variable.
constexpr std::uint32_t kMostArrangementsForSymmetry = 1024;

std::vector<Relabelling> find_symmetries(const TowersDomain& domain, std::span<const State> fixed,
                                         Runtime& runtime) {
  const Towers& towers = domain.towers();
  const Peg pegs = towers.pegs.size();
  std::vector<std::uint64_t> kinds;
  kinds.reserve(pegs);
  for (const Towers::Limits& limits : towers.limits) {
    kinds.push_back(std::ranges::find(towers.limits, limits) - towers.limits.begin());
  }
  for (const State& state : fixed) {
    const Towers::Stacks stacks = domain.unpack(state);
    for (Peg peg = 0; peg < pegs; ++peg) {
      if (!stacks[peg].empty()) kinds[peg] = pegs + peg;
    }
  }

  const Arrangements& arrangements = domain.arrangements();
  std::vector<Relabelling> generators;
  for (const Permutation& image : peg_permutations(towers.arcs, kinds, runtime)) {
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

SymmetryFinder peg_symmetries(const std::shared_ptr<const TowersDomain>& domain) {
  if (domain->arrangements().count() > kMostArrangementsForSymmetry) return nullptr;
  return [domain](std::span<const State> fixed, Runtime& runtime) {
    return find_symmetries(*domain, fixed, runtime);
  };
}

}  // namespace geodesic

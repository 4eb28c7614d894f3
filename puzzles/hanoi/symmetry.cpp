#include "puzzles/hanoi/symmetry.h"

#include <utility>

namespace geodesic {

std::vector<Permutation> peg_permutations(const std::set<Hanoi::Arc>& arcs,
                                          std::span<const std::uint64_t> kinds, Runtime& runtime) {
  std::vector<std::vector<Peg>> successors(kinds.size());
  for (const auto& [from, to] : arcs) successors[from].push_back(to);
  const auto successors_of = [&](Peg peg) { return std::span<const Peg>(successors[peg]); };
  return find_automorphisms(kinds, successors_of, true, runtime);
}

SymmetryFinder peg_symmetries(const Hanoi& hanoi, std::shared_ptr<const Domain> domain) {
  return [arcs = hanoi.arcs, domain = std::move(domain)](std::span<const State> fixed,
                                                         Runtime& runtime) {
    std::vector<std::uint64_t> kinds(domain->layout().range(0));
    for (const State& state : fixed) {
      for (const Peg peg : domain->layout().unpack(state)) kinds[peg] = peg + 1;
    }
    std::vector<Relabelling> generators;
    for (Permutation& pegs : peg_permutations(arcs, kinds, runtime)) {
      generators.push_back({.variables = {}, .values = std::move(pegs)});
    }
    return generators;
  };
}

}  // namespace geodesic

#include "puzzles/hanoi/symmetry.h"

#include <utility>

#include "puzzles/graph/automorphisms.h"

namespace geodesic {

SymmetryFinder peg_symmetries(const Hanoi& hanoi, std::shared_ptr<const Domain> domain) {
  std::vector<std::vector<Peg>> successors(hanoi.pegs.size());
  for (const auto& [from, to] : hanoi.arcs) successors[from].push_back(to);

  return [successors, domain = std::move(domain)](std::span<const State> fixed, Runtime& runtime) {
    std::vector<std::uint64_t> colours(successors.size());
    for (const State& state : fixed) {
      for (const Peg peg : domain->layout().unpack(state)) colours[peg] = peg + 1;
    }
    const auto successors_of = [&](Peg peg) { return std::span(successors[peg]); };
    std::vector<Relabelling> generators;
    for (Permutation& pegs : find_automorphisms(colours, successors_of, true, runtime)) {
      generators.push_back({.variables = {}, .values = std::move(pegs)});
    }
    return generators;
  };
}

}  // namespace geodesic

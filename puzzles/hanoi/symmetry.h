#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "engine/problem/problem.h"
#include "puzzles/graph/automorphisms.h"
#include "puzzles/hanoi/hanoi.h"

namespace geodesic {

// Generators of the permutations of the pegs that preserve the arcs and the kind of each peg.
std::vector<Permutation> peg_permutations(const std::set<Hanoi::Arc>& arcs,
                                          std::span<const std::uint64_t> kinds, Runtime& runtime);

// Those that move only pegs that are empty in all the fixed states.
SymmetryFinder peg_symmetries(const Hanoi& hanoi, std::shared_ptr<const Domain> domain);

}  // namespace geodesic

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/problem.h"
#include "engine/patterns/projection.h"
#include "engine/runtime/runtime.h"
#include "puzzles/families/hanoi/domain.h"

namespace geodesic {

// All that the engine is told of a tower. The rest of this file is its parts.
Problem problem_of(const std::shared_ptr<const HanoiDomain>& domain);

// Gives a problem, which has its domain, one goal or several.
void set_goals(Problem& problem, const Hanoi& hanoi, std::vector<State> goals);

std::vector<State> goals_of(const HanoiDomain& domain);

Projectable plain_projections(const HanoiDomain& domain, StateView pegs);

// Lower bounds from the same puzzle with all but some consecutive sizes taken away.

// "misplaced" adds up the moves that each size needs alone, and "patterns" those of larger groups,
// as large as `most_entries` in all their tables allows.
std::vector<HeuristicOffer> offer_heuristics(const std::shared_ptr<const HanoiDomain>& domain,
                                             std::size_t most_entries = 1 << 22);

// A proof that there is no solution, if some size has none even alone.
std::optional<std::string> find_stranded_size(const Hanoi& hanoi, Runtime& runtime);

// Gives the problem its `rules` if a size has at most 64 arrangements, and otherwise a `factoring`
// with a variable for each size and peg. It gets neither if they would be too large.
void add_rules(Problem& problem, const std::shared_ptr<const HanoiDomain>& domain);

// The permutations of like pegs that preserve the arcs, and move only pegs that are empty in all
// the fixed states. Null if a size has too many arrangements.
SymmetryFinder peg_symmetries(const std::shared_ptr<const HanoiDomain>& domain);

// For a plain tower on three pegs with every arc; docs/hanoi.md has the proof. `runtime` must
// outlive the paths.
std::optional<ClosedForm> solve_on_three_pegs(const Layout& layout, StateView start, StateView goal,
                                              Runtime& runtime);

}  // namespace geodesic

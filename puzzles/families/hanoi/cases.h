#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "puzzles/families/hanoi/domain.h"

namespace geodesic {

// One way for a peg to be. By size: a bit for each pile that the peg may hold.
using PegCase = std::vector<Word>;

inline constexpr std::size_t kMostCaseEffort = 500'000;  // for all the cases of a puzzle

// The cases in which the top disk of `own`, the pile of this size, is the top of its whole stack
// and fits there. `piles` are all that the peg can hold. It adds to `effort`, and the list is
// incomplete if that passes kMostCaseEffort.
std::vector<PegCase> find_cases(const HanoiDomain& domain,
                                const std::vector<Arrangements::Pile>& piles, Peg peg,
                                std::uint32_t size, const Arrangements::Pile& own,
                                std::size_t& effort);

}  // namespace geodesic

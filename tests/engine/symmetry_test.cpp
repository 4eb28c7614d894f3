#include "engine/symmetry/symmetry.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <set>

namespace geodesic {
namespace {

using Values = std::vector<std::uint32_t>;

// Shuffles a few of the numbers below `size`, so that groups come in many sizes.
Values random_permutation(const Values& movable, std::size_t size, std::mt19937& random) {
  Values permutation(size);
  std::iota(permutation.begin(), permutation.end(), 0);
  for (int swap = 0; swap < 2; ++swap) {
    std::swap(permutation[movable[random() % movable.size()]],
              permutation[movable[random() % movable.size()]]);
  }
  return permutation;
}

Values random_values(std::size_t count, std::uint32_t range, std::mt19937& random) {
  Values values(count);
  for (std::uint32_t& value : values) value = random() % range;
  return values;
}

std::set<Values> plain_orbit(const Values& state, const std::vector<Relabelling>& generators) {
  std::set<Values> orbit = {state};
  for (std::vector<Values> open = {state}; !open.empty();) {
    const Values from = open.back();
    open.pop_back();
    for (const auto& [variables, values] : generators) {
      Values to(from.size());
      for (std::size_t at = 0; at < from.size(); ++at) {
        to[variables.empty() ? at : variables[at]] = values.empty() ? from[at] : values[from[at]];
      }
      if (orbit.insert(to).second) open.push_back(to);
    }
  }
  return orbit;
}

TEST(Symmetry, AgreesWithPlainOrbits) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const std::uint32_t range = Values{2, 3, 4, 5, 8, 16, 17, 300}[random() % 8];
    const std::size_t variables = Values{1, 3, 7, 16, 21, 32, 64, 70}[random() % 8];
    const Layout layout(variables, range);
    const Values movable_variables = random_values(4, variables, random);
    const Values movable_values = random_values(4, range, random);
    std::vector<Relabelling> generators(1 + random() % 3);
    for (Relabelling& each : generators) {
      if (seed % 3 != 0) each.variables = random_permutation(movable_variables, variables, random);
      if (seed % 3 != 1) each.values = random_permutation(movable_values, range, random);
    }
    const Symmetry symmetry(layout, generators);

    // As in a search, a state mostly differs little from the one before it.
    std::vector<Word> states;
    std::vector<Word> least;
    std::uint64_t total = 0;
    Values state(variables, movable_values[0]);
    for (int step = 0; step < (seed < 6 ? 300 : 12); ++step) {
      if (step % 8 == 7) state = random_values(variables, range, random);
      state[movable_variables[random() % 4]] = movable_values[random() % 4];
      std::vector<State> orbit;
      for (const Values& each : plain_orbit(state, generators)) orbit.push_back(layout.pack(each));
      total += orbit.size();
      std::ranges::copy(layout.pack(state), std::back_inserter(states));
      std::ranges::copy(std::ranges::min(orbit, state_less), std::back_inserter(least));
    }
    EXPECT_EQ(symmetry.orbit_size(states), total);
    symmetry.canonicalize(states);
    EXPECT_EQ(states, least);
  }
}

TEST(Symmetry, TakesASubgroupOfAGroupThatIsTooLarge) {
  Values identity(16);
  std::iota(identity.begin(), identity.end(), 0);
  std::vector<Relabelling> swaps(15, {{}, identity});
  for (std::size_t at = 0; at < 15; ++at) std::swap(swaps[at].values[at], swaps[at].values[at + 1]);
  const Layout layout(16, 16);
  for (const std::size_t most : {1, 5, 6, 100, 720}) {
    const Symmetry symmetry(layout, swaps, most);
    EXPECT_LE(symmetry.order(), most);
    EXPECT_GT(2 * symmetry.order(), most);
    const State state = layout.pack(identity);
    EXPECT_EQ(symmetry.apply(symmetry.elements().front(), state), state);
    if (most <= 100) {
      EXPECT_EQ(plain_orbit(identity, symmetry.elements()).size(), symmetry.order());
    }
  }
}

}  // namespace
}  // namespace geodesic

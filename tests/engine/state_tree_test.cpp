#include "engine/store/state_tree.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace geodesic {
namespace {

TEST(StateTree, NumbersStatesAsAMapDoes) {
  std::mt19937 random(1);
  for (const std::size_t words : {1, 3, 9, 40}) {
    MemoryBudget budget(1 << 26);
    std::vector<std::vector<Word>> states{std::vector<Word>(words, 5)};
    std::map<std::vector<Word>, StateTree::Id> numbers{{states[0], 0}};
    StateTree tree(budget, states[0]);
    std::vector<Word> state(words);
    for (int step = 0; step < 5000; ++step) {
      // Mostly the newest, which makes long chains.
      const StateTree::Id base = random() % 30 == 0 ? random() % states.size() : states.size() - 1;
      tree.read(base, state);
      ASSERT_EQ(state, states[base]);
      for (int flip = 0; flip < 2; ++flip) state[random() % words] ^= Word{1} << random() % 4 * 21;
      if (step % 5 == 0) state = states[random() % states.size()];

      const auto [known, is_new] = numbers.try_emplace(state, states.size());
      ASSERT_EQ(tree.insert(state, base, states[base]), std::pair(known->second, is_new));
      if (is_new) states.push_back(state);
    }
  }
}

}  // namespace
}  // namespace geodesic

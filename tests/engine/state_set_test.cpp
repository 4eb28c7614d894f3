#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <random>
#include <thread>

#include "engine/model/errors.h"
#include "engine/store/state_map.h"
#include "engine/store/state_set.h"

namespace geodesic {
namespace {

constexpr int kThreads = 8;

void on_every_thread(const std::function<void(int)>& work) {
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int thread = 0; thread < kThreads; ++thread) threads.emplace_back(work, thread);
}

class StateSetTest : public testing::TestWithParam<std::size_t> {
 protected:
  State state_of(Word key) const {
    State state(layout.words(), 0);
    state.back() = key;
    return state;
  }

  Layout layout{GetParam(), 2};
  MemoryBudget budget{std::size_t{1} << 30};
};

TEST_P(StateSetTest, LogsEachStateOnceUnderContentionAndGrowth) {
  std::vector<Word> keys(60000);
  std::iota(keys.begin(), keys.end(), 0);
  for (Word& key : keys) key = 3 * key + (key % 2 == 0 ? 0 : Word{1} << (GetParam() - 1) % 64);
  StateSet set(budget, layout);
  std::deque<StateLog> logs;
  for (int thread = 0; thread < kThreads; ++thread) logs.emplace_back(budget, layout.words());

  on_every_thread([&](int thread) {
    std::vector<Word> batch;
    for (std::size_t index = 0; index < keys.size(); ++index) {
      const State state = state_of(keys[thread % 2 == 0 ? index : keys.size() - 1 - index]);
      batch.insert(batch.end(), state.begin(), state.end());
      if (index % (50 + thread) != 0 && index + 1 != keys.size()) continue;
      set.insert(batch, logs[thread]);
      batch.clear();
    }
  });
  set.free_outgrown();

  std::vector<Word> logged;
  for (StateLog& log : logs) {
    log.cut(0, [&](StateBatch run) {
      for_each_state(run, layout.words(), [&](StateView state) { logged.push_back(state.back()); });
    });
  }
  std::ranges::sort(logged);
  std::ranges::sort(keys);
  EXPECT_EQ(logged, keys);
  EXPECT_TRUE(std::ranges::all_of(keys, [&](Word key) { return set.contains(state_of(key)); }));
  for (Word key = 1; key < 30000; key += 3) ASSERT_FALSE(set.contains(state_of(key)));
}

TEST_P(StateSetTest, AFullBudgetIsALimitAndNotALostState) {
  MemoryBudget small(1 << 18);
  StateSet set(small, layout);
  StateLog log(budget, layout.words());
  Word inserted = 0;
  const auto fill = [&] {
    for (;; ++inserted) {
      State state = state_of(inserted);
      set.insert(state, log);
    }
  };
  EXPECT_THROW(fill(), LimitReached);
  EXPECT_GT(inserted, 1000);
  for (Word key = 0; key < inserted; ++key) ASSERT_TRUE(set.contains(state_of(key)));
}

TEST_P(StateSetTest, AMapKeepsTheLeastOffer) {
  StateMap map(budget, layout.words(), kThreads);
  on_every_thread([&](int thread) {
    for (Word key = 0; key < 10000; ++key) {
      map.offer(state_of(key), key + (key + thread) % kThreads, thread);
    }
  });
  for (Word key = 0; key < 10000; ++key) ASSERT_EQ(map.find(state_of(key)), key);
  EXPECT_EQ(map.find(state_of(10000)), std::nullopt);
}

INSTANTIATE_TEST_SUITE_P(Bits, StateSetTest, testing::Values(30, 37, 58, 62, 63, 64, 128, 576));

}  // namespace
}  // namespace geodesic

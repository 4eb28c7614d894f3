#include "engine/model/layout.h"

#include <gtest/gtest.h>

#include <random>

namespace geodesic {
namespace {

TEST(Layout, UsesAsFewWordsAsWholeFieldsAllow) {
  EXPECT_EQ(Layout(32, 4).words(), 1);
  EXPECT_EQ(Layout(33, 4).words(), 2);
  EXPECT_EQ(Layout(21, 5).words(), 1);
  EXPECT_EQ(Layout(22, 5).words(), 2);
  EXPECT_EQ(Layout(40'000, 2).words(), 625);
}

TEST(Layout, ReturnsWhatWasSetAtAnyWidth) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    std::vector<std::uint32_t> ranges(1 + random() % 300);
    for (auto& range : ranges) range = 1 + random() % (1U << random() % 20);
    const Layout layout(ranges);
    std::vector<std::uint32_t> values(ranges.size());
    State state(layout.words());
    for (int change = 0; change < 500; ++change) {
      const std::size_t variable = random() % ranges.size();
      values[variable] = random() % ranges[variable];
      layout.set(state, variable, values[variable]);
    }
    EXPECT_EQ(layout.unpack(state), values);
    EXPECT_EQ(layout.pack(values), state);
  }
}

}  // namespace
}  // namespace geodesic

#include "engine/runtime/parallel_sort.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace geodesic {
namespace {

TEST(ParallelSort, SortsAnyOrder) {
  Runtime runtime({.threads = 3});
  for (const std::size_t size : {0, 1, 1000, 65536, 300'001}) {
    std::vector<std::uint32_t> sorted(size);
    std::iota(sorted.begin(), sorted.end(), 0);
    std::vector<std::uint32_t> shuffled = sorted;
    std::ranges::shuffle(shuffled, std::mt19937(1));
    for (auto items : {sorted, shuffled, std::vector(sorted.rbegin(), sorted.rend())}) {
      parallel_sort(items, std::less(), runtime);
      EXPECT_EQ(items, sorted);
    }
  }
}

}  // namespace
}  // namespace geodesic

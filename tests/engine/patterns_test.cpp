// The bfs over ranks, the tables that it fills, and their cache.

#include <gtest/gtest.h>

#include <cstdlib>
#include <deque>
#include <fstream>
#include <mutex>
#include <random>
#include <set>
#include <sstream>
#include <thread>

#include "engine/breadth_first/ranked/ranked_bfs.h"
#include "engine/patterns/pattern_tables.h"
#include "engine/patterns/table_file.h"

namespace geodesic {
namespace {

namespace fs = std::filesystem;

// A graph given by the ranks that follow each rank. It is searched in whichever direction is asked.
class ListedGraph final : public RankGraph {
 public:
  explicit ListedGraph(Rank size) : after(size) {}

  Rank size() const override { return after.size(); }
  std::size_t most_neighbours() const override { return 3; }
  Rank* expand(std::span<const Rank> ranks, Direction, Rank* out) const override {
    for (const Rank rank : ranks) {
      for (const Rank next : after[rank]) *out++ = next;
    }
    return out;
  }

  std::vector<std::vector<Rank>> after;
};

std::vector<std::set<Rank>> plain_layers(const ListedGraph& graph, Rank origin) {
  std::vector<bool> seen(graph.size());
  seen[origin] = true;
  std::vector<std::set<Rank>> layers;
  for (std::set<Rank> layer{origin}; !layer.empty();) {
    layers.push_back(std::exchange(layer, {}));
    for (const Rank rank : layers.back()) {
      for (const Rank next : graph.after[rank]) {
        if (!seen[next]) layer.insert(next);
        seen[next] = true;
      }
    }
  }
  return layers;
}

void expect_front(const RankedBfs& bfs, const std::set<Rank>& expected) {
  std::mutex mutex;
  std::multiset<Rank> front;
  bfs.scan_front([&](std::span<const Rank> ranks, int) {
    const std::lock_guard lock(mutex);
    front.insert(ranks.begin(), ranks.end());
  });
  ASSERT_TRUE(std::ranges::equal(front, expected));
  ASSERT_EQ(bfs.front_size(), expected.size());
  ASSERT_TRUE(bfs.in_front(*expected.begin()));
}

TEST(RankedBfs, FindsThePlainLayersOnAnyThreads) {
  std::mt19937 random(1);
  for (const Rank size : {1, 64, 65, 32768, 100'001}) {
    ListedGraph graph(size);
    for (auto& after : graph.after) {
      for (auto count = 1 + random() % 3; count > 0; --count) after.push_back(random() % size);
    }
    const auto layers = plain_layers(graph, size - 1);
    for (const int threads : {1, 2, 5}) {
      Runtime runtime({.threads = threads});
      RankedBfs bfs(graph, std::vector{size - 1}, Direction::forward, runtime);
      Cost cost;
      std::uint64_t states = 0;
      for (const auto& layer : layers) {
        expect_front(bfs, layer);
        states += layer.size();
        ASSERT_EQ(bfs.advance(cost) == 0, &layer == &layers.back());
      }
      expect_front(bfs, layers.back());
      EXPECT_EQ(cost.expanded, states);
    }
  }
}

class Tables : public testing::Test {
 protected:
  static constexpr Rank kEntries = 70'000;

  void SetUp() override {
    std::string name = testing::TempDir() + "geodesic-XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
  }
  void TearDown() override { fs::remove_all(folder_); }

  // Rank r is r - goal moves away, and the ranks below the goal are cut off.
  Pattern line(Rank goal, Pattern::Entry entry = Pattern::Entry::two_bytes) {
    return {"line to " + std::to_string(goal), kEntries, entry, [this, goal] {
              ++builds_;
              const auto graph = std::make_shared<ListedGraph>(kEntries);
              for (Rank rank = 1; rank < kEntries; ++rank) graph->after[rank - 1] = {rank};
              return Abstraction{graph, {goal}};
            }};
  }

  // Fetches line(1) as a new process would, checks it, and returns the notices.
  std::string fetch(const fs::path& folder) {
    TableCache cache(folder);
    std::string notices;
    Runtime runtime({.threads = 1,
                     .on_notice = [&](const std::string& notice) { notices += notice; },
                     .table_cache = &cache});
    const PatternTables tables({line(1)}, runtime);
    std::vector<std::uint16_t> expected{65535};
    for (Rank rank = 1; rank < kEntries; ++rank)
      expected.push_back(std::min<Rank>(rank - 1, 65534));
    EXPECT_TRUE(std::equal(expected.begin(), expected.end(), tables.entries<std::uint16_t>(0)));
    return notices;
  }

  std::string contents(const Pattern& pattern) const {
    std::ostringstream text;
    text << std::ifstream(TableFile(folder_, pattern).path()).rdbuf();
    return text.str();
  }

  std::ptrdiff_t files() const { return std::distance(fs::directory_iterator(folder_), {}); }

  fs::path folder_;
  std::atomic<int> builds_ = 0;
};

TEST_F(Tables, LongDistancesSaturateBelowTheUnreachable) {
  Runtime runtime({.threads = 2});
  const PatternTables tables({line(1, Pattern::Entry::byte)}, runtime);
  const auto* entries = tables.entries<std::uint8_t>(0);
  EXPECT_EQ(entries[0], kUnreachable<std::uint8_t>);
  EXPECT_EQ(entries[254], 253);
  EXPECT_EQ(entries[256], 254);
  EXPECT_EQ(entries[kEntries - 1], 254);
  EXPECT_GE(runtime.memory().used(), kEntries);
}

TEST_F(Tables, ALaterProcessLoadsTheFile) {
  fetch(folder_ / "new" / "folder");
  EXPECT_EQ(fetch(folder_ / "new" / "folder"), "");
  EXPECT_EQ(builds_, 1);
}

TEST_F(Tables, ALaterSearchSharesTheTable) {
  TableCache cache;
  for (int search = 0; search < 2; ++search) {
    Runtime runtime({.threads = 1, .table_cache = &cache});
    EXPECT_EQ(PatternTables({line(1), line(1)}, runtime).entries<std::uint16_t>(1)[9], 8);
  }
  EXPECT_EQ(builds_, 1);
}

TEST_F(Tables, EveryKindOfDamageIsRebuilt) {
  fetch(folder_);
  const std::string good = contents(line(1));
  const std::vector<std::byte> zeros(2 * kEntries);
  TableFile(folder_, line(2)).write(zeros);
  const auto flipped = [&](std::size_t at) {
    std::string text = good;
    text[at] ^= 1;
    return text;
  };
  const std::string damaged[] = {"",
                                 "not a table\n",
                                 good.substr(0, good.size() / 2),
                                 good.substr(0, good.size() - 1),
                                 good + "\n",
                                 flipped(good.find('\n') - 1),  // the version
                                 flipped(good.size() / 2),
                                 flipped(good.size() - 2),  // the checksum
                                 contents(line(2))};
  for (const std::string& text : damaged) {
    SCOPED_TRACE(&text - damaged);
    std::ofstream(TableFile(folder_, line(1)).path()) << text;
    builds_ = 0;
    EXPECT_NE(fetch(folder_).find("damaged"), std::string::npos);
    EXPECT_EQ(builds_, 1);
    EXPECT_TRUE(contents(line(1)) == good);
  }
}

TEST_F(Tables, FailingToSaveIsANoticeAndLeavesNothing) {
  fs::create_directory(TableFile(folder_, line(1)).path());
  EXPECT_NE(fetch(folder_).find("cannot save"), std::string::npos);
  EXPECT_EQ(files(), 1);
  std::ofstream(folder_ / "file") << "in the way";
  EXPECT_NE(fetch(folder_ / "file").find("cannot save"), std::string::npos);
}

TEST_F(Tables, RunsCanShareAFolder) {
  {
    std::deque<std::jthread> runs;
    for (int run = 0; run < 4; ++run) runs.emplace_back([&] { fetch(folder_); });
  }
  EXPECT_EQ(files(), 1);
  EXPECT_EQ(fetch(folder_), "");
}

TEST_F(Tables, ALimitStopsABuildAndSavesNothing) {
  TableCache cache(folder_);
  Runtime poor({.threads = 1, .memory_limit = 0, .table_cache = &cache});
  EXPECT_THROW(PatternTables({line(1)}, poor), LimitReached);

  std::atomic<bool> interrupt = false;
  Runtime runtime({.threads = 1, .interrupt = &interrupt, .table_cache = &cache});
  Pattern pattern = line(1);
  pattern.abstraction = [&] {
    interrupt = true;
    const auto until_stopped = [&] {
      while (true) runtime.poll();
    };
    EXPECT_THROW(until_stopped(), LimitReached);
    return line(1).abstraction();
  };
  EXPECT_THROW(PatternTables({pattern}, runtime), LimitReached);
  EXPECT_EQ(files(), 0);
}

}  // namespace
}  // namespace geodesic

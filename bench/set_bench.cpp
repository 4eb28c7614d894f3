// The set alone, beside three library sets. Each takes the same random keys, every one twice.

#include <absl/container/flat_hash_set.h>
#include <benchmark/benchmark.h>
#include <oneapi/tbb/concurrent_hash_map.h>
#include <oneapi/tbb/concurrent_unordered_set.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <random>
#include <vector>

#include "engine/runtime/runtime.h"
#include "engine/store/state_set.h"

namespace geodesic {
namespace {

constexpr std::size_t kDistinct = 1 << 23;
constexpr std::size_t kKeyBits = 60;
constexpr std::size_t kBatch = 1024;

const std::vector<Word>& keys() {
  static const std::vector<Word> shuffled = [] {
    std::mt19937_64 random(1);
    std::vector<Word> all(2 * kDistinct);
    for (std::size_t index = 0; index < kDistinct; ++index) {
      all[index] = all[kDistinct + index] = random() >> (64 - kKeyBits);
    }
    std::ranges::shuffle(all, random);
    return all;
  }();
  return shuffled;
}

struct Ours {
  Ours(Runtime& runtime, std::size_t capacity)
      : set(runtime.memory(), Layout(kKeyBits, 2), capacity) {
    for (int thread = 0; thread < runtime.threads(); ++thread)
      logs.emplace_back(runtime.memory(), 1);
  }
  void insert(StateBatch batch, int thread) {
    std::vector<Word> copy(batch.begin(), batch.end());
    set.insert(copy, logs[thread]);
  }

  StateSet set;
  std::deque<StateLog> logs;
};

struct TbbHashMap {
  TbbHashMap(Runtime&, std::size_t capacity) : map(capacity) {}
  void insert(StateBatch batch, int) {
    for (const Word key : batch) map.insert({key, true});
  }

  tbb::concurrent_hash_map<Word, bool> map;
};

struct AbseilSet {
  AbseilSet(Runtime&, std::size_t capacity) { set.reserve(capacity); }
  void insert(StateBatch batch, int) {
    for (const Word key : batch) set.insert(key);
  }

  absl::flat_hash_set<Word> set;
};

struct TbbUnorderedSet {
  TbbUnorderedSet(Runtime&, std::size_t capacity) : set(std::max<std::size_t>(capacity, 8)) {}
  void insert(StateBatch batch, int) { set.insert(batch.begin(), batch.end()); }

  tbb::concurrent_unordered_set<Word> set;
};

template <class Set>
void insert_keys(benchmark::State& state) {
  const StateBatch all = keys();
  Runtime runtime({.threads = static_cast<int>(state.range(0))});
  std::optional<Set> set;
  for ([[maybe_unused]] auto iteration : state) {
    set.emplace(runtime, state.range(1) != 0 ? kDistinct : 0);
    runtime.parallel_for(all.size() / kBatch, [&](std::size_t batch, int thread) {
      set->insert(all.subspan(batch * kBatch, kBatch), thread);
    });
  }
  state.SetItemsProcessed(state.iterations() * all.size());
}

// One iteration each, so that freeing a set is not timed.
void serial(benchmark::internal::Benchmark* run) {
  run->ArgNames({"threads", "presized"})->ArgsProduct({{1}, {0, 1}});
  run->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

void concurrent(benchmark::internal::Benchmark* run) {
  serial(run);
  run->ArgsProduct({{2}, {0, 1}});
}

BENCHMARK(insert_keys<Ours>)->Name("set/geodesic")->Apply(concurrent);
BENCHMARK(insert_keys<TbbHashMap>)->Name("set/tbb::concurrent_hash_map")->Apply(concurrent);
BENCHMARK(insert_keys<TbbUnorderedSet>)
    ->Name("set/tbb::concurrent_unordered_set")
    ->Apply(concurrent);
BENCHMARK(insert_keys<AbseilSet>)->Name("set/absl::flat_hash_set")->Apply(serial);

}  // namespace
}  // namespace geodesic

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "engine/plan/planner.h"
#include "puzzles/api/load.h"

// Whole searches inside one process. The rate counts states generated.

namespace geodesic {
namespace {

using Search = Outcome (*)(const Problem&, const Request&, Runtime&);

void add(const std::string& name, Search search, const std::string& config,
         const std::vector<std::string>& overrides, const Request& request) {
  const auto run = [=](benchmark::State& state) {
    const LoadedPuzzle loaded = load_puzzle(GEODESIC_SOURCE_DIR "/configs/" + config, overrides);
    std::uint64_t generated = 0;
    for ([[maybe_unused]] auto iteration : state) {
      Runtime runtime({.threads = static_cast<int>(state.range(0))});
      const Outcome outcome = search(loaded.puzzle->problem(), request, runtime);
      if (outcome.limit) state.SkipWithError("a limit stopped the search");
      generated += outcome.cost.generated;
    }
    state.SetItemsProcessed(generated);
  };
  auto* added = benchmark::RegisterBenchmark(("search/" + name).c_str(), run);
  added->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool registered = [] {
  const Request plain_bfs{.method = Method::bfs, .symmetry = false};
  add("bfs/wide", explore, "hanoi/four-pegs.toml", {"disks=12"}, plain_bfs);
  add("bfs/deep", explore, "hanoi/linear.toml", {"disks=14"}, plain_bfs);
  add("bidirectional", solve, "hanoi/four-pegs.toml", {"disks=13"},
      {.method = Method::bidirectional});
  add("idastar", solve, "tiles/fifteen.toml", {},
      {.method = Method::idastar, .heuristic = "manhattan"});
  return true;
}();

}  // namespace
}  // namespace geodesic

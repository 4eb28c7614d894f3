#include "tests/fuzz/stopped_search.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "engine/model/outcome.h"
#include "engine/plan/plan.h"
#include "engine/plan/planner.h"
#include "engine/work/work_folder.h"
#include "puzzles/scene/graph_layout.h"
#include "tests/fuzz/fuzz.h"

namespace geodesic::fuzz {
namespace {

// Also ends a search that forged states have sent round in circles.
constexpr std::uint64_t kDeepest = 24;

constexpr std::size_t kBudgetBytes = 64 << 20;

std::vector<StoppedSearch> stop_searches() {
  using enum Method;
  const std::string tower = "puzzle = 'hanoi'\npegs = 4\ndisks = 3\n";
  const std::string one_way = "arcs = 'cyclic'\n";
  const std::string tiles = "puzzle = 'tiles'\nstart = [[4, 1, 3], [0, 2, 5]]\n";
  // The largest disk is in the key of a dense block, and can move at once.
  const std::string blocks =
      "puzzle = 'hanoi'\npegs = 4\ndisks = 5\nstart = ['A', 'A', 'A', 'A', 'B']\n"
      "goal = ['B', 'B', 'A', 'A', 'C']\n";
  const std::string three_pegs = "puzzle = 'hanoi'\npegs = 3\ndisks = 4\n";
  const StoppedSearch::Plan plans[] = {{true, tower, bfs, 2},
                                       {true, tower, bfs, kDeepest},
                                       {true, tower + one_way, bfs, 4},
                                       {false, tower, bfs, 3},
                                       {false, tower, bidirectional, 4},
                                       {false, tower, bidirectional, kDeepest},
                                       {false, tower, bidirectional, 4, disk},
                                       {false, tower, disk, 4},
                                       {true, tower + one_way, disk, 4},
                                       {true, tiles, dense, 4},
                                       {false, tiles, dense, 3},
                                       {true, tower, dense, 2},
                                       {true, three_pegs, dense, 8},
                                       {true, three_pegs, bfs, 8},
                                       {false, blocks, dense, 3},
                                       {false, blocks + one_way, dense, 3}};
  return {std::begin(plans), std::end(plans)};
}

}  // namespace

const std::vector<StoppedSearch>& StoppedSearch::all() {
  static const std::vector<StoppedSearch> searches = stop_searches();
  return searches;
}

StoppedSearch::StoppedSearch(const Plan& plan)
    : plan_(plan), loaded_(parse_puzzle(plan.config, "sample")) {
  lay_out({});
  answer_ = search(plan.method, kDeepest);
  const std::filesystem::path folder = lay_out({});
  search(plan.method, plan.stop);
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    files_[entry.path().filename()] = read_file(entry.path());
  }
  require(resume() == answer_, "an untouched folder gives the same answer");
}

std::filesystem::path StoppedSearch::lay_out(const Files& files) {
  std::filesystem::path folder = scratch_path("work");
  std::filesystem::remove_all(folder);
  std::filesystem::create_directory(folder);
  for (const auto& [name, bytes] : files) write_file(folder / name, bytes);
  return folder;
}

std::string StoppedSearch::resume() const {
  return search(plan_.next_method.value_or(plan_.method), kDeepest);
}

std::string StoppedSearch::search(Method method, std::uint64_t depth) const {
  WorkFolder folder(scratch_path("work"), kIdentity);
  Runtime runtime({.threads = 1, .max_depth = depth});
  const Reservation the_rest(runtime.memory(), runtime.memory().available() - kBudgetBytes);
  const Problem problem = loaded_.puzzle->problem();
  const Request request{.method = method, .work_folder = &folder};
  const Outcome outcome =
      plan_.explores ? explore(problem, request, runtime) : solve(problem, request, runtime);

  std::string answer =
      absl::StrCat(static_cast<int>(outcome.status), " ", digits_of(outcome.length), " ",
                   digits_of(outcome.states), " ", absl::StrJoin(outcome.layers, ","));
  const auto append = [&](StateView state) { absl::StrAppend(&answer, " ", state[0]); };
  for (const State& state : outcome.farthest) append(state);
  if (outcome.path) outcome.path(append);
  return answer;
}

}  // namespace geodesic::fuzz

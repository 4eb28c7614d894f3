// A program written against the names that docs/library.md promises. Add to it; a change that
// needs a line here rewritten breaks users' programs too.

#include <geodesic/engine.h>
#include <geodesic/puzzles.h>

#include <cstdlib>
#include <fstream>
#include <iostream>

namespace {

using namespace geodesic;

void expect(bool holds, std::string_view what) {
  if (holds) return;
  std::cerr << "broken: " << what << '\n';
  std::exit(1);
}

// The message of the InputError that `work` must throw.
std::string refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

// Lamps that are switched one at a time: a hypercube.
constexpr std::uint32_t kLamps = 6;

class Lamps : public Domain {
 public:
  const Layout& layout() const override { return layout_; }
  bool reversible() const override { return true; }
  double state_bound() const override { return layout_.combinations(); }

  void expand(StateBatch states, Direction /*direction*/, Children& children) const override {
    for_each_state(states, words(), [&](StateView state) {
      for (std::size_t lamp = 0; lamp < layout_.variables(); ++lamp) {
        layout_.set(children.add(state), lamp, 1 - layout_.get(state, lamp));
      }
    });
  }

 private:
  Layout layout_{kLamps, 2};
};

class DarkLamps : public Heuristic {
 public:
  Estimate estimate(StateView state) const override { return kLamps - std::popcount(state[0]); }
};

class LampNumbers : public Ranking {
 public:
  Rank size() const override { return 1 << kLamps; }
  std::size_t most_neighbours() const override { return kLamps; }
  Rank rank(StateView state) const override { return state[0]; }
  State unrank(Rank rank) const override { return {rank}; }

  Rank* expand(std::span<const Rank> ranks, Direction /*direction*/, Rank* out) const override {
    for (const Rank each : ranks) {
      for (std::uint32_t lamp = 0; lamp < kLamps; ++lamp) *out++ = each ^ Rank { 1 } << lamp;
    }
    return out;
  }
};

Problem light_all_lamps() {
  const auto lamps = std::make_shared<const Lamps>();
  Problem problem{.domain = lamps,
                  .start = lamps->layout().pack(std::vector<std::uint32_t>(kLamps, 0)),
                  .goal = lamps->layout().pack(std::vector<std::uint32_t>(kLamps, 1))};
  problem.heuristics = {
      {.name = "dark", .build = [](Runtime&) { return std::make_shared<const DarkLamps>(); }}};
  problem.why_unsolvable = [](Runtime&) { return std::optional<std::string>(); };
  problem.symmetries = [](std::span<const State>, Runtime&) {
    return std::vector<Relabelling>{{.variables = {1, 2, 3, 4, 5, 0}, .values = {}}};
  };
  problem.rules = [] {
    std::vector<Rule> rules;
    for (std::uint32_t lamp = 0; lamp < kLamps; ++lamp) {
      rules.push_back({.tests = {}, .changes = {{.variable = lamp, .from = 0, .to = 1}}});
      rules.push_back({.tests = {}, .changes = {{.variable = lamp, .from = 1, .to = 0}}});
    }
    return rules;
  };
  return problem;
}

void check_every_method(const Problem& problem) {
  for (const Method method :
       {Method::automatic, Method::bfs, Method::bidirectional, Method::idastar, Method::astar,
        Method::dense, Method::symbolic, Method::stubborn, Method::disk}) {
    const std::string name(name_of(method));
    WorkFolder folder("work-" + name, "six lamps");
    Runtime runtime({.threads = 2, .time_limit = std::chrono::minutes(1)});
    const Outcome outcome =
        solve(problem, {.method = method_named(name), .work_folder = &folder}, runtime);
    expect(outcome.status == Status::solved && outcome.optimal && outcome.length == kLamps, name);
    std::vector<State> path;
    outcome.path([&](StateView state) { path.push_back(to_state(state)); });
    expect(path.size() == kLamps + 1 && same_state(path.back(), *problem.goal), name);
    expect(ShortestPaths(problem, outcome, runtime).count() == 720, "the count of paths");
  }
}

void check_census(Problem problem) {
  problem.rules = nullptr;
  problem.ranking = [] { return std::make_shared<const LampNumbers>(); };
  Runtime runtime;
  const Outcome census = explore(problem, {.method = Method::dense}, runtime);
  expect(census.status == Status::complete && census.states == 64 && census.radius == kLamps &&
             census.layers == std::vector<std::uint64_t>{1, 6, 15, 20, 15, 6, 1} &&
             census.farthest == std::vector{*problem.goal},
         "explore");

  Runtime shallow({.max_depth = 2});
  const Outcome stopped = solve(problem, {.method = Method::bfs}, shallow);
  expect(
      stopped.status == Status::limit && stopped.limit == Limit::depth && stopped.lower_bound == 3,
      "a limit");
  expect(!refusal_of([&] { ShortestPaths(problem, stopped, runtime).count(); }).empty(),
         "no count after a limit");
}

void check_configs() {
  std::ofstream("tower.toml") << "puzzle = 'hanoi'\ndisks = 9\n";
  const LoadedPuzzle loaded = load_puzzle("tower.toml", {"disks=3"});
  TableCache tables;
  Runtime runtime({.table_cache = &tables});
  const Solution solution = loaded.puzzle->solve({}, runtime);
  const auto referee = loaded.puzzle->referee();
  solution.moves([&](const Move& move) { expect(!referee->play(move), "a legal move"); });
  expect(solution.outcome.length == 7 && referee->at_goal(), "a config's solution");
  expect(Solutions(loaded, solution, runtime).count() == 1, "a config's count");
  expect(!loaded.puzzle->describe(loaded.puzzle->problem().start).empty(), "describe");

  std::ofstream("path.col") << "p 3 2\ne 1 2\ne 2 3\n";
  std::ofstream("path.dat") << "s 1\nt 3\n";
  expect(load_core_pair("path.col", "path.dat").puzzle->solve({}, runtime).outcome.length == 1,
         "a CoRe pair");
  expect(refusal_of([] {
           parse_puzzle("puzzle = 'chess'", "typed.toml");
         }).starts_with("typed.toml:1"),
         "an error's place");

  const LoadedPuzzle odd = parse_puzzle("puzzle = 'tiles'\nstart = [[2, 1], [3, 0]]", "odd.toml");
  const Solution none = odd.puzzle->solve({}, runtime);
  expect(none.outcome.status == Status::unsolvable && !none.outcome.proof.empty(), "a proof");
  expect(!refusal_of([&] { Solutions(odd, none, runtime).count(); }).empty(), "no count of none");
}

// What a family knows of its own puzzle must not outlive a caller's changes to the problem.
void check_changed_problems() {
  Runtime runtime;
  Problem problem = parse_puzzle("puzzle = 'hanoi'\ndisks = 3", "all.toml").puzzle->problem();
  problem.domain = parse_puzzle("puzzle = 'hanoi'\ndisks = 3\narcs = 'linear'", "line.toml")
                       .puzzle->problem()
                       .domain;
  problem.rules = nullptr;
  problem.symmetries = nullptr;
  expect(solve(problem, {}, runtime).length == 26, "another domain");

  problem =
      parse_puzzle("puzzle = 'tokens'\nedges = [[1, 2], [3, 4]]\nstart = [1, 3]\ngoal = [2, 4]",
                   "two.toml")
          .puzzle->problem();
  problem.heuristics.push_back({"mine", problem.heuristics.front().build});
  expect(solve(problem, {.method = Method::astar, .heuristic = "mine"}, runtime).length == 2,
         "another heuristic");
}

void check_commands() {
  const SharedPuzzle tower = parse_puzzle("puzzle = 'hanoi'\ndisks = 2", "tower.toml");
  Answer answer = solve(tower, {.count = true});
  std::ofstream("moves.json") << json_of(answer);
  expect(answer.outcome.length == 3 && answer.solutions == 1, "an answer");
  expect(nlohmann::json::parse(json_of(verify(*tower, "moves.json")))["status"] == "verified",
         "a verdict");
  answer = explore(tower, {.diameter = true});
  expect(answer.outcome.states == 9, "a census");
  expect(render(*tower, Medium::picture).find("<svg") != std::string::npos, "a picture");
  expect(generate({.spec = {.vertices = 6, .steps = 100}}).configs.size() == 1, "a new puzzle");
}

}  // namespace

int main() try {
  check_every_method(light_all_lamps());
  check_census(light_all_lamps());
  check_configs();
  check_changed_problems();
  check_commands();
  std::cout << "kept\n";
} catch (const std::exception& error) {
  expect(false, error.what());
}

#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "engine/model/errors.h"
#include "engine/plan/methods.h"
#include "engine/plan/planner.h"
#include "puzzles/api/solutions.h"
#include "tests/puzzles/shorthand.h"
#include "tests/puzzles/tokens/variant_samples.h"

// Random mixes of the keys of token puzzles, with the lattices that are too large for the laws of
// all families; and the shipped examples.

namespace geodesic {
namespace {

using Board = VariantSample::Board;

constexpr unsigned kVariantSeeds = 160;
constexpr std::size_t kUnboundedDepth = 2;  // to which a sample's places hold every move

std::unique_ptr<Puzzle> puzzle_of(const std::string& config) {
  return parse_puzzle(config, "t.toml").puzzle;
}

struct PlainCensus {
  std::vector<std::uint64_t> layers;
  std::optional<std::size_t> length;
  std::uint64_t solutions = 0;
};

PlainCensus search_plainly(const VariantSample& sample) {
  PlainCensus census;
  std::set<Board> seen{sample.start};
  for (std::map<Board, std::uint64_t> layer{{sample.start, 1}}; !layer.empty();) {
    const std::size_t depth = census.layers.size();
    census.layers.push_back(layer.size());
    for (const auto& [board, paths] : std::exchange(layer, {})) {
      if (census.length.value_or(depth) == depth && sample.is_goal(board)) {
        census.length = depth;
        census.solutions += paths;
      }
      if (sample.is_unbounded && depth == kUnboundedDepth) continue;
      for (const auto& [move, after] : sample.steps_from(board)) {
        if (seen.insert(after).second || layer.contains(after)) layer[after] += paths;
      }
    }
  }
  return census;
}

TEST(TokenVariants, EveryMethodAgreesWithPlainRules) {
  std::size_t long_ones = 0;
  std::size_t unsolvable = 0;
  for (unsigned seed = 0; seed < kVariantSeeds; ++seed) {
    const VariantSample sample(seed);
    SCOPED_TRACE(sample.config);
    const LoadedPuzzle loaded = parse_puzzle(sample.config, "t.toml");
    const auto& puzzle = loaded.puzzle;
    const Problem problem = puzzle->problem();
    const PlainCensus census = search_plainly(sample);
    long_ones += census.length > 2 ? 1 : 0;
    unsolvable += census.length ? 0 : 1;
    RuntimeSettings settings{.threads = 1 + static_cast<int>(seed % 8 == 0)};
    if (sample.is_unbounded) settings.max_depth = kUnboundedDepth;
    Runtime runtime(settings);
    for (const MethodEntry& entry : all_methods()) {
      if (!entry.objection({Verb::solve, problem, {}}).empty()) continue;
      const Method method = entry.method;
      if (method == Method::anytime && census.length.value_or(99) > 12) continue;  // it may not end
      SCOPED_TRACE(name_of(method));
      Request request{.method = method};
      if (method == Method::astar || method == Method::idastar) {
        request.heuristic = problem.heuristics[seed % problem.heuristics.size()].name;
      }
      const Solution solution = puzzle->solve(request, runtime);
      if (census.length) {
        ASSERT_TRUE(solution.outcome.optimal);
        ASSERT_EQ(solution.outcome.length, *census.length);
        solution.moves([](const Move&) {});  // past the referee
        ASSERT_EQ(Solutions(loaded, solution, runtime).count(), census.solutions);
      } else {
        ASSERT_NE(solution.outcome.status, Status::solved);
        ASSERT_TRUE(sample.is_unbounded || solution.outcome.status == Status::unsolvable);
      }
      if (method == Method::bfs || method == Method::dense) {
        ASSERT_EQ(explore(problem, request, runtime).layers, census.layers);
      }
    }
  }
  EXPECT_GT(long_ones, kVariantSeeds / 10);
  EXPECT_GT(unsolvable, kVariantSeeds / 10);
}

TEST(TokenVariants, TheRefereeTakesExactlyTheLegalMoves) {
  for (unsigned seed = 0; seed < kVariantSeeds / 2; ++seed) {
    const VariantSample sample(seed);
    SCOPED_TRACE(sample.config);
    const auto referee = puzzle_of(sample.config)->referee();
    Board board = sample.start;
    for (unsigned step = 0; step < 3; ++step) {
      ASSERT_EQ(referee->at_goal(), sample.is_goal(board));
      const auto steps = sample.steps_from(board);
      std::set<VariantSample::Pair> legal;
      for (const auto& [move, after] : steps) legal.insert({move.from, move.to});
      const auto try_move = [&](const std::string& from, const std::string& to) {
        EXPECT_TRUE(legal.contains({from, to}) || referee->play({from, to, ""}))
            << from << " " << to;
      };
      for (const std::string& to : sample.places) {
        try_move("", to);
        try_move(to, "");
        for (const auto& [from, colour] : board) try_move(from, to);
      }
      if (steps.empty()) break;
      const auto& [move, after] = steps[(seed + step) % steps.size()];
      ASSERT_EQ(referee->play(move), std::nullopt);
      board = after;
    }
  }
}

Outcome solve_example(const std::string& name, const std::vector<std::string>& overrides = {}) {
  Runtime runtime({.threads = 1});
  const LoadedPuzzle loaded = shipped("tokens/" + name, overrides);
  const Solution solution = loaded.puzzle->solve({}, runtime);
  if (solution.moves) solution.moves([](const Move&) {});
  return solution.outcome;
}

TEST(TokenVariants, TheExamplesTakeTheirStatedMoves) {
  const std::map<std::string, int> lengths{
      {"one-way", 44},     {"walls-and-bridges", 44}, {"pebbles", 30},
      {"subway", 16},      {"add-remove", 10},        {"way-out", 10},
      {"coin-square", 27}, {"coin-triangle", 3},      {"coin-ring", 3}};
  for (const auto& [name, length] : lengths) EXPECT_EQ(solve_example(name).length, length) << name;
  EXPECT_EQ(solve_example("coin-ring", {"rule=jump"}).length, 2);
}

TEST(TokenVariants, ALatticeWithoutBoundsClaimsOnlyWhatHoldsOfAllOfIt) {
  // Three coins stay a triangle, which must turn over 8 times to move 4 cells along a row.
  const std::string start = "start=[[0,0],[1,0],[0,1]]";
  const std::string goal = "goal=[[4,0],[5,0],[4,1]]";
  EXPECT_EQ(solve_example("coin-ring", {start, goal, "anywhere=false"}).length, 8);
  EXPECT_EQ(solve_example("coin-ring", {start, goal}).length, 0);
  EXPECT_THROW(solve_example("coin-ring", {start, goal, "anywhere=false", "margin=1"}), InputError);
  EXPECT_EQ(solve_example("coin-ring", {start, "goal=[[0,0],[1,0],[2,0]]"}).status,
            Status::unsolvable);
}

TEST(TokenVariants, ThousandsOfVerticesAreNoTrouble) {
  std::string config =
      "puzzle='tokens'\npartial=true\nstart={red=0,blue=[2,4]}\ngoal={red=4990}\none_way=[";
  for (int vertex = 0; vertex < 5000; ++vertex)
    absl::StrAppend(&config, "[", vertex, ",", (vertex + 1) % 5000, "],");
  config += "[2,'a'],['a','b'],[4,'c'],['c','d']]";
  Runtime runtime({.threads = 1});
  EXPECT_EQ(puzzle_of(config)->solve({.method = Method::astar}, runtime).outcome.length, 4994);
}

TEST(TokenVariants, KeysThatChangeNothingLeaveThePlainPuzzle) {
  const std::string config = "puzzle='tokens'\nedges=[[1,2]]\nstart=[1]\ngoal=[2]\n";
  EXPECT_TRUE(parse_puzzle(config + "partial=true\nblocking=true\none_way=[]", "t.toml")
                  .tokens->is_plain());
  EXPECT_FALSE(parse_puzzle(config + "one_way=[[1,2]]", "t.toml").tokens->is_plain());
}

TEST(TokenVariants, KeysThatConflictAreRefusedWithTheirLine) {
  const std::string graph = "edges=[[1,2],[2,3]]\nstart=[1]\ngoal=[3]\n";
  const std::string coloured = "edges=[[1,2],[2,3]]\nstart={red=1}\ngoal={red=3}\n";
  const std::string coins = "lattice='square'\nstart=[[0,0]]\ngoal=['1, 1']\n";
  const std::map<std::string, std::string> refusals{
      {graph + "one_way=[[1,2]]\nrule='jump'", ":5: 'one_way' needs rule = \"slide\""},
      {graph + "one_way=[[1,2],[2,1]]", ":5: 'one_way' has this edge in both directions"},
      {graph + "one_way=[[1,2]]\nblock_only=[[2,1]]",
       ":5: the edge between '1' and '2' is in 'block_only'"},
      {graph + "carry_only=[[1,2]]\nblocking=false", ":5: 'carry_only' does not go with blocking"},
      {graph + "blocking=false\nrule='jump'", ":5: 'blocking' cannot be false here"},
      {graph + "touching=1", ":5: 'touching' needs blocking = false"},
      {graph + "threshold=1", ":5: 'threshold' needs rule"},
      {graph + "rule='add-remove'", ":5: rule = \"add-remove\" needs 'threshold'"},
      {graph + "threshold=2\nrule='add-remove'", ":5: the start has fewer tokens (1)"},
      {graph + "anywhere=true", ":5: 'anywhere' needs 'lattice'"},
      {graph + "colour_only={red=[[1,2]]}", ":5: 'colour_only' needs a start that is a table"},
      {graph + "rule='add-remove'\nthreshold=0\noutput.move='x'", ":7: unknown key 'move'"},
      {coloured + "colour_only={rde=[[1,2]]}", ":5: the start has no colour 'rde'"},
      {coloured + "rule='add-remove'\nthreshold=0", ":3: colours mean nothing"},
      {coins + "edges=[]", ":5: 'edges' does not go with 'lattice'"},
      {coins + "size=[1,1]", ":4: the cell 1,1 is off the board"},
      {coins + "margin=3", ":5: 'margin' is not needed"},
      {"edges=[[1,2]]\nstart=[1]\ngoal=[]\npartial=true", ":4: a partial goal must give"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { puzzle_of("puzzle='tokens'\n" + refusal.first); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("t.toml" + refusal.second)));
  }
}

}  // namespace
}  // namespace geodesic

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/factored/symbolic/symbolic.h"
#include "engine/plan/planner.h"
#include "engine/plan/portfolio.h"
#include "puzzles/families/tokens/puzzle.h"
#include "tests/puzzles/shorthand.h"
#include "tests/puzzles/tokens/small_tokens.h"

// The methods that work from a factoring, and the portfolio, against plain search and formulas.

namespace geodesic {
namespace {

Integer power(int base, unsigned exponent) { return pow(Integer(base), exponent); }

void expect_answer(const Outcome& outcome, const Problem& problem,
                   const std::optional<std::uint64_t>& length) {
  ASSERT_EQ(outcome.status, length ? Status::solved : Status::unsolvable);
  if (!length) return;
  ASSERT_TRUE(outcome.optimal);
  ASSERT_EQ(outcome.length, *length);
  const std::vector<State> path = states_of(outcome);
  ASSERT_EQ(path.size(), *length + 1);
  ASSERT_EQ(path.front(), problem.start);
  ASSERT_EQ(path.back(), problem.goal);
  for (std::size_t step = 1; step < path.size(); ++step) {
    const auto next = problem.domain->neighbours(path[step - 1], Direction::forward);
    ASSERT_EQ(std::ranges::count(next, path[step]), 1);
  }
}

// A domain that looks so large that the planner races its methods.
class Vast final : public Domain {
 public:
  explicit Vast(std::shared_ptr<const Domain> real) : real_(std::move(real)) {}

  const Layout& layout() const override { return real_->layout(); }
  void expand(StateBatch states, Direction direction, Children& children) const override {
    real_->expand(states, direction, children);
  }
  bool reversible() const override { return real_->reversible(); }
  double state_bound() const override { return std::max(real_->state_bound(), 2e6); }

 private:
  std::shared_ptr<const Domain> real_;
};

TEST(Factored, MethodsAgreeWithPlainSearchOnSmallGraphs) {
  constexpr unsigned kPuzzles = 2000;
  Runtime runtime({.threads = 2});
  unsigned by_clique = 0;
  unsigned unsolvable = 0;
  for (unsigned seed = 0; seed < kPuzzles && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Tokens tokens = small_tokens(seed);
    const std::optional<std::uint64_t> length = plain_length(tokens);
    const Problem problem = make_puzzle(tokens)->problem();
    const std::size_t variables = problem.factoring(runtime)->ranges.size();
    by_clique += variables < tokens.graph->vertices() ? 1 : 0;
    unsolvable += length ? 0 : 1;
    expect_answer(solve(problem, {.method = Method::stubborn}, runtime), problem, length);
    // Diagrams are slow where many tokens roam freely.
    if (variables == tokens.graph->vertices() && problem.domain->state_bound() > 1000) continue;
    expect_answer(solve(problem, {.method = Method::symbolic}, runtime), problem, length);
    if (seed % 4 != 0) continue;
    Problem large = problem;
    large.domain = std::make_shared<Vast>(problem.domain);
    expect_answer(solve(large, {}, runtime), problem, length);
    EXPECT_EQ(explore(problem, {.method = Method::symbolic}, runtime).layers,
              explore(problem, {.method = Method::bfs}, runtime).layers);
  }
  EXPECT_GT(by_clique, kPuzzles / 10);
  EXPECT_GT(unsolvable, kPuzzles / 10);
}

// Separate edges, each with a token to move along it.
Problem independent_edges(int count) {
  std::string edges, start, goal;
  for (int edge = 0; edge < count; ++edge) {
    const std::string low = std::to_string(2 * edge) + ",";
    const std::string high = std::to_string(2 * edge + 1) + ",";
    edges.append("[").append(low).append(high).append("],");
    start += low;
    goal += high;
  }
  const std::string config =
      "puzzle = 'tokens'\nedges = [" + edges + "]\nstart = [" + start + "]\ngoal = [" + goal + "]";
  return parse_puzzle(config, "test").puzzle->problem();
}

TEST(Stubborn, TriesOneOrderOfIndependentMoves) {
  Runtime runtime({.threads = 1});
  const Outcome outcome = solve(independent_edges(80), {.method = Method::stubborn}, runtime);
  EXPECT_EQ(outcome.length, 80);
  EXPECT_EQ(outcome.cost.expanded, 80);
}

TEST(Symbolic, CountsLayersPast64Bits) {
  Runtime runtime({.threads = 1});
  const Outcome outcome = explore(independent_edges(80), {.method = Method::symbolic}, runtime);
  EXPECT_EQ(outcome.states, power(2, 80));
  ASSERT_EQ(outcome.large_layers.size(), 81);
  EXPECT_EQ(outcome.large_layers[40], Integer("107507208733336176461620"));  // 80 choose 40
}

TEST(Symbolic, GivesExactLengthsForSixtyDisks) {
  Runtime runtime({.threads = 2});
  const auto length = [&](const char* arcs, Method method) {
    return tower(3, 60, arcs)->solve({.method = method, .path = false}, runtime).outcome.length;
  };
  EXPECT_EQ(length("all", Method::symbolic), power(2, 60) - 1);
  EXPECT_EQ(length("linear", Method::automatic), power(3, 60) - 1);

  // Atkinson's recurrence, for one step round the cycle and for two.
  Integer one_step = 0;
  Integer two_steps = 0;
  for (int disk = 0; disk < 60; ++disk) {
    two_steps = 2 * two_steps + std::exchange(one_step, 2 * two_steps + 1) + 2;
  }
  EXPECT_EQ(length("cyclic", Method::automatic), two_steps);
}

TEST(Symbolic, ExploresWithoutLayersPastAMillion) {
  Runtime runtime({.threads = 1});
  const Outcome outcome = explore(tower(3, 60)->problem(), {}, runtime);
  ASSERT_EQ(outcome.status, Status::complete);
  EXPECT_EQ(outcome.states, power(3, 60));
  EXPECT_EQ(outcome.radius, power(2, 60) - 1);
  EXPECT_TRUE(outcome.layers.empty());
}

TEST(Symbolic, StreamsTheStartOfAPathLongerThanMemory) {
  Runtime runtime({.threads = 1});
  const auto puzzle = tower(3, 60, "linear");
  struct Enough {};
  int moves = 0;
  const auto take = [&](const Move&) {
    if (++moves == 1000) throw Enough();
  };
  EXPECT_THROW(puzzle->solve({}, runtime).moves(take), Enough);
}

TEST(Symbolic, KeepsToTheLimits) {
  const auto puzzle = tower(3, 10);
  const Request request{.method = Method::symbolic};
  Runtime shallow({.max_depth = 3});
  EXPECT_EQ(solve(puzzle->problem(), request, shallow).limit, Limit::depth);
  const Outcome census = explore(puzzle->problem(), request, shallow);
  EXPECT_EQ(census.limit, Limit::depth);
  EXPECT_EQ(census.layers, (std::vector<std::uint64_t>{1, 2, 2, 4}));

  Runtime deep({.max_depth = 1'200'000});
  EXPECT_EQ(explore(tower(3, 20, "linear")->problem(), request, deep).states, 1'200'001);

  Runtime small;
  const Reservation taken(small.memory(), small.memory().available() - (2 << 20));
  EXPECT_EQ(solve(tower(4, 14)->problem(), request, small).limit, Limit::memory);
}

}  // namespace
}  // namespace geodesic

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "engine/guided/best_first.h"
#include "engine/guided/guided.h"
#include "engine/model/heuristic.h"
#include "engine/plan/planner.h"
#include "puzzles/families/tokens/heuristics/assignment.h"
#include "puzzles/families/tokens/puzzle.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/tokens/boards.h"

// A*, the greedy search, and the token heuristics and move selectors that they use.

namespace geodesic {
namespace {

// The length of a path, after checking it against the plain rules.
std::uint64_t replay(const Sample& sample, const Layout& layout, const Path& path) {
  std::vector<Position> positions;
  path([&](StateView state) { positions.push_back(layout.unpack(state)); });
  EXPECT_EQ(positions.front(), sample.start);
  EXPECT_EQ(positions.back(), sample.goal);
  for (std::size_t step = 1; step < positions.size(); ++step) {
    EXPECT_EQ(
        std::ranges::count(sample.steps_from(positions[step - 1]), positions[step], &Step::after),
        1);
  }
  return positions.size() - 1;
}

void check_searches(const Sample& sample, const std::optional<std::uint64_t>& length,
                    const std::string& heuristic, Runtime& runtime) {
  SCOPED_TRACE(heuristic);
  const Problem problem = sample.puzzle->problem();
  for (const auto search : {astar, find_any_path}) {
    Outcome outcome;
    search(problem, {.heuristic = heuristic}, runtime, outcome);
    ASSERT_EQ(outcome.status, length ? Status::solved : Status::unsolvable);
    if (!length) continue;
    ASSERT_EQ(outcome.length, replay(sample, problem.domain->layout(), outcome.path));
    ASSERT_LE(outcome.lower_bound, *length);
    ASSERT_EQ(outcome.optimal, outcome.length == outcome.lower_bound);
    ASSERT_TRUE(outcome.optimal || search != astar);
  }
}

TEST(BestFirst, AgreesWithPlainSearchOnTokensWithEveryHeuristic) {
  Runtime runtime({.threads = 1});
  int unsolvable = 0;
  for (unsigned seed = 0; seed < 2000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    if (seed % 4 == 3 && seed > 200) continue;  // wide, and slow under the plain rules
    const Sample sample = random_tokens(seed);
    const Census census = plain_search(sample);
    unsolvable += census.length ? 0 : 1;
    for (const HeuristicOffer& offer : sample.puzzle->problem().heuristics) {
      check_searches(sample, census.length, offer.name, runtime);
    }
  }
  EXPECT_GT(unsolvable, 100);
}

TEST(BestFirst, AgreesWithPlainSearchWithoutASelector) {
  Runtime runtime({.threads = 1});
  for (unsigned seed = 0; seed < 30 && !HasFailure(); ++seed) {
    const Sample sample = random_hanoi(seed);
    check_searches(sample, plain_search(sample).length, "misplaced", runtime);
  }
}

TEST(SlideHeuristics, GuideIdaStarOnSeveralThreads) {
  Runtime runtime({.threads = 3});
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Sample sample = random_tokens(seed);
    const Problem problem = sample.puzzle->problem();
    const Request request{.method = Method::idastar, .heuristic = problem.heuristics.back().name};
    const Outcome outcome = solve(problem, request, runtime);
    const std::optional<std::uint64_t> length = plain_search(sample).length;
    ASSERT_EQ(outcome.status, length ? Status::solved : Status::unsolvable) << seed;
    ASSERT_EQ(outcome.length, length.value_or(0)) << seed;
  }
}

// Between any two moves the selector is turned to another state, as it is in a search.
void check_selector(const Problem& problem, const State& state, const Heuristic& heuristic,
                    MoveSelector& selector) {
  const Estimate estimate = heuristic.estimate(state);
  ASSERT_EQ(selector.stand_at(state), estimate);
  if (estimate == Heuristic::kDeadEnd) return;
  std::multiset<std::pair<Estimate, State>> expected;
  std::multiset<std::pair<Estimate, State>> found;
  for (const State& child : problem.domain->neighbours(state, Direction::forward)) {
    expected.emplace(heuristic.estimate(child) - estimate, child);
  }
  for (const Estimate change : {-1, 0, 1}) {
    MoveSelector::Bookmark bookmark = 0;
    for (State child = state; selector.next(change, bookmark, {child.data(), child.size()});
         child = state) {
      found.emplace(change, child);
      selector.stand_at(found.size() % 2 == 0 ? child : *problem.goal);
      selector.stand_at(state);
    }
  }
  ASSERT_EQ(found, expected);

  if (expected.empty()) return;
  const State& before = expected.begin()->second;
  for (const Estimate change : {-1, 0, 1}) {
    MoveSelector::Bookmark bookmark = 0;
    for (State child = state;
         selector.next_near(before, change, bookmark, {child.data(), child.size()});
         child = state) {
      ASSERT_EQ(found.erase({change, child}), 1);
    }
  }
  if (selector.moves_are_local()) {
    ASSERT_FALSE(found.contains(*expected.begin())) << "the way back is near";
  }
}

TEST(TokenSelectors, GiveExactlyTheMovesOfEachChange) {
  Runtime runtime({.threads = 1});
  std::mt19937 random(1);
  for (unsigned seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Problem problem = random_tokens(seed).puzzle->problem();
    for (const HeuristicOffer& offer : problem.heuristics) {
      const auto heuristic = offer.build(runtime);
      const auto selector = offer.build_selector(runtime);
      State state = problem.start;
      for (int step = 0; step < 4; ++step) {
        check_selector(problem, state, *heuristic, *selector);
        const std::vector<State> next = problem.domain->neighbours(state, Direction::forward);
        if (!next.empty()) state = next[random() % next.size()];
      }
    }
  }
}

// The least cost of giving each row a column of its own, by trying every way.
std::int64_t plain_assignment(const std::vector<std::vector<std::int64_t>>& costs) {
  std::vector<std::size_t> columns(costs.size());
  std::iota(columns.begin(), columns.end(), 0);
  std::int64_t least = Heuristic::kDeadEnd;
  do {
    std::int64_t sum = 0;
    for (std::size_t row = 0; row < costs.size(); ++row) sum += costs[row][columns[row]];
    least = std::min(least, sum);
  } while (std::ranges::next_permutation(columns).found);
  return least;
}

TEST(SlideHeuristics, EqualTheirDefinitionsWhateverCameBefore) {
  constexpr Vertex kVertices = 14;
  constexpr std::int64_t kDeadEnd = Heuristic::kDeadEnd;
  Runtime runtime({.threads = 1});
  std::mt19937 random(2);
  for (int trial = 0; trial < 150; ++trial) {
    std::vector<Edge> edges;
    std::vector distances(kVertices, std::vector(kVertices, kDeadEnd));
    for (Vertex a = 0; a < kVertices; ++a) {
      distances[a][a] = 0;
      if (a == 0 || random() % 12 == 0) continue;
      for (const Vertex b : {a - 1, random() % 3 == 0 ? Vertex(random() % a) : a - 1}) {
        edges.emplace_back(a, b);
        distances[a][b] = distances[b][a] = 1;
      }
    }
    for (Vertex via = 0; via < kVertices; ++via) {
      for (auto& row : distances) {
        for (Vertex b = 0; b < kVertices; ++b)
          row[b] = std::min(row[b], row[via] + distances[via][b]);
      }
    }
    Tokens tokens = tokens_on(kVertices, edges, {}, {}, Tokens::Movement::slide);
    tokens.colours = {"red", "blue"};
    for (Vertex token = 0; token < 5; ++token) tokens.goal[token] = 1 + (trial % 2 & random());
    std::ranges::shuffle(tokens.goal, random);
    Position position = tokens.start = tokens.goal;
    const Problem problem = make_puzzle(tokens)->problem();
    const auto nearest = problem.heuristics.at(1).build(runtime);
    const auto matching = problem.heuristics.at(2).build(runtime);

    for (int step = 0; step < 12; ++step) {
      for (int swap = 0; swap <= step % 4; ++swap) {
        std::swap(position[random() % kVertices], position[random() % kVertices]);
      }
      std::vector<std::vector<std::int64_t>> costs;
      std::int64_t to_nearest = 0;
      for (Vertex from = 0; from < kVertices; ++from) {
        if (position[from] == Tokens::kEmpty) continue;
        costs.emplace_back();
        for (Vertex to = 0; to < kVertices; ++to) {
          if (tokens.goal[to] == Tokens::kEmpty) continue;
          costs.back().push_back(tokens.goal[to] == position[from] ? distances[from][to]
                                                                   : kDeadEnd);
        }
        to_nearest += std::ranges::min(costs.back());
      }
      const State state = problem.domain->layout().pack(position);
      ASSERT_EQ(nearest->estimate(state), std::min(to_nearest, kDeadEnd));
      ASSERT_EQ(matching->estimate(state), plain_assignment(costs));
    }
  }
}

TEST(Assignment, StaysCheapestWhileItsPricesDrift) {
  std::mt19937 random(3);
  std::vector rows(3, std::vector<std::uint16_t>(3));
  Assignment assignment(3);
  for (const auto& row : rows) assignment.add(row.data());
  for (int step = 0; step < 5000; ++step) {
    std::vector<std::uint16_t> row(3);
    for (std::uint16_t& cost : row) cost = random();
    std::vector<std::uint16_t>& old = rows[random() % 3];
    const std::int32_t foreseen =
        assignment.cost() + assignment.change_if(old.data(), row.data(), UINT16_MAX);
    assignment.remove(old.data());
    old = std::move(row);
    assignment.add(old.data());
    std::vector<std::vector<std::int64_t>> costs;
    costs.reserve(rows.size());
    for (const auto& held : rows) costs.emplace_back(held.begin(), held.end());
    ASSERT_EQ(assignment.cost(), plain_assignment(costs));
    ASSERT_EQ(assignment.cost(), foreseen);
  }
}

// Tokens at random on a square grid, on cells of one chessboard colour at each end.
Tokens crowd(Vertex side, std::size_t count, Tokens::Movement rule) {
  Chessboard board(side);
  std::mt19937 random(4);
  for (std::vector<Vertex>& cells : board.shades) {
    std::ranges::shuffle(cells, random);
    cells.resize(count);
  }
  return tokens_on(side * side, board.edges, board.shades[0], board.shades[1], rule);
}

TEST(BestFirst, ThousandsOfJumpingTokensTakeLittleMemoryAndFewChildren) {
  const Problem problem = make_puzzle(crowd(200, 3000, Tokens::Movement::jump))->problem();
  Runtime runtime({.threads = 1});
  const Reservation taken(runtime.memory(), runtime.memory().available() - (6 << 20));
  const Outcome outcome = solve(problem, {.method = Method::astar}, runtime);
  EXPECT_EQ(outcome.status, Status::solved);
  EXPECT_EQ(outcome.length, 3000);
  EXPECT_EQ(outcome.cost.generated, 3000);
  EXPECT_EQ(runtime.memory().used(), taken.bytes());
}

TEST(BestFirst, GreedySearchSlidesACrowd) {
  const auto puzzle = make_puzzle(crowd(30, 100, Tokens::Movement::slide));
  Runtime runtime({.threads = 1});
  Outcome outcome;
  find_any_path(puzzle->problem(), {}, runtime, outcome);
  ASSERT_EQ(outcome.status, Status::solved);
  EXPECT_LT(outcome.length, 2 * outcome.lower_bound);
  const auto referee = puzzle->referee();
  State before;
  outcome.path([&](StateView after) {
    ASSERT_TRUE(before.empty() || !referee->play(puzzle->move_between(before, after)));
    before = to_state(after);
  });
  EXPECT_TRUE(referee->at_goal());
}

TEST(BestFirst, ALimitLeavesATrueBoundAndNoClaim) {
  Runtime deep({.threads = 1});
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Problem problem = random_tokens(seed).puzzle->problem();
    const Outcome whole = solve(problem, {.method = Method::bfs}, deep);
    if (whole.length == 0) continue;
    Runtime shallow({.threads = 1, .max_depth = static_cast<std::uint64_t>(whole.length) - 1});
    Outcome exact;
    EXPECT_THROW(astar(problem, {}, shallow, exact), LimitReached) << seed;
    Outcome greedy;
    find_any_path(problem, {}, shallow, greedy);
    for (const Outcome& outcome : {exact, greedy}) {
      EXPECT_EQ(outcome.status, Status::limit);
      EXPECT_LE(outcome.lower_bound, whole.length);
    }
  }
}

}  // namespace
}  // namespace geodesic

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "engine/guided/search_tree.h"
#include "engine/patterns/pattern_tables.h"
#include "engine/plan/plan.h"
#include "engine/plan/planner.h"
#include "puzzles/families/hanoi/problem.h"
#include "puzzles/families/hanoi/puzzle.h"
#include "puzzles/families/tiles/heuristics.h"
#include "puzzles/families/tiles/puzzle.h"
#include "puzzles/families/tiles/regions.h"
#include "puzzles/families/tiles/slides.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/shorthand.h"

// Rankings and pattern databases, held to plain search.

namespace geodesic {
namespace {

using Shapes = std::vector<std::pair<Cell, Cell>>;

std::vector<Cell> cells_beside(const Tiles& tiles, Cell cell) {
  std::vector<Cell> cells;
  if (cell >= tiles.columns) cells.push_back(cell - tiles.columns);
  if (cell % tiles.columns > 0) cells.push_back(cell - 1);
  if (cell % tiles.columns + 1 < tiles.columns) cells.push_back(cell + 1);
  if (cell / tiles.columns + 1 < tiles.rows) cells.push_back(cell + tiles.columns);
  return cells;
}

// Any goal, and a start some random moves from it.
Tiles scrambled(Cell rows, Cell columns, int moves, std::mt19937& random) {
  Tiles tiles{rows, columns, {}, std::vector<Tile>(rows * columns)};
  std::iota(tiles.goal.begin(), tiles.goal.end(), 0);
  std::ranges::shuffle(tiles.goal, random);
  tiles.start = tiles.goal;
  for (Cell blank = tiles.blank_at_goal(); moves > 0; --moves) {
    const std::vector<Cell> cells = cells_beside(tiles, blank);
    const Cell next = cells[random() % cells.size()];
    std::swap(tiles.start[std::exchange(blank, next)], tiles.start[next]);
  }
  return tiles;
}

TEST(TilesRanking, RanksAndTheirMovesMirrorTheDomain) {
  std::mt19937 random(1);
  for (const auto& [rows, columns] : Shapes{{1, 30},
                                            {2, 2},
                                            {2, 3},
                                            {3, 2},
                                            {3, 3},
                                            {2, 5},
                                            {3, 4},
                                            {4, 3},
                                            {5, 3},
                                            {2, 8},
                                            {4, 4}}) {
    const Problem problem = make_puzzle(scrambled(rows, columns, 99, random))->problem();
    const auto ranking = problem.ranking();
    ASSERT_EQ(ranking->size(), problem.domain->state_bound());
    ASSERT_EQ(ranking->unrank(ranking->rank(problem.start)), problem.start);
    ASSERT_EQ(ranking->unrank(ranking->rank(*problem.goal)), *problem.goal);
    for (int turn = 0; turn < 500; ++turn) {
      const Rank rank = std::uniform_int_distribution<Rank>(0, ranking->size() - 1)(random);
      const State state = ranking->unrank(rank);
      ASSERT_EQ(ranking->rank(state), rank);
      Rank children[4];
      std::multiset<State> found;
      for (const Rank child :
           std::span(children, ranking->expand({&rank, 1}, Direction::forward, children))) {
        found.insert(ranking->unrank(child));
      }
      const auto expected = problem.domain->neighbours(state, Direction::forward);
      ASSERT_EQ(found, std::multiset(expected.begin(), expected.end()));
    }
  }
}

TEST(RankedSweep, ExploresAndSolvesAsHashingDoes) {
  std::mt19937 random(2);
  for (const auto& [rows, columns] : Shapes{{5, 1}, {2, 2}, {2, 3}, {4, 2}, {3, 3}}) {
    const Problem problem = make_puzzle(scrambled(rows, columns, 999, random))->problem();
    for (const int threads : {1, 2, 5}) {
      Runtime runtime({.threads = threads});
      const Outcome census = explore(problem, {.method = Method::bfs}, runtime);
      const Outcome ranked = explore(problem, {.method = Method::dense}, runtime);
      ASSERT_EQ(ranked.layers, census.layers);
      ASSERT_EQ(ranked.farthest, census.farthest);
      ASSERT_EQ(ranked.cost.generated, census.cost.generated);
      ASSERT_EQ(states_of(solve(problem, {.method = Method::dense}, runtime)),
                states_of(solve(problem, {.method = Method::bidirectional}, runtime)));
    }
  }
}

TEST(RankedSweep, AutoChoosesItForALargeSpaceThatFits) {
  std::mt19937 random(2);
  const Problem problem = make_puzzle(scrambled(3, 4, 0, random))->problem();
  const auto method_within = [&](std::size_t bytes) {
    Runtime whole({.threads = 1});
    Runtime part(whole, 1, bytes, nullptr);
    return make_plan({Verb::explore, problem, {}}, part).method;
  };
  EXPECT_EQ(method_within(100 << 20), Method::dense);
  EXPECT_NE(method_within(80 << 20), Method::dense);
}

// The group's cells and then the blank's, with the least moves of the group from there.
std::map<std::vector<Cell>, int> plain_group_distances(const Tiles& tiles, std::vector<Cell> goal) {
  goal.push_back(tiles.blank_at_goal());
  std::map<std::vector<Cell>, int> distances;
  for (std::deque queue{std::pair(goal, 0)}; !queue.empty();) {
    const auto [places, distance] = queue.front();
    queue.pop_front();
    if (!distances.emplace(places, distance).second) continue;
    for (const Cell cell : cells_beside(tiles, places.back())) {
      std::vector<Cell> next = places;
      if (const auto tile = std::ranges::find(next, cell); tile != next.end()) {
        std::swap(*tile, next.back());
        queue.emplace_back(next, distance + 1);
      } else {
        next.back() = cell;
        queue.emplace_front(next, distance);
      }
    }
  }
  return distances;
}

TEST(TilePatterns, ATableHoldsTheLeastMovesOfItsGroup) {
  std::mt19937 random(3);
  Runtime runtime({.threads = 2});
  for (const auto& [rows, columns] : Shapes{{2, 2}, {2, 3}, {4, 2}, {3, 3}, {3, 4}}) {
    const Tiles tiles = scrambled(rows, columns, 0, random);
    std::vector<Cell> homes;
    for (Cell cell = 0; cell < tiles.cells(); ++cell) {
      if (tiles.goal[cell] != Tiles::kBlank && tiles.goal[cell] <= 4) homes.push_back(cell);
    }
    const auto regions = std::make_shared<Regions>(tiles, homes.size(), runtime);
    const auto rank_of = [&](std::span<const Cell> cells, Cell blank) {
      return regions->mover(0).rank(regions->place_of(cells.first(homes.size()), blank));
    };
    std::vector<std::uint8_t> expected(regions->size(), kUnreachable<std::uint8_t>);
    for (const auto& [places, distance] : plain_group_distances(tiles, homes))
      expected[rank_of(places, places.back())] = distance;
    const auto abstraction = [&] {
      return Abstraction{regions, {rank_of(homes, tiles.blank_at_goal())}};
    };
    const PatternTables tables({{"group", regions->size(), Pattern::Entry::byte, abstraction}},
                               runtime);
    ASSERT_TRUE(std::equal(expected.begin(), expected.end(), tables.entries<std::uint8_t>(0)));
  }
}

// IDA* takes each estimate from the parent's, and so searches just as one that begins afresh.
void expect_same_passes(const Tiles& tiles, const Problem& problem, const Heuristic& heuristic,
                        SearchTree& tree) {
  Runtime runtime({.threads = 1});
  const MoveAutomaton automaton = redundant_slides(tiles, 8, runtime);
  const auto blank_of = [&](const State& state) -> Cell {
    const auto cells = problem.domain->layout().unpack(state);
    return std::ranges::find(cells, Tiles::kBlank) - cells.begin();
  };
  const Estimate bound = heuristic.estimate(problem.start) + 4;
  Cost cost;
  const std::function<bool(const State&, const State&, MoveAutomaton::Place, Estimate)> visit =
      [&](const State& state, const State& parent, MoveAutomaton::Place place, Estimate slack) {
        if (state == *problem.goal) return true;
        ++cost.expanded;
        std::map<Heading, State> children;
        for (const State& child : problem.domain->neighbours(state, Direction::forward))
          children[heading_of(tiles, blank_of(child), blank_of(state))] = child;
        return std::ranges::any_of(children, [&](const auto& entry) {
          const auto& child = entry.second;
          const auto next = automaton.after(place, static_cast<std::size_t>(entry.first));
          return child != parent && next != MoveAutomaton::kRedundant &&
                 heuristic.estimate(child) < slack && visit(child, state, next, slack - 1);
        });
      };
  visit(problem.start, {}, MoveAutomaton::kStart, bound);
  const Branch root = Branch::root(problem.start, runtime.memory());
  Descent descent;
  Round round{runtime, {&root, 1}, {&descent, 1}, bound, UINT64_MAX};
  tree.search(round, 0);
  EXPECT_EQ(descent.cost.expanded, cost.expanded);
}

TEST(TilePatterns, GuideIdastarToAShortestSolutionOnAnyBoard) {
  std::mt19937 random(4);
  TableCache cache;
  Runtime runtime({.threads = 2, .table_cache = &cache});
  for (const auto& [rows, columns] :
       Shapes{{2, 2}, {2, 4}, {3, 3}, {4, 3}, {4, 4}, {3, 7}, {5, 5}, {6, 6}}) {
    for (int turn = 0; turn < 8; ++turn) {
      const Tiles tiles = scrambled(rows, columns, rows * columns <= 9 ? 999 : 40, random);
      Problem problem = make_puzzle(tiles)->problem();
      const auto manhattan = problem.heuristics.front().build(runtime);
      const HeuristicOffer offer = offer_patterns(tiles, std::make_shared<TilesDomain>(tiles),
                                                  tiles.cells() > 4 && tiles.cells() <= 25 ? 4 : 3);
      problem.heuristics = {offer};
      const auto heuristic = offer.build(runtime);
      const auto path = states_of(solve(problem, {.method = Method::bidirectional}, runtime));
      for (std::size_t step = 0; step < path.size(); ++step) {
        ASSERT_LE(heuristic->estimate(path[step]), path.size() - 1 - step);
        ASSERT_GE(heuristic->estimate(path[step]), manhattan->estimate(path[step]));
      }
      ASSERT_EQ(solve(problem, {.heuristic = "patterns"}, runtime).length, path.size() - 1);
      expect_same_passes(tiles, problem, *heuristic, *offer.build_tree(runtime));
    }
  }
}

TEST(TilePatterns, AutoBuildsThemOnlyForAHardBoardAndOnlyIfTheyFit) {
  Tiles tiles{4, 4, {14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3}, std::vector<Tile>(16)};
  std::iota(tiles.goal.begin(), tiles.goal.end(), 0);
  std::mt19937 random(5);
  Runtime runtime({.threads = 2, .max_depth = 51});
  const auto failing_with = [](Limit limit, Problem problem) {
    problem.heuristics.resize(2);
    problem.heuristics.back().build_tree = [limit](Runtime&) -> std::unique_ptr<SearchTree> {
      throw LimitReached(limit);
    };
    return problem;
  };
  const Problem easy = make_puzzle(scrambled(4, 4, 30, random))->problem();
  EXPECT_EQ(solve(failing_with(Limit::time, easy), {}, runtime).status, Status::solved);

  const Problem hard = make_puzzle(tiles)->problem();
  const Outcome stopped = solve(failing_with(Limit::time, hard), {}, runtime);
  EXPECT_EQ(stopped.limit, Limit::time);
  EXPECT_GT(stopped.lower_bound, hard.heuristics.front().build(runtime)->estimate(hard.start));
  EXPECT_EQ(solve(failing_with(Limit::memory, hard), {}, runtime).lower_bound, 53);

  Runtime unlimited({.threads = 2});
  EXPECT_EQ(solve(hard, {}, unlimited).length, 57);
}

TEST(TilePatterns, TheMovesDoNotDependOnWhichTablesAreCached) {
  std::mt19937 random(7);
  for (int turn = 0; turn < 8; ++turn) {
    const Problem problem = make_puzzle(scrambled(4, 4, 150, random))->problem();
    TableCache cache;
    Runtime cold({.threads = 1});
    Runtime warm({.threads = 2, .table_cache = &cache});
    problem.heuristics.at(1).build(warm);
    EXPECT_EQ(states_of(solve(problem, {}, cold)), states_of(solve(problem, {}, warm)));
  }
}

PlainHanoi random_pegs(std::mt19937& random) {
  PlainHanoi hanoi;
  const Peg pegs = 3 + random() % 3;
  for (Peg from = 0; from < pegs; ++from) {
    hanoi.pegs.push_back(std::to_string(from));
    for (Peg to = 0; to < pegs; ++to) {
      if (from != to && random() % 2 == 0) hanoi.arcs.insert({from, to});
    }
  }
  for (auto disks = 1 + random() % 4; disks > 0; --disks) {
    hanoi.start.push_back(random() % pegs);
    hanoi.goal.push_back(random() % pegs);
  }
  return hanoi;
}

TEST(DiskPatterns, AreExactInOneGroupAndNeverTooHighInSeveral) {
  std::mt19937 random(6);
  Runtime runtime({.threads = 2});
  for (int turn = 0; turn < 200; ++turn) {
    const Hanoi hanoi = random_pegs(random);
    Problem problem = make_puzzle(hanoi)->problem();
    const Outcome plain = solve(problem, {.method = Method::bfs}, runtime);
    const Integer distance = plain.status == Status::solved ? plain.length : Heuristic::kDeadEnd;
    ASSERT_EQ(problem.heuristics.back().build(runtime)->estimate(problem.start), distance);

    problem.heuristics = {
        offer_projections(plain_projections(HanoiDomain(hanoi), *problem.goal), 50)};
    ASSERT_LE(problem.heuristics[0].build(runtime)->estimate(problem.start), distance);
    const Outcome guided = solve(problem, {.heuristic = "patterns"}, runtime);
    ASSERT_EQ(guided.status, plain.status);
    ASSERT_EQ(guided.length, plain.length);
  }
}

TEST(DiskPatterns, LongDistancesSaturate) {
  Runtime runtime({.threads = 2});
  for (const auto& [disks, estimate] : {std::pair(10U, 59048), std::pair(11U, 65534)}) {
    const Problem line = tower(3, disks, "linear")->problem();
    EXPECT_EQ(line.heuristics.back().build(runtime)->estimate(line.start), estimate);
  }
}

}  // namespace
}  // namespace geodesic

#include "puzzles/generate/grade.h"

#include <gtest/gtest.h>

#include <random>

#include "puzzles/families/tokens/puzzle.h"
#include "puzzles/generate/boards/anneal.h"
#include "puzzles/generate/boards/grid_drawing.h"
#include "puzzles/generate/boards/small_board.h"
#include "puzzles/generate/random_instance.h"
#include "tests/puzzles/generate/plain_boards.h"

namespace geodesic {
namespace {

// Walks every shortest solution.
Grade plain_grade(const Tokens& tokens) {
  const auto distances_from = [&](const Position& position) {
    Tokens moved = tokens;
    moved.start = position;
    return plain_distances(moved);
  };
  const auto depths = distances_from(tokens.start), lefts = distances_from(tokens.goal);
  const int length = depths.at(tokens.goal);
  std::map<Position, std::vector<Position>> nexts;
  Grade grade{.choices = 999, .moves_away = 999};
  for (const auto& entry : depths) {
    if (entry.second >= length) continue;
    bool goes_on = false;
    for (const auto& [next, distance] : distances_from(entry.first)) {
      if (distance == 1) nexts[entry.first].push_back(next);
      goes_on |= distance == 1 && depths.at(next) > entry.second;
    }
    grade.dead_ends += goes_on ? 0 : 1;
  }
  using Moves = std::multiset<std::vector<int>>;
  std::set<Moves> all;
  const std::function<void(const Position&, const Moves&, std::uint64_t, std::uint64_t)> walk =
      [&](const Position& here, const Moves& moves, std::uint64_t choices, std::uint64_t away) {
        if (here == tokens.goal) {
          all.insert(moves);
          grade.choices = std::min(grade.choices, choices);
          grade.moves_away = std::min(*grade.moves_away, away);
          return;
        }
        const bool is_choice = std::ranges::any_of(nexts[here], [&](const Position& next) {
          return lefts.at(next) >= lefts.at(here) && depths.at(next) >= depths.at(here);
        });
        for (const Position& next : nexts[here]) {
          if (lefts.at(next) >= lefts.at(here)) continue;
          std::vector<int> move;
          int loss = 0;
          for (std::size_t at = 0; at < here.size(); ++at) {
            move.push_back(static_cast<int>(next[at]) - static_cast<int>(here[at]));
            loss += (next[at] != tokens.goal[at] ? 1 : 0) - (here[at] != tokens.goal[at] ? 1 : 0);
          }
          Moves more = moves;
          more.insert(move);
          walk(next, more, choices + (is_choice ? 1 : 0), away + (loss > 0 ? 1 : 0));
        }
      };
  walk(tokens.start, {}, 0, 0);
  grade.is_unique = all.size() == 1;
  return grade;
}

TEST(Grades, AreThoseOfAWalkOverEverySolution) {
  int unique = 0, several = 0;
  for (std::uint32_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const Spec spec{.vertices = 7,
                    .tokens = 2 + seed % 2,
                    .colours = 1 + seed / 2 % 2,
                    .rule = seed % 3 == 0 ? Tokens::Movement::jump : Tokens::Movement::slide,
                    .seed = seed,
                    .steps = 50 + 40 * seed,
                    .unique = seed / 4 % 2 == 0};
    Runtime runtime({.threads = 2});
    const Generated made = anneal_board(spec, runtime).value();
    expect_meets(spec, made);
    const Grade plain = plain_grade(made.tokens);
    const Grade found = grade(*make_puzzle(made.tokens)).value();
    EXPECT_EQ(std::tie(found.is_unique, found.choices, found.moves_away, found.dead_ends),
              std::tie(plain.is_unique, plain.choices, plain.moves_away, plain.dead_ends));
    EXPECT_TRUE(plain.is_unique || !spec.unique);
    ++(plain.is_unique ? unique : several);

    const Ends ends =
        choose_unique_start(*make_puzzle(made.tokens), {.seed = seed}, runtime).value();
    Tokens other = made.tokens;
    for (Vertex vertex = 0; vertex < spec.vertices; ++vertex)
      other.start[vertex] =
          make_puzzle(made.tokens)->problem().domain->layout().get(ends.start, vertex);
    EXPECT_TRUE(plain_grade(other).is_unique);
    EXPECT_EQ(plain_length(other), ends.moves.convert_to<std::uint64_t>());
  }
  EXPECT_GT(std::min(unique, several), 2);
}

// Whether two closed segments have a point in common.
bool meet(std::array<boards::GridPoint, 4> ends) {
  const auto turn = [&](int a, int b, int c) {
    const int area = (ends[b].x - ends[a].x) * (ends[c].y - ends[a].y) -
                     (ends[b].y - ends[a].y) * (ends[c].x - ends[a].x);
    return std::clamp(area, -1, 1);
  };
  for (const auto axis : {&boards::GridPoint::x, &boards::GridPoint::y}) {
    if (std::max(ends[0].*axis, ends[1].*axis) < std::min(ends[2].*axis, ends[3].*axis) ||
        std::max(ends[2].*axis, ends[3].*axis) < std::min(ends[0].*axis, ends[1].*axis))
      return false;
  }
  return turn(0, 1, 2) * turn(0, 1, 3) <= 0 && turn(2, 3, 0) * turn(2, 3, 1) <= 0;
}

TEST(GridDrawings, OfRandomGridsAndTreesHaveNoCrossing) {
  Runtime runtime({.threads = 1});
  for (Vertex trial = 0; trial < 40; ++trial) {
    Rng rng(trial);
    const RandomShape shape{trial % 4 == 0 ? RandomShape::Kind::grid : RandomShape::Kind::tree};
    const Graph graph = random_graph(shape, {.vertices = 2 + trial}, rng, runtime);
    const auto positions = planar_positions(shape, graph);
    const auto at = [&](Vertex vertex) {
      return boards::GridPoint{static_cast<int>(positions[vertex][0]),
                               static_cast<int>(positions[vertex][1])};
    };
    std::vector<Edge> edges;
    for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
      for (const Vertex other : graph.neighbours(vertex)) edges.emplace_back(vertex, other);
    }
    for (const auto& [a, b] : edges) {
      for (const auto& [c, d] : edges) {
        const bool shares_an_end = a == c || a == d || b == c || b == d;
        EXPECT_TRUE(shares_an_end || !meet({at(a), at(b), at(c), at(d)})) << "trial " << trial;
      }
    }
  }
}

TEST(GridDrawings, HaveNoCrossing) {
  std::mt19937 random(1);
  for (Vertex trial = 0; trial < 30; ++trial) {
    boards::SmallGraph small{.vertices = 2 + trial % 15};
    for (Vertex tries = small.vertices * (1 + trial % 4); tries > 0; --tries) {
      const Vertex a = random() % small.vertices, b = random() % small.vertices;
      if (a == b) continue;
      small.flip(a, b);
      if (!boards::is_planar(small.rows())) small.flip(a, b);
    }
    std::vector<Edge> parts = small.edges();
    const auto graph = graph_of(small.vertices, parts);
    for (Vertex vertex = 0; vertex < small.vertices; ++vertex) parts.emplace_back(vertex, vertex);
    for (const auto& at : {boards::draw_on_grid(*graph), boards::draw_without_crossings(*graph)}) {
      for (const auto& [a, b] : parts) {
        for (const auto& [c, d] : parts) {
          const bool shares_an_end = a == c || a == d || b == c || b == d;
          EXPECT_TRUE(shares_an_end || !meet({at[a], at[b], at[c], at[d]})) << "trial " << trial;
        }
      }
    }
  }
}

}  // namespace
}  // namespace geodesic

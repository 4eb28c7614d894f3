#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <map>
#include <string>

#include "engine/model/errors.h"
#include "engine/plan/in_parts.h"
#include "puzzles/families/tokens/model/facts.h"
#include "puzzles/families/tokens/proof/proofs.h"
#include "puzzles/families/tokens/puzzle.h"
#include "puzzles/families/tokens/reduce/reduce.h"
#include "puzzles/graph/independence.h"
#include "tests/puzzles/shorthand.h"
#include "tests/puzzles/tokens/boards.h"
#include "tests/puzzles/tokens/small_tokens.h"

// The reductions and proofs of token puzzles, and the facts about graphs that they rest on.

namespace geodesic {
namespace {

constexpr unsigned kReductionSeeds = 4000;

std::size_t independence_number(const Graph& graph, VertexBits removed = 0) {
  int most = 0;
  for (const VertexBits set : independent_sets(graph))
    most = std::max(most, std::popcount(set & ~removed));
  return most;
}

// Whether the vertices from this one on can each join one of the cliques.
bool can_join(const Tokens& tokens, Vertex vertex, std::vector<std::vector<Vertex>>& cliques) {
  if (vertex == tokens.start.size()) return true;
  if (tokens.start[vertex] != Tokens::kEmpty) return can_join(tokens, vertex + 1, cliques);
  for (std::vector<Vertex>& clique : cliques) {
    if (!std::ranges::all_of(clique,
                             [&](Vertex each) { return tokens.graph->joined(each, vertex); }))
      continue;
    clique.push_back(vertex);
    if (can_join(tokens, vertex + 1, cliques)) return true;
    clique.pop_back();
  }
  return false;
}

TEST(TokenCliques, AreFoundJustWhereTheyExist) {
  unsigned found = 0;
  for (unsigned seed = 0; seed < kReductionSeeds; ++seed) {
    const Tokens tokens = small_tokens(seed);
    std::vector<std::vector<Vertex>> plain;
    for (Vertex vertex = 0; vertex < tokens.start.size(); ++vertex) {
      if (tokens.start[vertex] != Tokens::kEmpty) plain.push_back({vertex});
    }
    const auto cliques = token_cliques(tokens);
    ASSERT_EQ(cliques.has_value(), can_join(tokens, 0, plain)) << seed;
    if (!cliques) continue;
    ++found;
    ASSERT_EQ(cliques->size(), plain.size()) << seed;
    std::vector<int> uses(tokens.start.size());
    for (const std::vector<Vertex>& clique : *cliques) {
      for (const Vertex a : clique) {
        ++uses[a];
        for (const Vertex b : clique) ASSERT_TRUE(a == b || tokens.graph->joined(a, b)) << seed;
      }
    }
    ASSERT_EQ(uses, std::vector(uses.size(), 1)) << seed;
  }
  EXPECT_GT(found, kReductionSeeds / 4);
}

TEST(Independence, KernelsAreExactAndBoundsAreNeverTooLow) {
  Runtime runtime({.threads = 1});
  unsigned hard = 0;
  unsigned tight = 0;
  for (unsigned seed = 0; seed < kReductionSeeds; ++seed) {
    std::mt19937 random(seed);
    const Graph graph = small_graph(random);
    const VertexBits bits = seed % 4 == 0 ? random() : 0;
    std::vector<bool> removed(graph.vertices());
    for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex)
      removed[vertex] = (bits >> vertex & 1) != 0;
    const std::size_t exact = independence_number(graph, bits);
    const Kernel kernel = independence_kernel(graph, removed, runtime);
    ASSERT_EQ(kernel.taken + independence_number(kernel.graph), exact) << seed;
    const std::size_t bound = independence_bound(graph, removed, runtime);
    ASSERT_GE(bound, exact) << seed;
    if (kernel.graph.vertices() == 0) continue;
    ++hard;
    if (bound == exact) ++tight;
  }
  EXPECT_GT(hard, kReductionSeeds / 50);
  EXPECT_GT(tight, hard / 2);
}

TEST(Reductions, KeepTheVerdictAndTheLength) {
  Runtime runtime({.threads = 1});
  std::map<std::string, unsigned> fired;
  for (unsigned seed = 0; seed < kReductionSeeds; ++seed) {
    const Tokens tokens = small_tokens(seed);
    const ReducedTokens reduction = reduce(tokens, runtime);
    std::optional<std::uint64_t> length = 0;
    if (reduction.proof) length.reset();
    for (const Tokens& part : reduction.parts) {
      const auto moves = plain_length(part);
      length = length && moves ? std::optional(*length + *moves) : std::nullopt;
    }
    ASSERT_EQ(length, plain_length(tokens)) << seed;

    const std::string rule = tokens.rule == Tokens::Movement::jump ? "jump " : "slide ";
    fired[rule + "twins"] += reduction.twins != 0 ? 1 : 0;
    fired[rule + "frozen"] += reduction.frozen != 0 ? 1 : 0;
    fired[rule + "unreachable"] += reduction.unreachable != 0 ? 1 : 0;
    fired[rule + "parts"] += reduction.parts.size() > 1 ? 1 : 0;
    for (const char* words : {"needs it to move", "brought it there", "clique", "region"}) {
      fired[words] += reduction.proof.value_or("").find(words) != std::string::npos ? 1 : 0;
    }
  }
  for (const auto& [name, times] : fired) EXPECT_GE(times, 10) << name;
}

TEST(Reductions, GiveMovesAndStatesOfTheRealPuzzle) {
  Runtime runtime({.threads = 1});
  for (unsigned seed = 0; seed < kReductionSeeds / 2; ++seed) {
    const Tokens tokens = small_tokens(seed);
    const auto puzzle = make_puzzle(tokens);
    const Solution solution = puzzle->solve({}, runtime);
    const auto length = plain_length(tokens);
    ASSERT_EQ(solution.outcome.status, length ? Status::solved : Status::unsolvable) << seed;
    if (!length) continue;
    ASSERT_EQ(solution.outcome.length, *length) << seed;
    ASSERT_EQ(solution.outcome.lower_bound, *length) << seed;
    ASSERT_TRUE(solution.outcome.optimal) << seed;
    const std::vector<Move> moves = moves_of(solution);
    const std::vector<State> states = states_of(solution.outcome);
    ASSERT_EQ(states.size(), *length + 1) << seed;
    ASSERT_EQ(states.front(), puzzle->problem().start) << seed;
    for (std::size_t index = 0; index < moves.size(); ++index) {
      ASSERT_EQ(puzzle->move_between(states[index], states[index + 1]), moves[index]) << seed;
    }
  }
}

TEST(Reductions, SolveThousandsOfPartsWithFewNotices) {
  std::vector<std::string> notices;
  Runtime runtime({.on_notice = [&](const std::string& line) { notices.push_back(line); }});
  const auto puzzle = make_puzzle(lanes(2000));
  const Solution solution = puzzle->solve({}, runtime);
  EXPECT_EQ(solution.outcome.length, 6000);
  EXPECT_TRUE(solution.outcome.layers.empty());
  EXPECT_GE(solution.outcome.cost.expanded, 6000);
  solution.moves([](const Move&) {});
  EXPECT_EQ(notices.at(0), "reduced to 8000 vertices in 2000 independent parts");
  EXPECT_LT(notices.size(), 5);
}

TEST(Reductions, ApplyTheDepthLimitToTheTotal) {
  for (std::uint64_t depth = 0; depth <= 10; ++depth) {
    Runtime runtime({.max_depth = depth});
    const Outcome outcome = make_puzzle(lanes(3))->solve({}, runtime).outcome;
    EXPECT_EQ(outcome.status, depth < 9 ? Status::limit : Status::solved);
    EXPECT_EQ(outcome.limit, depth < 9 ? std::optional(Limit::depth) : std::nullopt);
    EXPECT_GE(outcome.lower_bound, std::min<std::uint64_t>(depth + 1, 9));
    EXPECT_LE(outcome.lower_bound, 9);
  }
}

TEST(Reductions, StillRefuseAnUnknownHeuristic) {
  Runtime runtime;
  const auto frozen = make_puzzle(crowded_grid(2, 0));
  EXPECT_EQ(frozen->solve({}, runtime).outcome.method, "proof");
  EXPECT_THROW(frozen->solve({.heuristic = "guess"}, runtime), InputError);
}

TEST(Parts, AddUpWhatEachHasProved) {
  const auto total = [](const std::vector<Outcome>& outcomes) {
    Runtime runtime;
    static std::span<const Outcome> left;
    left = outcomes;
    const Solver solve_part = [](const Problem&, const Request&, Runtime&) {
      return std::exchange(left, left.subspan(1)).front();
    };
    const Problem problem = make_puzzle(lanes(1))->problem();
    const Reduction::Part part{[&] { return Problem(problem); }, {}, {}};
    return solve_in_parts(problem, {outcomes.size(), part}, solve_part, {.path = false}, runtime);
  };
  const Integer huge = Integer(1) << 80;
  Outcome shortest;
  shortest.set_shortest(huge);
  Outcome unproven = shortest;
  unproven.optimal = false;
  unproven.lower_bound = 5;
  Outcome full;
  full.limit = Limit::memory;
  full.lower_bound = 2;
  Outcome impossible;
  impossible.status = Status::unsolvable;

  EXPECT_EQ(total({shortest, shortest}).length, 2 * huge);
  EXPECT_TRUE(total({shortest, shortest}).optimal);
  EXPECT_EQ(total({unproven, shortest}).status, Status::solved);
  EXPECT_FALSE(total({unproven, shortest}).optimal);
  EXPECT_EQ(total({unproven, shortest}).lower_bound, huge + 5);
  EXPECT_EQ(total({full, shortest}).status, Status::limit);
  EXPECT_EQ(total({full, shortest}).limit, Limit::memory);
  EXPECT_EQ(total({full, shortest}).lower_bound, huge + 2);
  EXPECT_EQ(total({full, impossible}).status, Status::unsolvable);
}

TEST(Proofs, NeverRefuteASolvablePuzzle) {
  Runtime runtime({.threads = 1});
  std::map<std::string, unsigned> fired;
  for (unsigned seed = 0; seed < kReductionSeeds; ++seed) {
    const Tokens tokens = small_tokens(seed);
    const bool is_solvable = plain_length(tokens).has_value();
    const std::pair<const char*, bool> proofs[] = {
        {"crossing", try_crossing(tokens, 1'000'000'000, runtime).proof.has_value()},
        {"counting", try_counting(tokens, runtime).has_value()},
        {"unusable", try_unusable_vertices(tokens, runtime).has_value()},
        {"any", seek_proof(tokens, runtime).has_value()}};
    for (const auto& [name, is_refuted] : proofs) {
      ASSERT_FALSE(is_refuted && is_solvable) << name << " " << seed;
      fired[name] += is_refuted ? 1 : 0;
    }
  }
  for (const auto& [name, times] : fired) EXPECT_GE(times, 50) << name;
}

TEST(Proofs, RefuteCrowdedGrids) {
  Runtime runtime;
  for (const auto& [side, missing] : {std::pair{4, 1}, {4, 2}, {5, 1}, {5, 2}, {5, 3}}) {
    const Tokens tokens = crowded_grid(side, missing);
    EXPECT_NE(seek_proof(tokens, runtime).has_value(), plain_length(tokens).has_value());
  }
  EXPECT_TRUE(seek_proof(crowded_grid(100, 2), runtime));
  EXPECT_TRUE(seek_proof(crowded_grid(30, 4), runtime));
  EXPECT_FALSE(seek_proof(crowded_grid(30, 30), runtime));
}

// Forty tokens change sides in a complete bipartite graph: all but one must wait on triangles.
TEST(Proofs, CountTheWaitingPlaces) {
  const auto with_triangles = [](Vertex triangles) {
    std::vector<Edge> edges;
    std::vector<Vertex> start;
    std::vector<Vertex> goal;
    for (Vertex left = 0; left < 40; ++left) {
      start.push_back(left);
      goal.push_back(40 + left);
      for (Vertex right = 40; right < 80; ++right) edges.emplace_back(left, right);
    }
    for (Vertex at = 0; at < 3 * triangles; ++at)
      edges.emplace_back(80 + at, 80 + at / 3 * 3 + (at + 1) % 3);
    return tokens_on(80 + 3 * triangles, edges, start, goal);
  };
  Runtime runtime;
  EXPECT_TRUE(try_counting(with_triangles(38), runtime));
  EXPECT_FALSE(try_counting(with_triangles(39), runtime));
}

TEST(Proofs, RefuteMorePigeonsThanHoles) {
  Runtime runtime;
  EXPECT_TRUE(plain_length(pigeonhole(2, 2)));
  EXPECT_FALSE(plain_length(pigeonhole(2, 1)));
  for (const Vertex holes : {2, 3, 4, 9}) {
    EXPECT_EQ(try_unusable_vertices(pigeonhole(holes + 1, holes), runtime),
              "a token on 4 would leave no room for all the others, and without that vertex the "
              "token on 0 is frozen, and the goal needs it to move");
    EXPECT_FALSE(seek_proof(pigeonhole(holes, holes), runtime));
  }
}

}  // namespace
}  // namespace geodesic

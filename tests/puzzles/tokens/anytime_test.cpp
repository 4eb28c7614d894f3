#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <numeric>
#include <random>

#include "engine/plan/in_parts.h"
#include "engine/plan/planner.h"
#include "puzzles/families/tokens/anytime/optimizer.h"
#include "puzzles/families/tokens/proof/proofs.h"
#include "puzzles/families/tokens/puzzle.h"
#include "puzzles/generate/random_instance.h"
#include "tests/puzzles/shorthand.h"

// The method `anytime` against plain search. Its lower bounds reach far beyond what search can
// confirm, so the prover runs alone here, and checks each clause against a known solution.

namespace geodesic {
namespace {

// Sparse, with tokens that are plain, all different or mixed, and now and then with other rules.
struct RandomSlides {
  using Placing = std::vector<Colour>;

  RandomSlides(unsigned seed, Vertex vertices, unsigned most_tokens) : random(seed) {
    std::vector<Edge> edges;
    const Vertex width = random() % 3 == 0 ? 2 + random() % (2 + vertices / 16) : 0;  // of a grid
    for (Vertex vertex = 1; vertex < vertices; ++vertex) {
      if (width == 0 || vertex % width != 0)
        edges.emplace_back(vertex - 1 - (width == 0 ? random() % vertex : 0), vertex);
      if (width != 0 ? vertex >= width : seed % 3 != 0 && random() % 3 == 0)
        edges.emplace_back(width != 0 ? vertex - width : random() % vertex, vertex);
    }
    tokens.graph = std::make_shared<Graph>(Names::numbered(0, vertices), edges);
    const Colour colours = std::array{1U, 1U, 2U, most_tokens}[random() % 4];
    if (colours > 1) tokens.colours = Names::numbered(1, colours).all();
    tokens.blocking = random() % 8 != 0;
    for (const Edge& edge : random() % 4 == 0 ? edges : std::vector<Edge>()) {
      const auto kind = random() % 16;
      if (kind == 0) tokens.kinds[edge] = {.blocks = false};
      if (kind == 1) tokens.kinds[edge] = {.carries = false};
      if (kind == 2)
        tokens.kinds[edge] = {.only_from = random() % 2 == 0 ? edge.first : edge.second};
      if (kind == 3 && colours > 1) tokens.kinds[edge] = {.only_colours = {1}};
    }
    for (unsigned count = most_tokens - random() % 2;
         !scatter(tokens.start, count) || !scatter(tokens.goal, count);)
      --count;
  }

  bool has_room(const Placing& placing, Vertex vertex) const {
    for (const Vertex next : tokens.graph->neighbours(vertex)) {
      if (placing[next] != 0 && tokens.blocking && tokens.kind_of(vertex, next).blocks)
        return false;
    }
    return placing[vertex] == 0;
  }

  bool scatter(Placing& placing, unsigned count) {
    placing.assign(tokens.graph->vertices(), 0);
    for (std::size_t tries = 0; tries < 5 * placing.size() && count > 0; ++tries) {
      const Vertex vertex = random() % placing.size();
      if (has_room(placing, vertex)) placing[vertex] = 1 + count-- % tokens.colours.size();
    }
    return count == 0;
  }

  bool slide(Placing& placing, Transfer move) const {
    const Colour colour = std::exchange(placing[move.from], 0);
    const EdgeKind& kind = tokens.kind_of(move.from, move.to);
    const bool is_legal = colour != 0 && tokens.graph->joined(move.from, move.to) &&
                          kind.leads_from(move.from) && kind.admits(colour) &&
                          has_room(placing, move.to);
    placing[is_legal ? move.to : move.from] = colour;
    return is_legal;
  }

  // Puts the goal where these moves end.
  Transfers wander(unsigned tries) {
    Transfers moves;
    for (tokens.goal = tokens.start; tries > 0; --tries) {
      const Vertex from = random() % tokens.goal.size();
      const auto near = tokens.graph->neighbours(from);
      if (const Transfer move{from, near[random() % near.size()]}; slide(tokens.goal, move))
        moves.push_back(move);
    }
    return moves;
  }

  std::optional<Transfers> shortest() const {
    const auto key = [](const Placing& placing) {
      return std::string(placing.begin(), placing.end());
    };
    std::map<std::string, Transfer> last_moves{{key(tokens.start), {}}};
    std::vector<Placing> queue{tokens.start};
    for (std::size_t at = 0; at < queue.size() && !last_moves.contains(key(tokens.goal)); ++at) {
      Placing placing = queue[at];
      for (Vertex from = 0; from < placing.size(); ++from) {
        for (const Vertex to :
             placing[from] == 0 ? std::span<const Vertex>() : tokens.graph->neighbours(from)) {
          if (!slide(placing, {from, to})) continue;
          if (last_moves.try_emplace(key(placing), Transfer{from, to}).second)
            queue.push_back(placing);
          std::swap(placing[from], placing[to]);
        }
      }
    }
    if (!last_moves.contains(key(tokens.goal))) return std::nullopt;
    Transfers moves;
    for (Placing placing = tokens.goal; placing != tokens.start;
         std::swap(placing[moves[0].from], placing[moves[0].to])) {
      moves.insert(moves.begin(), last_moves.at(key(placing)));
    }
    return moves;
  }

  bool is_solution(const Transfers& moves) const {
    Placing placing = tokens.start;
    return std::ranges::all_of(moves, [&](Transfer move) { return slide(placing, move); }) &&
           placing == tokens.goal;
  }

  std::mt19937 random;
  Tokens tokens;
};

// What one member finds alone within so much effort.
Bounds run_alone(Optimizer::Member Optimizer::*member, const Tokens& tokens,
                 const Transfers* witness, std::uint64_t effort, Runtime& whole,
                 Bounds bounds = {}) {
  Runtime part(whole, 1, whole.memory().limit(), [&](bool) {
    return part.effort() < effort ? effort : throw LimitReached(Limit::time);
  });
  limit_met_by([&] {
    const Optimizer optimizer = optimizer_of(tokens, part, witness);
    bounds.lower = std::max(bounds.lower, optimizer.lower);
    bounds.proof = optimizer.proof;
    if (!bounds.proof) (optimizer.*member)(0, bounds, part);
  });
  return bounds;
}

// scripts/check-release sets GEODESIC_PROVER_PUZZLES to 100000.
TEST(Anytime, TheProverAloneAgreesWithPlainSearch) {
  const char* const asked = std::getenv("GEODESIC_PROVER_PUZZLES");
  const unsigned puzzles = asked != nullptr ? std::stoul(asked) : 1000;
  Runtime runtime({.threads = 1});
  std::map<std::string, unsigned> counts;
  for (unsigned seed = 0; seed < puzzles; ++seed) {
    SCOPED_TRACE(seed);
    RandomSlides puzzle(seed, 6 + seed % 7, 3 + static_cast<unsigned>(seed % 5 < 2));
    if (seed % 2 == 0) puzzle.wander(300);
    const std::optional<Transfers> shortest = puzzle.shortest();
    const Bounds bounds =
        run_alone(&Optimizer::prove, puzzle.tokens, shortest ? &*shortest : nullptr,
                  shortest ? 100'000'000 : 2'000'000, runtime);
    if (!shortest) {
      ASSERT_EQ(bounds.length, Bounds::kNoSolution);
      ++counts[bounds.proof ? "refuted" : "unsolvable, undecided"];
      continue;
    }
    ASSERT_EQ(bounds.proof, std::nullopt);
    ASSERT_LE(bounds.lower, shortest->size());
    ASSERT_TRUE(!bounds.moves ||
                (puzzle.is_solution(bounds.moves()) && bounds.moves().size() == bounds.length));
    const bool has_waste = bounds.lower > optimizer_of(puzzle.tokens, runtime).lower;
    ++counts[bounds.length != bounds.lower ? "solvable, undecided"
             : has_waste                   ? "proven, with waste"
                                           : "proven, without waste"];
  }
  for (const auto& [what, count] : counts) std::cout << what << ": " << count << '\n';
  EXPECT_GT(counts["refuted"], puzzles / 20);
  EXPECT_GT(counts["proven, with waste"], puzzles / 10);
  EXPECT_LT(counts["solvable, undecided"], puzzles / 30);
}

TEST(Anytime, NoClauseRulesOutAKnownSolutionOfALargerPuzzle) {
  Runtime runtime({.threads = 1});
  unsigned met = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    RandomSlides puzzle(seed, 60 + seed, 12 + seed / 5);
    const Transfers walk = puzzle.wander(3000);
    const Bounds upper =
        run_alone(&Optimizer::improve, puzzle.tokens, nullptr, 20'000'000, runtime);
    const Transfers best = upper.moves ? upper.moves() : walk;
    ASSERT_TRUE(puzzle.is_solution(best));
    Bounds guided;
    guided.shared = std::make_shared<Transfers>(best);
    const Bounds lower = run_alone(&Optimizer::prove, puzzle.tokens, seed % 2 == 0 ? &walk : &best,
                                   30'000'000, runtime, guided);
    ASSERT_LE(lower.lower, best.size());
    met += lower.lower == best.size() ? 1 : 0;
  }
  EXPECT_GT(met, 25);
}

Tokens roomy_grid(Vertex side, unsigned seed, Colour colours) {
  RandomSlides puzzle(seed, 6, 1);
  std::vector<Edge> edges;
  for (Vertex cell = 0; cell < side * side; ++cell) {
    if (cell % side != 0) edges.emplace_back(cell - 1, cell);
    if (cell >= side) edges.emplace_back(cell - side, cell);
  }
  puzzle.tokens = {.graph = std::make_shared<Graph>(Names::numbered(0, side * side), edges),
                   .start = {},
                   .goal = {}};
  if (colours > 1) puzzle.tokens.colours = Names::numbered(1, colours).all();
  puzzle.scatter(puzzle.tokens.start, side * side / (colours > 1 ? 9 : 5));
  puzzle.wander(200 * side * side);
  return puzzle.tokens;
}

TEST(Anytime, GivesTheSameMovesOnAnyThreadsAndTheSameLengthUnderAuto) {
  for (const Colour colours : {1, 3, 16}) {
    const auto puzzle = make_puzzle(roomy_grid(12, colours, colours));
    std::vector<std::vector<Move>> found;
    for (const int threads : {1, 2, 5}) {
      Runtime runtime({.threads = threads});
      const Solution named = puzzle->solve({.method = Method::anytime}, runtime);
      const Solution chosen = puzzle->solve({}, runtime);
      ASSERT_TRUE(named.outcome.optimal && chosen.outcome.optimal);
      found.push_back(moves_of(named));
      EXPECT_EQ(found.back(), found.front());
      EXPECT_EQ(moves_of(chosen).size(), found.back().size());
    }
  }
}

TEST(Anytime, AnInterruptGivesBothBoundsAndMovesForEveryPart) {
  // Two grids side by side, with no edge between them.
  Tokens both = roomy_grid(70, 1, 1);
  const Vertex half = both.start.size();
  std::vector<Edge> edges;
  for (Vertex vertex = 0; vertex < half; ++vertex) {
    for (const Vertex next : both.graph->neighbours(vertex))
      edges.insert(edges.end(), {{vertex, next}, {vertex + half, next + half}});
    both.start.push_back(both.start[vertex]);
    both.goal.push_back(both.goal[vertex]);
  }
  both.graph = std::make_shared<Graph>(Names::numbered(0, 2 * half), edges);
  std::atomic<bool> interrupt = false;
  Progress shown;
  const auto stop_at_first_solution = [&](const Progress& progress) {
    if (progress.best_length && !interrupt.exchange(true)) shown = progress;
  };
  Runtime runtime({.threads = 2, .interrupt = &interrupt, .on_progress = stop_at_first_solution});
  const auto puzzle = make_puzzle(both);
  const Solution solution = puzzle->solve({}, runtime);
  EXPECT_EQ(solution.outcome.limit, Limit::interrupt);
  EXPECT_FALSE(solution.outcome.optimal);
  EXPECT_EQ(moves_of(solution).size(), solution.outcome.length);
  EXPECT_LE(solution.outcome.length, shown.best_length.value());
  EXPECT_GE(solution.outcome.lower_bound, shown.lower_bound.value());
}

TEST(Anytime, KeepsToTheDepthLimit) {
  const auto puzzle = make_puzzle(roomy_grid(10, 2, 1));
  Runtime unlimited({.threads = 1});
  const auto length = static_cast<std::uint64_t>(puzzle->solve({}, unlimited).outcome.length);
  for (const std::uint64_t depth : {length - 1, length}) {
    Runtime runtime({.threads = 1, .max_depth = depth});
    const Outcome outcome = puzzle->solve({.method = Method::anytime}, runtime).outcome;
    EXPECT_EQ(outcome.lower_bound, length);
    EXPECT_EQ(outcome.limit, depth < length ? std::optional(Limit::depth) : std::nullopt);
    EXPECT_EQ(outcome.optimal, depth == length);
  }
}

TEST(Anytime, MovesOneTokenAlongALongPathInLinearEffort) {
  constexpr Vertex kVertices = 50'000;
  std::vector<Edge> edges;
  for (Vertex vertex = 1; vertex < kVertices; ++vertex) edges.emplace_back(vertex - 1, vertex);
  Tokens tokens{.graph = std::make_shared<Graph>(Names::numbered(0, kVertices), edges),
                .start = std::vector<Colour>(kVertices),
                .goal = std::vector<Colour>(kVertices)};
  tokens.start.front() = tokens.goal.back() = 1;
  Runtime runtime({.threads = 1});
  EXPECT_EQ(run_alone(&Optimizer::improve, tokens, nullptr, 2000 * kVertices, runtime).length,
            kVertices - 1);
}

TEST(Anytime, APartThatIsNotProvenDoesNotStarveTheOthers) {
  const Problem grid = make_puzzle(roomy_grid(12, 1, 1))->problem();
  Runtime runtime({.threads = 2});
  std::vector<std::uint32_t> same(grid.domain->layout().variables());
  std::iota(same.begin(), same.end(), 0);
  const Reduction::Part part{[&] { return Problem(grid); }, same, {0, 1}};
  const auto never_ends = [](const Problem&, const Request&, Runtime&) {
    Outcome stopped;
    stopped.limit = Limit::time;
    return stopped;
  };
  const Outcome both = solve_in_parts(grid, {part, part}, never_ends, {}, runtime);
  EXPECT_EQ(both.length, 2 * solve(grid, {}, runtime).length);
}

TEST(Scramble, FavoursNoPosition) {
  Tokens grid = roomy_grid(3, 1, 1);
  grid.start = grid.goal = {1, 0, 1, 0, 0, 0, 0, 1, 0};
  Runtime runtime({.threads = 1});
  Rng rng(1);
  std::map<std::vector<Colour>, int> counts;
  for (int round = 0; round < 20'000; ++round) {
    scramble(grid, 200, rng, runtime);
    ++counts[grid.goal];
  }
  EXPECT_EQ(counts.size(), 20);
  for (const auto& [position, count] : counts) EXPECT_NEAR(count, 1000, 150);
}

TEST(Parity, RefutesOnlyWhatPlainSearchCannotSolve) {
  unsigned refuted = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    RandomSlides puzzle(seed, 4 + seed % 3, 1);
    Tokens& tokens = puzzle.tokens;
    tokens.blocking = false;
    tokens.colours = Names::numbered(1, tokens.start.size() - 1).all();
    std::iota(tokens.start.begin(), tokens.start.end(), 0);
    if (seed % 5 == 0) tokens.start.back() = seed % 2;  // a second hole, or two that are alike
    std::ranges::shuffle(tokens.goal = tokens.start, puzzle.random);
    if (!disprove_by_parity(tokens)) continue;
    ASSERT_FALSE(puzzle.shortest()) << seed;
    ++refuted;
  }
  EXPECT_GT(refuted, 50);
}

TEST(Parity, SettlesTheFourteenFifteenPuzzleAsPebbles) {
  Tokens tokens = roomy_grid(4, 1, 15);
  tokens.blocking = false;
  std::iota(tokens.start.begin(), tokens.start.end(), 0);
  tokens.goal = tokens.start;
  std::swap(tokens.goal[14], tokens.goal[15]);
  Runtime runtime({.threads = 1});
  EXPECT_EQ(make_puzzle(tokens)->solve({}, runtime).outcome.proof,
            "the start and the goal differ in parity");
}

}  // namespace
}  // namespace geodesic

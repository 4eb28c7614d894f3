// Annealed boards and packs, held to the plain rules.

#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <string>

#include "engine/model/errors.h"
#include "puzzles/generate/boards/anneal.h"
#include "puzzles/generate/boards/edits.h"
#include "puzzles/generate/boards/population.h"
#include "puzzles/generate/spec/spec.h"
#include "tests/puzzles/generate/plain_boards.h"

namespace geodesic {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

using enum Tokens::Movement;

std::vector<Edge> edges_of(const Graph& graph) {
  std::vector<Edge> edges;
  for (Vertex b = 0; b < graph.vertices(); ++b) {
    for (Vertex a = 0; a < b; ++a) {
      if (graph.joined(a, b)) edges.emplace_back(a, b);
    }
  }
  return edges;
}

void expect_tidy(const Spec& spec, const Generated& made) {
  const Graph& graph = *made.tokens.graph;
  for (const Edge& edge : edges_of(graph)) {
    std::vector<Edge> others = edges_of(graph);
    std::erase(others, edge);
    Tokens less = made.tokens;
    less.graph = graph_of(graph.vertices(), others);
    if (spec.connected && !is_connected(*less.graph)) continue;
    EXPECT_NE(plain_length(less), made.moves.convert_to<std::uint64_t>());
  }
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    const std::map<Position, int> found = plain_distances(made.tokens, vertex);
    EXPECT_TRUE(!found.contains(made.tokens.goal) || found.at(made.tokens.goal) > made.moves);
  }
}

auto contents(const Generated& made) {
  return std::tuple(edges_of(*made.tokens.graph), made.tokens.start, made.tokens.goal, made.steps);
}

Generated anneal(const Spec& spec, RuntimeSettings settings = {.threads = 2}) {
  Runtime runtime(std::move(settings));
  return anneal_board(spec, runtime).value();
}

TEST(Anneal, MakesTidyBoardsThatMeetTheSpec) {
  for (std::uint32_t seed = 0; seed < 32; ++seed) {
    SCOPED_TRACE(seed);
    Spec spec{.vertices = 9 + seed % 3, .seed = seed, .steps = 15'000};
    spec.rule = (seed & 1) != 0 ? jump : slide;
    spec.colours = (seed & 2) != 0 ? 2 : 1;
    spec.connected = (seed & 4) != 0;
    spec.planar = seed % 5 == 0;
    if ((seed & 8) != 0) spec.tokens = 4;
    if ((seed & 16) != 0) spec.max_degree = 4;
    const Generated made = anneal(spec);
    expect_meets(spec, made);
    expect_tidy(spec, made);
  }
}

TEST(Anneal, TakesTheMostVerticesAndManyColours) {
  for (const Spec& spec : {Spec{.vertices = boards::kMostVertices, .tokens = 3, .steps = 2000},
                           Spec{.vertices = 13, .tokens = 6, .colours = 5, .steps = 5000}}) {
    expect_meets(spec, anneal(spec));
  }
  EXPECT_THROW(anneal({.vertices = boards::kMostVertices + 1}), InputError);
}

TEST(Anneal, MeetsExactMovesOrGivesNothing) {
  for (const int moves : {12, 25, 28}) {
    const Spec spec{.vertices = 11, .tokens = 4, .moves = moves, .steps = 20'000'000};
    const Generated made = anneal(spec);
    EXPECT_EQ(made.moves, moves);
    expect_meets(spec, made);
    expect_tidy(spec, made);
  }
  Runtime runtime;
  EXPECT_FALSE(anneal_board(
      {.vertices = 9, .tokens = 4, .moves = 11, .connected = true, .steps = 20'000}, runtime));
}

TEST(Anneal, SaysSoIfAVertexHasToBeIdle) {
  std::string notices;
  const Spec spec{.vertices = 12, .tokens = 2, .moves = 3, .steps = 5000};
  expect_meets(spec,
               anneal(spec, {.on_notice = [&](const std::string& line) { notices += line; }}));
  EXPECT_THAT(notices, HasSubstr("idle"));
}

TEST(Anneal, StepsRemakeAnInterruptedRunOnAnyThreads) {
  Spec spec{.vertices = 14, .rule = jump, .seed = 7};
  std::atomic<bool> stop = false;
  const Generated stopped =
      anneal(spec, {.threads = 2, .interrupt = &stop, .on_progress = [&](const Progress& progress) {
                      stop = progress.states > 0;
                    }});
  spec.steps = stopped.steps;
  for (const int threads : {1, 5}) {
    EXPECT_EQ(contents(anneal(spec, {.threads = threads})), contents(stopped));
  }
}

// A round's steps follow from the states that every chain visited in the one before.
TEST(Anneal, HuntsAlikeOnAnyThreads) {
  const Spec spec{.vertices = 6, .rule = jump};
  const auto steps_by_round = [&](int threads) {
    Runtime runtime({.threads = threads});
    boards::Archive archive(spec, 1, runtime.memory());
    boards::Population population(spec, runtime);
    std::vector<std::uint64_t> steps(70);  // the hunt starts after 45, and chains stall 10 later
    for (std::uint64_t& round : steps) round = population.run_round(UINT64_MAX, archive);
    return steps;
  };
  EXPECT_EQ(steps_by_round(1), steps_by_round(3));
}

TEST(Pack, RisesEvenlyToTheHardest) {
  const Spec spec{.vertices = 11, .tokens = 4, .moves = 24, .steps = 20'000'000};
  Runtime runtime;
  const std::vector<Generated> pack = anneal_pack(spec, 5, runtime);
  ASSERT_EQ(pack.size(), 5);
  EXPECT_EQ(pack.back().moves, 24);
  for (std::size_t at = 0; at < pack.size(); ++at) {
    expect_meets(spec, pack[at]);
    expect_tidy(spec, pack[at]);
    EXPECT_TRUE(at == 0 || pack[at].moves >= pack[at - 1].moves + 2);
  }
}

// The least description over all renamings of the vertices and of two colours, and both directions.
std::string plain_form(const Tokens& tokens) {
  std::vector<Vertex> order(tokens.start.size());
  std::iota(order.begin(), order.end(), 0);
  std::set<std::string> forms;
  do {
    std::string edges;
    for (const Vertex a : order) {
      for (const Vertex b : order) edges += tokens.graph->joined(a, b) ? '1' : '0';
    }
    for (const char* names : {".ab", ".ba"}) {
      std::string start;
      std::string goal;
      for (const Vertex vertex : order) start += names[tokens.start[vertex]];
      for (const Vertex vertex : order) goal += names[tokens.goal[vertex]];
      forms.insert(absl::StrCat(edges, std::min(start, goal), std::max(start, goal)));
    }
  } while (std::ranges::next_permutation(order).found);
  return *forms.begin();
}

TEST(Pack, RepeatsALengthButNeverAPuzzle) {
  Runtime runtime;
  const auto pack = anneal_pack({.vertices = 6, .colours = 2, .steps = 20'000}, 30, runtime);
  std::set<std::string> forms;
  for (const Generated& made : pack) forms.insert(plain_form(made.tokens));
  ASSERT_GE(pack.size(), 5);
  EXPECT_EQ(forms.size(), pack.size());
  EXPECT_TRUE(std::ranges::is_sorted(pack, {}, &Generated::moves));
}

TEST(Pack, CanonicalFormsAgreeWithTryingEveryRenaming) {
  std::mt19937 random(1);
  std::map<std::vector<Edge>, std::string> plain_forms;
  std::set<std::string> distinct;
  for (int trial = 0; trial < 400; ++trial) {
    boards::SmallPuzzle puzzle;
    puzzle.graph.vertices = 4;
    std::array<Vertex, 4> order = {0, 1, 2, 3};
    for (boards::Placement* end : {&puzzle.start, &puzzle.goal}) {
      std::ranges::shuffle(order, random);
      puzzle.graph.flip(order[2], order[3]);
      for (const Colour colour : {1, 2}) end->put(order[colour - 1], colour);
    }
    const std::string form = plain_form(to_generated(puzzle, {.colours = 2}, 0, 0).tokens);
    EXPECT_EQ(plain_forms.emplace(canonical_form(puzzle, 2), form).first->second, form);
    distinct.insert(form);
  }
  EXPECT_EQ(plain_forms.size(), distinct.size());
}

TEST(Possible, RefusesWithTheReason) {
  const auto refuses = [](const Spec& spec, const std::string& cause) {
    EXPECT_THAT([&] { check_possible(spec); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refuses({.vertices = 5, .tokens = 5}, "holds at most 4");
  refuses({.vertices = 9, .tokens = 6, .connected = true, .max_degree = 2}, "holds at most 5");
  refuses({.vertices = 9, .tokens = 2, .colours = 3}, "3 colours need");
  refuses({.vertices = 6, .tokens = 2, .moves = 15}, "at most 15");
  refuses({.vertices = 6, .tokens = 3, .colours = 2, .moves = 60}, "at most 60");
  refuses({.vertices = 6, .tokens = 1, .rule = jump, .moves = 2}, "lone token");
  refuses({.vertices = 3, .connected = true, .max_degree = 1}, "cannot connect");
  refuses({.vertices = 3, .max_degree = 0}, "no edges");
  check_possible({.vertices = 6, .tokens = 1, .moves = 5});
  check_possible({.vertices = 1'000'000, .moves = Integer(1) << 1000});
}

}  // namespace
}  // namespace geodesic

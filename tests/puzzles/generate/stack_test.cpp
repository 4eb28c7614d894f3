// Gadgets and stacks against a plain breadth-first search, and the shipped records.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <fstream>
#include <set>

#include "engine/model/errors.h"
#include "puzzles/api/load.h"
#include "puzzles/generate/hardest_board.h"
#include "puzzles/generate/stack/gadget_search.h"
#include "puzzles/generate/stack/stack_search.h"
#include "tests/puzzles/generate/plain_boards.h"

namespace geodesic {
namespace {

using enum Tokens::Movement;

// What a stack claims, and what it takes.
void expect_exact(const Stack& stack, const Spec& spec) {
  MemoryBudget budget(1 << 30);
  EXPECT_EQ(plain_length(build_board(stack, spec, budget)),
            moves_of(stack).convert_to<std::uint64_t>())
      << describe(stack) << ": " << gadget_text(stack.levels.back().gadget);
}

std::vector<ProvenGadget> annealed(const std::vector<GadgetRun>& runs) {
  Runtime runtime({.threads = 2});
  std::vector<ProvenGadget> found;
  anneal_gadgets(runs, runtime, [&](std::size_t, const GadgetFind& find) {
    if (find.best) found.push_back(*find.best);
  });
  return found;
}

std::vector<ProvenGadget> some_bases(Tokens::Movement rule) {
  auto bases = annealed({{2, 1, true, rule, 1, 10},
                         {5, 2, true, rule, 1, 1000},
                         {7, 3, true, rule, 1, 3000},
                         {11, 4, true, rule, 1, 20'000}});
  EXPECT_EQ(bases.size(), 4);
  return bases;
}

std::optional<Generated> generate(const Spec& spec, const RuntimeSettings& settings = {}) {
  Runtime runtime(settings);
  return hardest_board(spec, runtime);
}

std::optional<StackSearch::Found> search(const Spec& spec) {
  Runtime runtime;
  return StackSearch(spec, runtime).run();
}

std::size_t tokens_in(const Tokens& tokens) {
  return tokens.start.size() - std::ranges::count(tokens.start, Tokens::kEmpty);
}

void expect_same(const Generated& a, const Generated& b) {
  EXPECT_EQ(a.moves, b.moves);
  EXPECT_EQ(a.steps, b.steps);
  EXPECT_EQ(a.tokens.start, b.tokens.start);
  EXPECT_EQ(a.tokens.goal, b.tokens.goal);
  for (Vertex vertex = 0; vertex < a.tokens.graph->vertices(); ++vertex) {
    ASSERT_TRUE(
        std::ranges::equal(a.tokens.graph->neighbours(vertex), b.tokens.graph->neighbours(vertex)));
  }
}

TEST(Gadgets, EachHasItsGrowthOnEveryBase) {
  for (const auto rule : {jump, slide}) {
    const std::vector<ProvenGadget> gadgets = known_gadgets(rule);
    for (const ProvenGadget& base : some_bases(rule)) {
      for (const ProvenGadget& gadget : gadgets) expect_exact({{base, gadget}}, {.rule = rule});
    }
  }
}

TEST(Gadgets, EachCanBeStackedOn) {
  for (const auto rule : {jump, slide}) {
    const ProvenGadget base = some_bases(rule).front();
    const ProvenGadget doubler = annealed({{5, 2, false, rule, 1, 10'000}}).at(0);
    EXPECT_EQ(doubler.growth, (Growth{2, 3}));
    for (const ProvenGadget& gadget : known_gadgets(rule)) {
      expect_exact({{base, gadget, doubler}}, {.rule = rule});
    }
  }
}

// Barely annealed pieces have the loose ends that the best ones lack.
TEST(Gadgets, WhateverIsProvenIsExact) {
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    const auto rule = seed % 3 == 0 ? jump : slide;
    const auto levels = annealed({{4 + seed % 5, 2, true, rule, seed, 150},
                                  {6 + seed % 4, 2 + seed % 2, false, rule, seed, 300},
                                  {4 + seed % 3, 2, false, rule, seed, 300}});
    if (levels.size() < 3) continue;
    expect_exact({levels, seed % 2}, {.colours = 1 + seed % 4, .rule = rule});
  }
}

TEST(Gadgets, FlawedOnesAreNotProven) {
  EXPECT_TRUE(prove(parse_gadget("Tb Sa S:Tb a:b"), jump));
  EXPECT_FALSE(prove(parse_gadget("Sa Sc S:T a:b b:c"), slide))
      << "the goal avoids the start's rim";
  EXPECT_FALSE(prove(parse_gadget("Sa Ta S:Tb"), slide)) << "the base's token escapes to b";
  EXPECT_FALSE(prove(parse_gadget("Sa Ta S:T T:a"), slide)) << "a is pinned for ever";
  const Gadget with_lone_vertex = parse_gadget("Sa Sc S:T a:c");
  EXPECT_TRUE(prove(with_lone_vertex, slide));
  EXPECT_FALSE(prove(with_lone_vertex, jump));
}

TEST(Stacks, KeepToTheSpec) {
  const std::vector<Spec> specs = {
      {.vertices = 23, .rule = jump},
      {.vertices = 30, .tokens = 7, .rule = jump, .connected = true},
      {.vertices = 26, .tokens = 13, .colours = 3, .rule = jump, .connected = true},
      {.vertices = 28, .tokens = 20, .rule = jump},
      {.vertices = 33, .rule = slide, .narrow = true},
      {.vertices = 27, .colours = 9, .rule = slide},
      {.vertices = 29, .colours = 2, .rule = slide, .connected = true},
      {.vertices = 30, .rule = jump, .moves = 101},
      {.vertices = 30, .tokens = 9, .rule = slide, .moves = 150, .connected = true},
      {.vertices = 60, .rule = jump, .moves = 3, .connected = true},
  };
  for (Spec spec : specs) {
    SCOPED_TRACE(spec.vertices);
    spec.steps = 30'000;
    const auto found = search(spec);
    ASSERT_TRUE(found);
    MemoryBudget budget(1 << 30);
    const Tokens tokens = build_board(found->stack, spec, budget);
    expect_exact(found->stack, spec);
    EXPECT_EQ(moves_of(found->stack), spec.moves.value_or(moves_of(found->stack)));
    EXPECT_EQ(tokens.graph->vertices(), spec.vertices);
    EXPECT_EQ(tokens_in(tokens), spec.tokens.value_or(tokens_in(tokens)));
    EXPECT_EQ(std::set(tokens.start.begin(), tokens.start.end()).size(), spec.colours + 1);
    EXPECT_TRUE(!spec.connected || is_connected(*tokens.graph));
  }
}

TEST(Stacks, MeetAnExactLengthPastSixtyFourBits) {
  const Integer moves("1000000000000000000000000000000");
  const auto found = search({.vertices = 600, .rule = jump, .moves = moves, .steps = 30'000});
  ASSERT_TRUE(found);
  EXPECT_EQ(moves_of(found->stack), moves);
  EXPECT_EQ(found->stack.spare, 0);
  EXPECT_FALSE(generate({.vertices = 200, .rule = jump, .moves = moves, .steps = 1000}));
}

TEST(Stacks, BeatTheChallengeRecordsAtOnce) {
  const std::pair<Vertex, int> records[] = {{31, 231}, {50, 3410}, {59, 11'499}, {100, 3'495'250}};
  for (const auto& [vertices, moves] : records) {
    EXPECT_GT(generate({.vertices = vertices, .rule = jump, .steps = 100'000})->moves, moves);
  }
}

TEST(Stacks, TheirStepsRepeatThemOnAnyThreads) {
  for (const bool exact : {false, true}) {
    Spec spec{.vertices = 70, .rule = jump, .seed = 7, .steps = 300'000};
    if (exact) spec.moves = 5000;
    const Generated first = generate(spec, {.threads = 3}).value();
    spec.steps = first.steps;
    expect_same(first, generate(spec, {.threads = 1}).value());
  }
}

TEST(Stacks, GiveWayToAHarderAnnealedBoard) {
  Spec spec{.vertices = 25, .colours = 7, .rule = jump, .steps = 500'000};
  const Integer stacked = generate(spec).value().moves;
  spec.steps = 520'000;
  const Generated annealed = generate(spec).value();
  EXPECT_GT(annealed.moves, stacked);
  EXPECT_EQ(plain_length(annealed.tokens), annealed.moves.convert_to<std::uint64_t>());
  spec.steps = annealed.steps;
  expect_same(annealed, generate(spec).value());
}

TEST(Stacks, AnInterruptKeepsTheBestSoFar) {
  std::atomic<bool> interrupt = false;
  Spec spec{.vertices = 45, .rule = jump};
  const auto stop = [&](const Progress& progress) { interrupt = progress.depth > 0 || interrupt; };
  const Generated stopped =
      generate(spec, {.threads = 2, .interrupt = &interrupt, .on_progress = stop}).value();
  spec.steps = stopped.steps;
  expect_same(stopped, generate(spec).value());
}

TEST(Stacks, RefuseWhatTheyCannotBuild) {
  EXPECT_THROW(generate({.vertices = kMostStackedVertices + 1}), InputError);
  EXPECT_THROW(generate({.vertices = 100, .planar = true}), InputError);
  EXPECT_THROW(generate({.vertices = 100, .max_degree = 4}), InputError);
  EXPECT_THROW(generate({.vertices = 100, .tokens = 4}), InputError);
  EXPECT_THROW(generate({.vertices = 5000, .steps = 100}, {.memory_limit = 1 << 20}), LimitReached);
}

std::string record_path(const std::string& name) {
  return GEODESIC_SOURCE_DIR "/configs/records/" + name + ".toml";
}

Integer stated_optimum(const std::string& name) {
  constexpr std::string_view kKey = "optimum = ";
  std::ifstream file(record_path(name));
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(kKey)) return Integer(line.substr(kKey.size()));
  }
  return -1;
}

TEST(Records, TakeTheMovesThatTheyState) {
  for (const char* name : {"jump-17", "jump-31", "jump-50", "jump-59", "slide-17", "slide-31"}) {
    Runtime runtime({.threads = 2});
    const Request request{.method = Method::bidirectional, .path = false};
    const Outcome outcome = load_puzzle(record_path(name)).puzzle->solve(request, runtime).outcome;
    EXPECT_TRUE(outcome.optimal) << name;
    EXPECT_EQ(outcome.length, stated_optimum(name)) << name;
  }
}

// These take too long to solve here.
TEST(Records, TheLargeOnesAreTheStacksThatTheirStepsGive) {
  const auto expect_made_by = [](const std::string& name, const Spec& spec) {
    const Generated made = generate(spec).value();
    expect_same(made, {*load_puzzle(record_path(name)).tokens, stated_optimum(name), *spec.steps});
  };
  expect_made_by("jump-100", {.vertices = 100, .rule = jump, .steps = 1});
  expect_made_by("slide-100", {.vertices = 100, .narrow = true, .steps = 1});
  expect_made_by("slide-50", {.vertices = 50, .steps = 368'524});
  expect_made_by("slide-59", {.vertices = 59, .steps = 2'145'809});
}

}  // namespace
}  // namespace geodesic

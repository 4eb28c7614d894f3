#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <gtest/gtest.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <random>

#include "engine/model/errors.h"
#include "puzzles/api/answer.h"
#include "puzzles/api/verify.h"
#include "puzzles/certificate/check/check.h"
#include "puzzles/families/tokens/puzzle.h"
#include "puzzles/generate/random_instance.h"
#include "puzzles/graph/independence.h"
#include "tests/puzzles/families/plain_model.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/shorthand.h"
#include "tests/puzzles/tokens/small_tokens.h"
#include "tests/puzzles/tokens/variant_samples.h"

namespace geodesic {
namespace {

LoadedPuzzle loaded_from(const Tokens& tokens) {
  return {.puzzle = make_puzzle(tokens), .tokens = tokens};
}

std::optional<std::string> evidence_for(const LoadedPuzzle& loaded) {
  Runtime runtime({.threads = 1});
  return certificate_for(loaded, runtime);
}

bool is_accepted(const LoadedPuzzle& loaded, const std::string& certificate) {
  const std::string file = absl::StrCat(testing::TempDir(), "geodesic-certificate-", getpid());
  std::ofstream(file) << certificate;
  bool holds = false;
  try {
    const Verdict verdict = verify(loaded, file);
    holds = verdict.is_of_certificate && !verdict.fault;
  } catch (const InputError&) {
  }
  std::filesystem::remove(file);
  return holds;
}

// Every "no" has a certificate that holds, and no other answer has one.
void check_certificates(const std::function<LoadedPuzzle(unsigned)>& make, unsigned seeds) {
  unsigned certified = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const LoadedPuzzle loaded = make(seed);
    Runtime runtime({.threads = 1});
    const bool is_no =
        loaded.puzzle->solve({.path = false}, runtime).outcome.status == Status::unsolvable;
    if (!is_no && seed % 4 != 0) continue;
    if (!is_no && explore(make(seed), {.runtime = {.max_depth = 12}}).outcome.limit) continue;
    const std::optional<std::string> text = evidence_for(loaded);
    ASSERT_EQ(text.has_value(), is_no) << "seed " << seed;
    ASSERT_TRUE(!is_no || is_accepted(loaded, *text)) << "seed " << seed;
    certified += is_no ? 1 : 0;
  }
  EXPECT_GT(certified, seeds / 20);
}

TEST(Certificates, CoverPlainTokens) {
  check_certificates([](unsigned seed) { return loaded_from(small_tokens(seed)); }, 400);
}

TEST(Certificates, CoverTokenVariants) {
  const auto bounded = [](unsigned seed) {
    while (VariantSample(seed).is_unbounded) seed += 1000;
    return parse_puzzle(VariantSample(seed).config, "test");
  };
  check_certificates(bounded, 200);
}

TEST(Certificates, CoverTowers) {
  check_certificates([](unsigned seed) { return LoadedPuzzle{hanoi_variant(seed).puzzle}; }, 100);
}

TEST(Certificates, CoverBlocksPermutationsAndRules) {
  for (const auto make : {random_blocks, random_permutations, random_rules})
    check_certificates([&](unsigned seed) { return parse_puzzle(make(seed).config, "test"); }, 60);
}

std::vector<LoadedPuzzle> beyond_listing() {
  std::vector<LoadedPuzzle> puzzles;
  puzzles.push_back(shipped("tiles/fourteen-fifteen"));
  puzzles.push_back(shipped("hanoi/classic", {"disks=40", R"(arcs=[["A", "B"], ["B", "A"]])"}));
  puzzles.push_back(shipped("permutations/cube-2x2x2",
                            {R"(start=[["URF", 1], "UFL", "ULB", "UBR", "DFR", "DLF", "DRB"])"}));
  return puzzles;
}

TEST(Certificates, CoverInvariantsOfLargePuzzles) {
  for (const LoadedPuzzle& loaded : beyond_listing())
    EXPECT_TRUE(is_accepted(loaded, evidence_for(loaded).value_or(""))) << loaded.family;
}

TEST(Certificates, DamageAndOtherPuzzlesAreRefused) {
  std::mt19937 random(1);
  std::vector<LoadedPuzzle> puzzles = beyond_listing();
  for (unsigned seed = 0; puzzles.size() < 12; ++seed) {
    if (!plain_length(small_tokens(seed))) puzzles.push_back(loaded_from(small_tokens(seed)));
  }
  for (const LoadedPuzzle& loaded : puzzles) {
    const std::string text = evidence_for(loaded).value();
    for (const LoadedPuzzle& other : puzzles)
      EXPECT_EQ(is_accepted(other, text), &other == &loaded);
    for (int trial = 0; trial < 60; ++trial) {
      std::string damaged = text;
      const std::size_t at = random() % (text.size() - 1);
      if (trial % 3 == 0) damaged[at] ^= 1 << random() % 7;
      if (trial % 3 == 1) damaged.erase(at, 1);
      if (trial % 3 == 2) damaged.resize(at);
      EXPECT_FALSE(is_accepted(loaded, damaged)) << damaged;
    }
  }
}

TEST(Certificates, NamesCannotMakeTwoPositionsLookAlike) {
  const LoadedPuzzle loaded = parse_puzzle(R"(puzzle = "hanoi"
disks = 1
colours = ["a", "a,1 a"]
start.A = ["1 a", "1 a,1 a"]
goal.A = ["1 a,1 a", "1 a"])",
                                           "tower");
  EXPECT_FALSE(evidence_for(loaded));
  std::set<std::string> positions{loaded.puzzle->referee()->position()};
  const auto referee = loaded.puzzle->referee();
  for (const auto& [from, to] : {std::pair("A", "B"), {"A", "C"}, {"B", "A"}, {"C", "A"}}) {
    ASSERT_FALSE(referee->play({from, to, ""}));
    EXPECT_TRUE(positions.insert(referee->position()).second);
  }
}

TEST(Certificates, ADeeplyNestedStepIsRefused) {
  const LoadedPuzzle loaded = parse_puzzle(
      "puzzle = 'tokens'\nedges = [[1, 2], [3, 4]]\nstart = [1]\ngoal = [3]", "tokens");
  const std::string text = evidence_for(loaded).value();
  constexpr std::size_t kDepth = 300'000;
  EXPECT_FALSE(is_accepted(
      loaded, absl::StrCat(text.substr(0, text.find('{')), R"({"step":"unusable","vertex":)",
                           std::string(kDepth, '['), std::string(kDepth, ']'), "}\n")));
}

// Drops, repeats or moves an item of some list in it.
void mutate_step(nlohmann::json& value, std::mt19937& random) {
  if (!value.is_structured() || value.empty()) return;
  const auto some = [&] { return std::next(value.begin(), random() % value.size()); };
  const auto item = some();
  if (value.is_object() || (item->is_array() && random() % 2 == 0))
    return mutate_step(*item, random);
  const unsigned how = random() % 3;
  if (how == 0) value.erase(item);
  if (how == 1) value.push_back(nlohmann::json(*item));
  if (how == 2) std::swap(*item, *some());
}

// With any evidence, true or forged, the checker's room is at least the true one.
TEST(Certificates, RoomIsThatOfTheSearchAndNeverTooSmall) {
  std::mt19937 random(4);
  Runtime runtime({.threads = 1});
  for (int trial = 0; trial < 300; ++trial) {
    const Graph graph = small_graph(random);
    const std::vector<bool> all(graph.vertices(), true);
    BoundEvidence evidence;
    const std::int64_t bound =
        independence_bound(graph, std::vector<bool>(all.size()), runtime, &evidence);
    nlohmann::json room;
    for (const auto& [key, parts] : {std::pair("shrinks", evidence.shrinks),
                                     {"cliques", evidence.cliques},
                                     {"cycles", evidence.cycles}}) {
      room[key] = nlohmann::json::array();
      for (const std::vector<Vertex>& part : parts) {
        nlohmann::json& names = room[key].emplace_back();
        for (const Vertex vertex : part) names.push_back(graph.names()[vertex]);
      }
    }
    ASSERT_LE(checked_room(room, graph, all), bound);
    int largest = 0;
    for (const VertexBits set : independent_sets(graph))
      largest = std::max(largest, std::popcount(set));
    for (int forgery = 0; forgery < 10; ++forgery, mutate_step(room, random)) {
      try {
        ASSERT_GE(checked_room(room, graph, all), largest) << room;
      } catch (const Refusal&) {
      }
    }
  }
}

TEST(Certificates, CountsHoldOnlyWithoutASolution) {
  const nlohmann::json none = nlohmann::json::array();
  const nlohmann::json no_evidence{{"shrinks", none}, {"cliques", none}, {"cycles", none}};
  const nlohmann::json step{{"step", "counts"}, {"rooms", std::vector(15, no_evidence)}};
  int proofs = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    const Tokens tokens = small_tokens(seed);
    try {
      Claim{nullptr, tokens, {}, [] {}}.follow(step);
      ASSERT_FALSE(plain_length(tokens)) << "seed " << seed;
      ++proofs;
    } catch (const Refusal&) {
    }
  }
  EXPECT_GT(proofs, 10);
}

// A forger can mend the seal, so the steps alone must never prove what is false.
TEST(Certificates, NoForgeryHoldsForAPuzzleThatHasASolution) {
  std::mt19937 random(2);
  int forgeries = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    const Tokens unsolvable = small_tokens(seed);
    if (plain_length(unsolvable)) continue;
    std::vector<nlohmann::json> steps;
    const std::string text = evidence_for(loaded_from(unsolvable)).value();
    for (const auto line : absl::StrSplit(text, '\n')) {
      if (!line.empty() && line[0] == '{') steps.push_back(nlohmann::json::parse(line));
    }
    for (int trial = 0; trial < 12; ++trial, ++forgeries) {
      Tokens solvable = unsolvable;
      solvable.start = solvable.goal = trial % 2 == 0 ? unsolvable.start : unsolvable.goal;
      Runtime runtime({.threads = 1});
      Rng rng(random());
      scramble(solvable, 10 * trial, rng, runtime);
      if (trial % 2 != 0) std::swap(solvable.start, solvable.goal);
      const auto puzzle = make_puzzle(solvable);
      Claim claim{puzzle.get(), solvable, {}, [] {}};
      try {
        for (nlohmann::json step : steps) {
          if (trial > 3) mutate_step(step, random);
          ASSERT_FALSE(claim.follow(step)) << "seed " << seed << ": " << step;
        }
      } catch (const Refusal&) {
      } catch (const nlohmann::json::exception&) {
      }
    }
  }
  EXPECT_GT(forgeries, 500);
}

TEST(Certificates, NoInvariantHoldsForAPuzzleThatHasASolution) {
  const std::vector<LoadedPuzzle> unsolvable = beyond_listing();
  const std::array solvable{shipped("tiles/fifteen"), shipped("hanoi/classic", {"disks=40"}),
                            shipped("permutations/cube-2x2x2")};
  std::mt19937 random(3);
  for (std::size_t at = 0; at < solvable.size(); ++at) {
    const std::vector<std::string> lines =
        absl::StrSplit(evidence_for(unsolvable[at]).value(), '\n');
    for (int trial = 0; trial < 20; ++trial) {
      Claim claim{solvable[at].puzzle.get(), {}, solvable[at].model, [] {}};
      const auto forge = [&] {
        for (std::size_t line = 2; lines[line].starts_with('{'); ++line) {
          nlohmann::json step = nlohmann::json::parse(lines[line]);
          if (trial > 0) mutate_step(step, random);
          claim.follow(step);
        }
      };
      EXPECT_ANY_THROW(forge()) << solvable[at].family;
    }
  }
}

}  // namespace
}  // namespace geodesic

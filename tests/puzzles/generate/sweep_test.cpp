#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <string>

#include "engine/breadth_first/sweep.h"
#include "engine/model/errors.h"
#include "puzzles/generate/boards/sweep.h"
#include "tests/puzzles/generate/plain_boards.h"

// The hardest puzzle on a stream of graphs, against trying every start.

namespace geodesic {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using enum Tokens::Movement;

std::string graph6(const Graph& graph) {
  std::string line(1, '?' + graph.vertices());
  for (Vertex b = 0, pair = 0; b < graph.vertices(); ++b) {
    for (Vertex a = 0; a < b; ++a, ++pair) {
      if (pair % 6 == 0) line += '?';
      if (graph.joined(a, b)) line.back() += 32 >> pair % 6;
    }
  }
  return line + '\n';
}

GraphSweep sweep(const std::string& text, const Spec& spec, int threads = 2) {
  const std::string path = absl::StrCat(testing::TempDir(), "sweep-", getpid(), ".g6");
  std::ofstream(path) << text;
  const absl::Cleanup removal = [&] { std::filesystem::remove(path); };
  Runtime runtime({.threads = threads});
  return sweep_graphs(path, spec, runtime);
}

int plain_diameter(const std::shared_ptr<const Graph>& graph, const Spec& spec) {
  int diameter = 0;
  Tokens tokens{graph, spec.rule, {}, Position(graph->vertices()), {}};
  Position& start = tokens.start;
  while (true) {
    auto digit = start.begin();
    while (digit != start.end() && ++*digit > spec.colours) *digit++ = 0;
    if (digit == start.end()) return diameter;
    const std::uint32_t count = start.size() - std::ranges::count(start, 0U);
    if (count != spec.tokens.value_or(count) || !is_legal(*graph, start)) continue;
    if (std::set(start.begin(), start.end()).size() <= spec.colours) continue;
    for (const auto& [position, moves] : plain_distances(tokens))
      diameter = std::max(diameter, moves);
  }
}

TEST(Sweep, FindsTheFirstHardestGraphByThePlainRules) {
  for (unsigned seed = 0; seed < 16; ++seed) {
    SCOPED_TRACE(seed);
    Spec spec{.vertices = 6, .colours = 1 + seed % 2, .rule = (seed & 2) != 0 ? jump : slide};
    if ((seed & 4) != 0) spec.tokens = 3;
    spec.connected = (seed & 8) != 0;
    std::mt19937 random(seed);
    std::string text;
    std::vector<int> diameters;
    while (diameters.size() < 8) {
      std::vector<Edge> edges;
      for (Vertex pair = 0; pair < 36; ++pair) {
        if (pair / 6 < pair % 6 && random() % 5 < 2) edges.emplace_back(pair / 6, pair % 6);
      }
      const auto graph = graph_of(spec.vertices, edges);
      text += graph6(*graph);
      diameters.push_back(spec.connected && !is_connected(*graph) ? 0
                                                                  : plain_diameter(graph, spec));
    }
    const GraphSweep found = sweep(text, spec, 1 + seed % 3);
    const auto hardest = std::ranges::max_element(diameters);
    EXPECT_TRUE(found.complete && found.graphs == diameters.size());
    ASSERT_TRUE(found.hardest);
    EXPECT_EQ(found.hardest->moves, *hardest);
    EXPECT_EQ(found.line, hardest - diameters.begin() + 1);
    expect_meets(spec, *found.hardest);
  }
}

TEST(Sweep, StopsAtTheMovesOrTheStepsAndSaysSo) {
  std::string text = ">>graph6<<";
  for (int line = 0; line < 10'000; ++line) text += "Bw\r\n";  // a triangle
  text += "Ch\nDhC\n";                                         // paths of 4 and 5
  const auto outline = [&](const Spec& spec) {
    const GraphSweep found = sweep(text, spec);
    return absl::StrCat(found.hardest ? found.hardest->moves.str() : "none", " at ", found.line,
                        " of ", found.graphs, found.complete ? "" : "+");
  };
  EXPECT_EQ(outline({.tokens = 1}), "4 at 10002 of 10002");
  EXPECT_EQ(outline({.tokens = 1, .steps = 10'002}), "4 at 10002 of 10002");
  EXPECT_EQ(outline({.tokens = 1, .steps = 10'001}), "3 at 10001 of 10001+");
  EXPECT_EQ(outline({.tokens = 1, .moves = 2}), "2 at 10001 of 10001+");
  EXPECT_EQ(outline({.tokens = 1, .moves = 5}), "none at 0 of 10002");
}

TEST(Sweep, KeepsToPlanarGraphsAndTheDegree) {
  const std::string k33_petersen_k4 = "EFz_\nIheA@GUAo\nC~\n";
  EXPECT_EQ(sweep(k33_petersen_k4, {.tokens = 1}).line, 1);
  EXPECT_EQ(sweep(k33_petersen_k4, {.tokens = 1, .planar = true}).line, 3);
  EXPECT_EQ(sweep("E]~o\n", {.tokens = 1, .planar = true}).line, 1);  // an octahedron
  EXPECT_FALSE(sweep(k33_petersen_k4, {.max_degree = 2}).hardest);
}

TEST(Sweep, NamesTheLineThatIsWrong) {
  const auto refuses = [](const std::string& text, const std::string& cause) {
    EXPECT_THAT([&] { sweep(text, {}); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refuses("", "the file is empty");
  refuses("Ch\nDh", ":2: the line is cut off");
  refuses("Ch\n" + graph6(*graph_of(60, {})), ":2: a sweep takes graphs with up to");
  refuses(":~?@@\n", "up to 64 vertices, not 65");
}

// The pipe holds so many paths of three vertices, and stays open.
GraphSweep sweep_stalled(int graphs, const RuntimeSettings& settings) {
  std::string text;
  for (int line = 0; line < graphs; ++line) text += "Bg\n";
  int ends[2];
  EXPECT_EQ(pipe2(ends, O_NONBLOCK), 0);
  fcntl(ends[1], F_SETPIPE_SZ, 1 << 17);
  EXPECT_EQ(write(ends[1], text.data(), text.size()), text.size());
  const absl::Cleanup closing = [&] {
    for (const int end : ends) close(end);
  };
  Runtime runtime(settings);
  return sweep_graphs(absl::StrCat("/dev/fd/", ends[0]), {.tokens = 1}, runtime);
}

TEST(Sweep, ALimitDoesNotWaitForAStalledPipe) {
  const GraphSweep early = sweep_stalled(1, {.time_limit = std::chrono::milliseconds(20)});
  EXPECT_FALSE(early.complete || early.hardest);

  std::atomic<bool> stop = false;
  const auto once_begun = [&](const Progress& progress) { stop = progress.states > 0; };
  const GraphSweep late = sweep_stalled(30'000, {.interrupt = &stop, .on_progress = once_begun});
  EXPECT_FALSE(late.complete);
  EXPECT_EQ(late.hardest.value().moves, 2);
}

}  // namespace
}  // namespace geodesic

#include "engine/analysis/diameter.h"

#include <gtest/gtest.h>

#include "tests/engine/graph_domain.h"

namespace geodesic {
namespace {

std::size_t plain_components(Arcs arcs) {
  const Arcs back = reversed(arcs);
  for (std::size_t at = 0; at < arcs.size(); ++at)
    arcs[at].insert(arcs[at].end(), back[at].begin(), back[at].end());
  std::size_t least_of_theirs = 0;
  for (std::uint32_t vertex = 0; vertex < arcs.size(); ++vertex) {
    const std::vector<int> distances = plain_distances(arcs, vertex);
    least_of_theirs += std::count(distances.begin(), distances.begin() + vertex, -1) == vertex;
  }
  return least_of_theirs;
}

TEST(Diameter, IsThatOfSearchingFromEveryState) {
  Runtime serial({.threads = 1});
  Runtime parallel({.threads = 3});
  for (unsigned seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const std::uint32_t vertices = 1 + random() % 40;
    const bool reversible = seed % 2 == 0;
    const Arcs arcs =
        random_arcs(random, vertices, random() % ((reversible ? 2 : 3) * vertices), reversible);
    int diameter = 0;
    for (std::uint32_t from = 0; from < vertices; ++from)
      diameter = std::max(diameter, std::ranges::max(plain_distances(arcs, from)));

    Problem problem = graph_problem(arcs, reversible, 1 + seed % 3, 0, 0);
    problem.list_states = [&](const StateVisitor& visit, Runtime&) {
      State state = problem.start;
      for (state.back() = vertices; state.back()-- > 0 && visit(state);) {
      }
    };
    EXPECT_EQ(WholeGraph::of(problem, vertices - 1, serial), nullptr);
    const auto farthest = [&](Runtime& runtime) {
      const auto graph = WholeGraph::of(problem, vertices, runtime);
      const Components components(*graph, runtime);
      EXPECT_EQ(components.size(), plain_components(arcs));
      FarPair pair{problem.start, problem.start};
      EXPECT_TRUE(find_diameter(*graph, components, Symmetry(problem.domain->layout()), runtime,
                                [&](const DiameterSoFar& so_far) {
                                  pair = so_far.farthest;
                                  EXPECT_GE(so_far.at_most, diameter);
                                  return true;
                                }));
      return pair;
    };
    const FarPair pair = farthest(serial);
    ASSERT_EQ(pair.distance, diameter);
    EXPECT_EQ(plain_distances(arcs, pair.start.back())[pair.goal.back()], diameter);
    EXPECT_EQ(farthest(parallel).start, pair.start);
  }
}

}  // namespace
}  // namespace geodesic

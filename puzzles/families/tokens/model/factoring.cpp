#include "puzzles/families/tokens/model/facts.h"

#include <algorithm>
#include <map>

namespace geodesic {
namespace {

struct Place {
  std::uint32_t clique, index;
};

// A token never leaves its clique, so its value is its place there, and jumping is sliding.
std::vector<Rule> rules_within(const Cliques& cliques, const Graph& graph) {
  std::vector<Place> places(graph.vertices());
  for (std::uint32_t clique = 0; clique < cliques.size(); ++clique) {
    for (std::uint32_t index = 0; index < cliques[clique].size(); ++index) {
      places[cliques[clique][index]] = {clique, index};
    }
  }
  std::vector<Rule> rules;
  for (Vertex target = 0; target < graph.vertices(); ++target) {
    const auto [clique, to] = places[target];
    std::map<std::uint32_t, Word> barred;
    for (const Vertex beside : graph.neighbours(target)) {
      const Place place = places[beside];
      if (place.clique != clique) barred[place.clique] |= Word{1} << place.index;
    }
    std::vector<Rule::Test> tests;
    tests.reserve(barred.size());
    for (const auto& [other, values] : barred) tests.push_back({other, ~values});
    for (std::uint32_t from = 0; from < cliques[clique].size(); ++from) {
      if (from != to) rules.push_back({tests, {{clique, from, to}}});
    }
  }
  return rules;
}

Factoring by_clique(const Tokens& tokens, const Layout& layout, const Cliques& cliques) {
  Factoring factoring;
  std::vector<Colour> colours;
  for (const std::vector<Vertex>& clique : cliques) {
    factoring.ranges.push_back(clique.size());
    const auto held = std::ranges::max(clique, {}, [&](Vertex at) { return tokens.start[at]; });
    colours.push_back(tokens.start[held]);
  }
  factoring.rules = rules_within(cliques, *tokens.graph);
  factoring.encode = [=](StateView state) -> std::optional<Valuation> {
    Valuation values;
    for (const std::vector<Vertex>& clique : cliques) {
      const auto held = std::ranges::find(clique, colours[values.size()],
                                          [&](Vertex at) { return layout.get(state, at); });
      if (held == clique.end()) return std::nullopt;
      values.push_back(held - clique.begin());
    }
    return values;
  };
  factoring.decode = [=](const Valuation& values) {
    State state(layout.words());
    for (std::size_t clique = 0; clique < values.size(); ++clique) {
      layout.set(state, cliques[clique][values[clique]], colours[clique]);
    }
    return state;
  };
  return factoring;
}

// The tests in all the rules, if `sources(vertex)` rules lead to each vertex.
template <class Sources>
double count_tests(const Graph& graph, Sources sources) {
  double tests = 0;
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    tests += sources(vertex) * (graph.neighbours(vertex).size() + 8.0);
  }
  return tests;
}

}  // namespace

std::optional<Factoring> factoring_of(const TokensDomain& domain, Runtime& runtime) {
  const Tokens& tokens = domain.tokens();
  const Layout& layout = domain.layout();
  const Graph& graph = *tokens.graph;
  runtime.spend(100 * (graph.vertices() + graph.edges()));
  if (const auto cliques = token_cliques(tokens);
      cliques && cliques->size() <= Factoring::kMostVariables) {
    const std::size_t largest = std::ranges::max(*cliques, {}, &std::vector<Vertex>::size).size();
    const double tests = count_tests(graph, [&](Vertex) { return largest; });
    if (largest <= Rule::kLargestRange && tests <= Factoring::kMostTests) {
      return by_clique(tokens, layout, *cliques);
    }
  }
  const bool slides = tokens.rule == Tokens::Movement::slide;
  const double tests = count_tests(graph, [&](Vertex vertex) {
    return tokens.colours.size() * (slides ? graph.neighbours(vertex).size() : graph.vertices());
  });
  if (graph.vertices() > Factoring::kMostVariables || tests > Factoring::kMostTests ||
      tokens.colours.size() >= Rule::kLargestRange) {
    return std::nullopt;
  }
  const Reservation memory(runtime.memory(), static_cast<std::size_t>(tests) * sizeof(Rule::Test));
  runtime.spend(static_cast<std::uint64_t>(10 * tests));
  return factoring_of(layout, rules_of(domain, Touching::told));
}

}  // namespace geodesic

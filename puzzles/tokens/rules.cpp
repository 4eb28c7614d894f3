#include "puzzles/tokens/rules.h"

namespace geodesic {

std::vector<Rule> rules_of(const Tokens& tokens) {
  const Graph& graph = *tokens.graph;
  std::vector<Rule> rules;
  const auto add = [&](Vertex from, Vertex to) {
    std::vector<Rule::Test> clear;
    for (const Vertex beside : graph.neighbours(to)) {
      if (beside != from) clear.push_back({beside, Word{1} << Tokens::kEmpty});
    }
    for (Colour colour = 1; colour <= tokens.colours.size(); ++colour) {
      rules.push_back({clear, {{from, colour, Tokens::kEmpty}, {to, Tokens::kEmpty, colour}}});
    }
  };
  for (Vertex to = 0; to < graph.vertices(); ++to) {
    if (tokens.rule == Tokens::Rule::slide) {
      for (const Vertex from : graph.neighbours(to)) add(from, to);
      continue;
    }
    for (Vertex from = 0; from < graph.vertices(); ++from) {
      if (from != to) add(from, to);
    }
  }
  return rules;
}

}  // namespace geodesic

#include "puzzles/families/tokens/model/facts.h"

#include <algorithm>

#include "engine/model/rule.h"
#include "puzzles/families/tokens/model/lattice.h"

namespace geodesic {
namespace {

constexpr Word kIsEmpty = Word{1} << Tokens::kEmpty;

// Problem::rules has no memory budget to ask, so the limit is well below that of a Factoring.
constexpr double kMostMentions = Factoring::kMostTests / 4.0;

// For each vertex and each digit of the count: an addition whose carry ends there, and its reverse.
std::vector<Rule> additions_and_removals(const TokensDomain& domain) {
  std::vector<Rule> rules;
  for (Vertex vertex = 0; vertex < domain.vertices(); ++vertex) {
    Rule addition{{}, {{vertex, Tokens::kEmpty, 1}}};
    for (const Vertex beside : domain.blocking_graph().neighbours(vertex)) {
      addition.tests.push_back({beside, kIsEmpty});
    }
    for (std::uint32_t digit = domain.vertices(); digit < domain.layout().variables(); ++digit) {
      addition.changes.push_back({digit, 0, 1});
      rules.insert(rules.end(), {addition, reversed(addition)});
      addition.changes.back() = {digit, 1, 0};
    }
  }
  return rules;
}

// Adds `rule` once for each choice of the first `needed` of `others` that hold a token, so that no
// two of these rules apply together.
void add_touching(Rule rule, std::span<const Vertex> others, std::size_t needed,
                  std::vector<Rule>& rules) {
  if (needed == 0) return rules.push_back(std::move(rule));
  for (; others.size() >= needed; others = others.subspan(1)) {
    rule.tests.push_back({others.front(), ~kIsEmpty});
    add_touching(rule, others.subspan(1), needed - 1, rules);
    rule.tests.back().allowed = kIsEmpty;
  }
}

std::vector<Rule::Test> clear_for(Vertex from, Vertex to, const TokensDomain& domain) {
  const Graph& graph = domain.blocking_graph();
  std::vector<Rule::Test> tests;
  for (const Vertex beside : graph.neighbours(to)) {
    if (beside != from) tests.push_back({beside, kIsEmpty});
  }
  if (domain.reversible()) return tests;

  // True of every state, but it keeps the reversed rule among the states.
  for (const Vertex beside : graph.neighbours(from)) {
    if (beside != to && !graph.joined(beside, to)) tests.push_back({beside, kIsEmpty});
  }
  return tests;
}

double choices(std::size_t from, std::size_t chosen) {
  if (chosen > from) return 0;
  double count = 1;
  for (std::size_t step = 0; step < chosen; ++step) count = count * (from - step) / (step + 1);
  return count;
}

}  // namespace

std::vector<Rule> rules_of(const TokensDomain& domain, Touching touching) {
  const Tokens& tokens = domain.tokens();
  if (tokens.rule == Tokens::Movement::add_remove) return additions_and_removals(domain);
  const std::size_t needed = touching == Touching::told ? tokens.touching : 0;
  std::vector<Rule> rules;
  const auto add = [&](Vertex from, Vertex to, const EdgeKind& kind) {
    std::vector<Vertex> others;
    if (needed > 0)
      std::ranges::remove_copy(tokens.graph->neighbours(to), std::back_inserter(others), from);
    const std::vector<Rule::Test> tests = clear_for(from, to, domain);
    for (Colour colour = 1; colour <= tokens.colours.size(); ++colour) {
      if (!kind.admits(colour)) continue;
      add_touching({tests, {{from, colour, Tokens::kEmpty}, {to, Tokens::kEmpty, colour}}}, others,
                   needed, rules);
    }
  };
  for (Vertex to = 0; to < domain.vertices(); ++to) {
    if (domain.follows_tracks()) {
      for (const Vertex from : tokens.graph->neighbours(to)) {
        if (const EdgeKind& kind = tokens.kind_of(from, to); kind.leads_from(from))
          add(from, to, kind);
      }
      continue;
    }
    if (tokens.graph->neighbours(to).size() < needed) continue;
    for (Vertex from = 0; from < domain.vertices(); ++from) {
      if (from != to) add(from, to, EdgeKind());
    }
  }
  return rules;
}

RuleCount count_rules(const TokensDomain& domain, Touching touching) {
  const Tokens& tokens = domain.tokens();
  const std::size_t needed = touching == Touching::told ? tokens.touching : 0;
  const double digits = domain.layout().variables() - domain.vertices();
  RuleCount count;
  for (Vertex to = 0; to < domain.vertices(); ++to) {
    const std::size_t degree = tokens.graph->neighbours(to).size();
    const double sources = tokens.rule == Tokens::Movement::add_remove ? 2 * digits
                           : domain.follows_tracks()                   ? degree
                                                                       : domain.vertices() - 1;
    const double rules = sources * tokens.colours.size() * choices(degree, needed);
    const double tests = needed > 0 ? degree : domain.blocking_graph().neighbours(to).size();
    count.rules += rules;
    count.mentions += rules * (2 + digits + (needed > 0 || domain.reversible() ? 1 : 2) * tests);
  }
  return count;
}

bool has_rules(const TokensDomain& domain) {
  const Tokens& tokens = domain.tokens();
  if (tokens.lattice && (tokens.rule == Tokens::Movement::slide ||
                         tokens.lattice->extent() == Lattice::Extent::window)) {
    return false;
  }
  return tokens.colours.size() < Rule::kLargestRange &&
         count_rules(domain, Touching::told).mentions <= kMostMentions;
}

}  // namespace geodesic

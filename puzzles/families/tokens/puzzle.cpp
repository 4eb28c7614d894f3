#include "puzzles/families/tokens/puzzle.h"

#include <nlohmann/json.hpp>

#include "puzzles/families/tokens/anytime/optimizer.h"
#include "puzzles/families/tokens/config/config.h"
#include "puzzles/families/tokens/dense/block_sweep.h"
#include "puzzles/families/tokens/heuristics/heuristics.h"
#include "puzzles/families/tokens/model/facts.h"
#include "puzzles/families/tokens/model/lattice.h"
#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/families/tokens/proof/proofs.h"
#include "puzzles/families/tokens/reduce/reduce.h"

namespace geodesic {
namespace {

Tokens with_ends(const TokensDomain& domain, StateView start, StateView goal) {
  Tokens tokens = domain.tokens();
  tokens.start = domain.unpack(start);
  tokens.goal = domain.unpack(goal);
  return tokens;
}

// The parts keep the names of their vertices and colours.
std::vector<Reduction::Part> placed_in(const Tokens& whole, std::vector<Tokens> parts) {
  Names colours;
  for (const std::string& colour : whole.colours) colours.add(colour);
  std::vector<Reduction::Part> placed;
  for (Tokens& tokens : parts) {
    Reduction::Part& part = placed.emplace_back();
    part.values = {Tokens::kEmpty};
    for (const std::string& colour : tokens.colours)
      part.values.push_back(colours.find(colour).value() + 1);
    for (Vertex vertex = 0; vertex < tokens.graph->vertices(); ++vertex) {
      part.variables.push_back(whole.graph->names().find(tokens.graph->names()[vertex]).value());
      part.least_moves +=
          tokens.start[vertex] != Tokens::kEmpty && tokens.start[vertex] != tokens.goal[vertex];
    }
    part.problem = [tokens = std::move(tokens)] {
      return problem_of(std::make_shared<TokensDomain>(tokens));
    };
  }
  return placed;
}

void add_plain_facts(const std::shared_ptr<const TokensDomain>& domain, Problem& problem) {
  problem.rules = [domain] { return rules_of(*domain, Touching::told); };
  problem.factoring = [domain](Runtime& runtime) { return factoring_of(*domain, runtime); };
  if (may_fit_blocks(*domain)) {
    problem.known.bitmap = [domain](StateView start, StateView, Runtime& runtime) {
      return offer_blocks(domain, start, runtime);
    };
  }
  problem.seek_proof = [domain](Runtime& runtime) { return seek_proof(domain->tokens(), runtime); };
  problem.known.reduce = [domain](StateView start, StateView goal,
                                  Runtime& runtime) -> std::optional<Reduction> {
    ReducedTokens reduced = reduce(with_ends(*domain, start, goal), runtime);
    if (!reduced.changes_anything()) return std::nullopt;
    return Reduction{reduced.proof, reduced.summary(),
                     placed_in(domain->tokens(), std::move(reduced.parts))};
  };
  if (domain->tokens().rule != Tokens::Movement::slide) return;
  problem.known.independent_parts = [domain](StateView start, StateView goal,
                                             Runtime& runtime) -> std::optional<Reduction> {
    const Groups groups = components(*domain->tokens().graph);
    if (groups.count == 1) return std::nullopt;
    std::vector<Tokens> parts = split(with_ends(*domain, start, goal), groups, runtime);
    std::erase_if(parts, [](const Tokens& part) { return part.start == part.goal; });
    return Reduction{std::nullopt, "", placed_in(domain->tokens(), std::move(parts))};
  };
}

void add_lattice_facts(const std::shared_ptr<const TokensDomain>& domain, Problem& problem) {
  const Tokens& tokens = domain->tokens();
  problem.why_unsolvable = [domain, ends = problem](Runtime&) {
    return disprove_by_last_moves(*domain, ends);
  };
  problem.is_open_ended = tokens.lattice->extent() == Lattice::Extent::window;
  if (problem.is_open_ended) {
    problem.why_no_rules = "needs a board with bounds; give the lattice a 'size', or use astar";
  }
  if (tokens.rule == Tokens::Movement::slide) {
    problem.why_no_rules = "cannot follow coins that slide, on a board of any size; use astar";
  }
}

class TokensPuzzle final : public Puzzle {
 public:
  explicit TokensPuzzle(Tokens tokens)
      : domain_(std::make_shared<const TokensDomain>(std::move(tokens))),
        tokens_(domain_->tokens()) {}

  Problem problem() const override { return problem_of(domain_); }
  std::unique_ptr<Referee> referee() const override { return make_referee(tokens_); }
  PieceKind piece_kind() const override { return {tokens_.coloured() ? "colour" : "", false}; }

  Move move_between(StateView before, StateView after) const override {
    const Layout& layout = domain_->layout();
    absl::InlinedVector<Rule::Change, 2> changes;
    for (const std::uint32_t variable : domain_->fields().differences(before, after)) {
      changes.push_back({variable, layout.get(before, variable), layout.get(after, variable)});
    }
    return move_of(changes);
  }

  bool has_move_of() const override { return true; }
  Move move_of(Changes changes) const override {
    Move move;
    for (const auto& [vertex, left, came] : changes) {
      if (vertex >= domain_->vertices()) continue;
      (left == Tokens::kEmpty ? move.to : move.from) = tokens_.graph->names()[vertex];
      if (left != Tokens::kEmpty) move.piece = tokens_.colours[left - 1];
    }
    return move;
  }

  nlohmann::json describe(StateView state) const override {
    return describe_position(domain_->unpack(state), *tokens_.graph, tokens_.colours);
  }

  Scene scene(const Runtime& runtime) const override { return scene_of(domain_, runtime); }

 private:
  std::shared_ptr<const TokensDomain> domain_;
  const Tokens& tokens_;
};

}  // namespace

Problem problem_of(const std::shared_ptr<const TokensDomain>& domain) {
  const Tokens& tokens = domain->tokens();
  Problem problem{.domain = domain, .start = domain->pack(tokens.start)};
  add_goals(domain, problem);
  problem.known.domain = domain.get();
  if (suits_optimizer(tokens)) {
    problem.known.optimizer = [domain](StateView start, StateView goal, Runtime& runtime) {
      return optimizer_of(with_ends(*domain, start, goal), runtime);
    };
    problem.why_unsolvable = [domain](Runtime&) { return disprove_by_parity(domain->tokens()); };
  }
  if (tokens.lattice) add_lattice_facts(domain, problem);
  problem.heuristics = offer_heuristics(domain);
  if (tokens.is_plain()) {
    add_plain_facts(domain, problem);
  } else if (has_rules(*domain)) {
    problem.rules = [domain] { return rules_of(*domain, Touching::told); };
  }
  // An automorphism need not take the translates of a goal to one another.
  if (!tokens.anywhere) problem.symmetries = graph_symmetries(domain);
  return problem;
}

std::unique_ptr<Puzzle> make_puzzle(Tokens tokens) {
  return std::make_unique<TokensPuzzle>(std::move(tokens));
}

}  // namespace geodesic

#include "puzzles/tokens/puzzle.h"

#include <functional>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/problem/choose_heuristic.h"
#include "puzzles/tokens/domain.h"
#include "puzzles/tokens/factoring.h"
#include "puzzles/tokens/heuristics.h"
#include "puzzles/tokens/placements.h"
#include "puzzles/tokens/proof/seek.h"
#include "puzzles/tokens/reduce/in_parts.h"
#include "puzzles/tokens/reduce/reduce.h"
#include "puzzles/tokens/referee.h"
#include "puzzles/tokens/rules.h"
#include "puzzles/tokens/scene.h"
#include "puzzles/tokens/symmetry.h"
#include "puzzles/tokens/write.h"

namespace geodesic {
namespace {

// These report the layers of the real puzzle, so it is not reduced for them.
bool counts_layers(Method method) {
  return method == Method::bfs || method == Method::bidirectional || method == Method::dense;
}

class TokensPuzzle final : public Puzzle {
 public:
  explicit TokensPuzzle(Tokens tokens)
      : shared_(std::make_shared<const Tokens>(std::move(tokens))),
        tokens_(*shared_),
        domain_(std::make_shared<TokensDomain>(tokens_)),
        fields_(layout()) {}

  Problem problem() const override {
    const State goal = layout().pack(tokens_.goal);
    return {
        .domain = domain_,
        .start = layout().pack(tokens_.start),
        .goal = goal,
        .heuristics = offer_heuristics(shared_, domain_),
        .symmetries = graph_symmetries(tokens_, domain_),
        .rules = [tokens = shared_] { return rules_of(*tokens); },
        .factoring =
            [tokens = shared_, domain = domain_](Runtime& runtime) {
              return factoring_of(*tokens, domain->layout(), runtime);
            },
        .seek_proof = [tokens = shared_](Runtime& runtime) { return seek_proof(*tokens, runtime); },
        .list_states = placements_of(shared_, domain_)};
  }

  std::unique_ptr<Referee> referee() const override { return make_referee(tokens_); }

  PieceKind piece_kind() const override { return {tokens_.coloured() ? "colour" : "", false}; }

  Move move_between(StateView before, StateView after) const override {
    const std::vector<std::size_t> changed = fields_.differences(before, after);
    Vertex from = changed.at(0);
    Vertex to = changed.at(1);
    if (layout().get(before, from) == Tokens::kEmpty) std::swap(from, to);
    return {name_of(from), name_of(to), tokens_.colours[layout().get(before, from) - 1]};
  }

  nlohmann::json describe(StateView state) const override {
    return describe_position(layout().unpack(state), *tokens_.graph, tokens_.colours);
  }

  Scene scene(const Runtime& runtime) const override { return scene_of(tokens_, runtime); }

 private:
  Solution find_solution(const Request& request, Runtime& runtime) const override {
    if (counts_layers(request.method) || tokens_.start == tokens_.goal) {
      return Puzzle::find_solution(request, runtime);
    }
    if (request.heuristic != "auto") choose_heuristic(problem(), request);  // refuses a wrong name
    Solution solution;
    try {
      const Reduction reduction = reduce(tokens_, runtime);
      if (!reduction.changes_anything()) return Puzzle::find_solution(request, runtime);
      if (reduction.proof) {
        runtime.notice("method proof: no search is needed");
        solution.outcome.method = "proof";
        solution.outcome.set_unsolvable(*reduction.proof);
        return solution;
      }
      runtime.notice(reduction.summary());
      solution = solve_in_parts(reduction.parts, solve_part, request, runtime);
      if (solution.moves) solution.outcome.path = path_of(solution.moves, tokens_, layout());
    } catch (const LimitReached& reached) {
      solution.outcome.method = geodesic::name_of(request.method);
      solution.outcome.limit = reached.limit();
    }
    return solution;
  }

  static Solution solve_part(const Tokens& part, const Request& request, Runtime& runtime) {
    const auto puzzle = std::make_shared<const TokensPuzzle>(part);
    Solution solution = puzzle->Puzzle::find_solution(request, runtime);
    if (solution.moves) {
      solution.moves = [puzzle, moves = std::move(solution.moves)](const auto& visit) {
        moves(visit);
      };
    }
    return solution;
  }

  const Layout& layout() const { return domain_->layout(); }
  const std::string& name_of(Vertex vertex) const { return tokens_.graph->names()[vertex]; }

  std::shared_ptr<const Tokens> shared_;  // with the problems that it makes
  const Tokens& tokens_;
  std::shared_ptr<const TokensDomain> domain_;
  Fields fields_;
};

}  // namespace

std::unique_ptr<Puzzle> make_puzzle(Tokens tokens) {
  return std::make_unique<TokensPuzzle>(std::move(tokens));
}

}  // namespace geodesic

#include "puzzles/tokens/variants/puzzle.h"

#include <nlohmann/json.hpp>

#include "engine/core/input_error.h"
#include "puzzles/tokens/variants/goals.h"
#include "puzzles/tokens/variants/heuristics.h"
#include "puzzles/tokens/variants/last_moves.h"
#include "puzzles/tokens/variants/lattice.h"
#include "puzzles/tokens/variants/referee.h"
#include "puzzles/tokens/variants/rules.h"
#include "puzzles/tokens/variants/scene.h"
#include "puzzles/tokens/variants/symmetry.h"
#include "puzzles/tokens/write.h"

namespace geodesic {
namespace {

constexpr double kLargeSpace = 1e6;

class VariantPuzzle final : public Puzzle {
 public:
  explicit VariantPuzzle(Variant variant)
      : domain_(std::make_shared<const VariantDomain>(std::move(variant))),
        variant_(domain_->variant()) {}

  Problem problem() const override { return problem_of(domain_); }
  std::unique_ptr<Referee> referee() const override { return make_referee(variant_); }
  PieceKind piece_kind() const override { return {variant_.coloured() ? "colour" : "", false}; }

  Move move_between(StateView before, StateView after) const override {
    Move move;
    for (const std::size_t vertex : domain_->fields().differences(before, after)) {
      if (vertex >= domain_->vertices()) break;
      const Colour left = domain_->layout().get(before, vertex);
      (left == Tokens::kEmpty ? move.to : move.from) = variant_.graph->names()[vertex];
      if (left != Tokens::kEmpty) move.piece = variant_.colours[left - 1];
    }
    return move;
  }

  nlohmann::json describe(StateView state) const override {
    return describe_position(domain_->unpack(state), *variant_.graph, variant_.colours);
  }

  Scene scene(const Runtime& runtime) const override { return scene_of(domain_, runtime); }

 private:
  Solution find_solution(const Request& request, Runtime& runtime) const override {
    const bool is_window =
        variant_.lattice && variant_.lattice->extent() == Lattice::Extent::window;
    const Method method = request.method;
    const bool needs_rules =
        method == Method::dense || method == Method::symbolic || method == Method::stubborn;
    if (needs_rules && variant_.lattice && variant_.rule == Variant::Rule::slide) {
      throw InputError(std::string(name_of(method)) +
                       " cannot follow coins that slide, on a board of any size; use astar");
    }
    if (is_window && (needs_rules || method == Method::bidirectional)) {
      throw InputError(std::string(name_of(method)) +
                       " needs a board with bounds; give the lattice a 'size', or use astar");
    }
    // Without rules for its moves and its goal there is no portfolio, and the engine would search
    // blindly.
    const bool needs_guide = is_window || (domain_->state_bound() > kLargeSpace &&
                                           (variant_.goal.anywhere || !has_rules(*domain_)));
    Request chosen = request;
    if (method == Method::automatic && needs_guide) chosen.method = Method::astar;
    return Puzzle::find_solution(chosen, runtime);
  }

  std::shared_ptr<const VariantDomain> domain_;
  const Variant& variant_;
};

}  // namespace

Problem problem_of(const std::shared_ptr<const VariantDomain>& domain) {
  const Variant& variant = domain->variant();
  Problem problem{.domain = domain, .start = domain->pack(variant.start)};
  add_goals(domain, problem);
  if (variant.lattice) {
    problem.why_unsolvable = [domain, ends = problem](Runtime&) {
      return disprove_by_last_moves(*domain, ends);
    };
  }
  problem.heuristics = offer_heuristics(domain);
  if (has_rules(*domain)) problem.rules = [domain] { return rules_of(*domain, Touching::told); };

  // An automorphism need not take the translates of a goal to one another.
  if (!variant.goal.anywhere) problem.symmetries = variant_symmetries(domain);
  return problem;
}

std::unique_ptr<Puzzle> make_puzzle(Variant variant) {
  return std::make_unique<VariantPuzzle>(std::move(variant));
}

}  // namespace geodesic

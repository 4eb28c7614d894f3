#include "puzzles/generate/hardest_board.h"

#include <absl/strings/str_cat.h>

#include "engine/model/errors.h"
#include "puzzles/generate/boards/anneal.h"
#include "puzzles/generate/boards/small_board.h"
#include "puzzles/generate/spec/spec.h"
#include "puzzles/generate/stack/stack_search.h"

namespace geodesic {
namespace {

// Annealing a whole board profits from loose sliding tokens and from colours, as a stack cannot,
// but slows down as boards grow. These sizes were found by trial.
struct Crossover {
  Vertex annealing_wins;  // up to here
  Vertex annealing_may_win;
};

Crossover crossover(const Spec& spec) {
  if (spec.rule == Tokens::Movement::slide) return {26, spec.colours > 1 ? 44U : 36U};
  return spec.colours > 1 ? Crossover{24, 36} : Crossover{18, 18};
}

// Where either may win, stacking has these first, and annealing the rest.
constexpr std::uint64_t kTrialSteps = 500'000;

// A pin is joined to most of what is below it.
bool forbids_pins(const Spec& spec) {
  return spec.planar || spec.max_degree.value_or(spec.vertices) < spec.vertices - 1;
}

std::optional<Generated> anneal_instead(const Spec& spec, Runtime& runtime,
                                        const std::string& kind) {
  if (spec.vertices <= boards::kMostVertices) return anneal_board(spec, runtime);
  throw InputError(absl::StrCat(kind, " can have at most ", boards::kMostVertices,
                                " vertices, not ", spec.vertices,
                                ": larger ones are stacks of gadgets"));
}

std::optional<Generated> stack_or_anneal(const Spec& spec, Runtime& runtime) {
  const bool contested = spec.vertices <= crossover(spec).annealing_may_win &&
                         spec.steps.value_or(UINT64_MAX) > kTrialSteps;
  Spec part = spec;
  if (contested) part.steps = kTrialSteps;
  StackSearch search(part, runtime);
  if (!search.possible()) {
    return anneal_instead(spec, runtime,
                          "a hard board with tokens on under a fifth of its vertices, or on over "
                          "half if it is connected,");
  }
  const std::optional<StackSearch::Found> found = search.run();

  if (contested && !(found && spec.moves) && !runtime.stop_reason()) {
    part.steps = spec.steps ? std::optional(*spec.steps - kTrialSteps) : std::nullopt;
    std::optional<Generated> whole = anneal_board(part, runtime);
    if (whole && (!found || whole->moves > moves_of(found->stack))) {
      whole->steps += kTrialSteps;
      return whole;
    }
  }
  if (!found) return std::nullopt;
  runtime.notice("stacked " + describe(found->stack));
  return Generated{build_board(found->stack, spec, runtime.memory()), moves_of(found->stack),
                   found->steps};
}

}  // namespace

std::optional<Generated> hardest_board(const Spec& spec, Runtime& runtime) {
  if (spec.vertices > kMostStackedVertices) {
    throw InputError(absl::StrCat("a hard board can have at most ", kMostStackedVertices,
                                  " vertices, not ", spec.vertices));
  }
  check_possible(spec);
  if (spec.vertices <= crossover(spec).annealing_wins) return anneal_board(spec, runtime);
  if (spec.unique) return anneal_instead(spec, runtime, "a board with a unique solution");
  if (forbids_pins(spec)) {
    return anneal_instead(spec, runtime, "a hard board that is planar or of bounded degree");
  }

  try {
    return with_one_length(spec,
                           [&](const Spec& exact) { return stack_or_anneal(exact, runtime); });
  } catch (const LimitReached& reached) {
    if (reached.limit() == Limit::memory) throw;
    return std::nullopt;
  }
}

}  // namespace geodesic

#include "puzzles/generate/hardest_board.h"

#include <absl/strings/str_cat.h>

#include "engine/core/input_error.h"
#include "puzzles/generate/boards/anneal.h"
#include "puzzles/generate/boards/possible.h"
#include "puzzles/generate/stack/stack_search.h"

namespace geodesic {
namespace {

// Up to this size, annealing the whole board found harder ones than stacking. It profits from
// loose sliding tokens and from colours, as a stack cannot.
Vertex most_annealed_vertices(const Brief& brief) {
  if (brief.rule == Tokens::Rule::slide) return brief.colours > 1 ? 36 : 30;
  return brief.colours > 1 ? 24 : 18;
}

// A pin is joined to most of what is below it.
bool forbids_pins(const Brief& brief) {
  return brief.planar || brief.max_degree.value_or(brief.vertices) < brief.vertices - 1;
}

std::optional<Generated> anneal_instead(const Brief& brief, Runtime& runtime,
                                        const std::string& kind) {
  if (brief.vertices <= kMostBoardVertices) return anneal_board(brief, runtime);
  throw InputError(absl::StrCat(kind, " can have at most ", kMostBoardVertices, " vertices, not ",
                                brief.vertices, ": larger ones are stacks of gadgets"));
}

}  // namespace

std::optional<Generated> hardest_board(const Brief& brief, Runtime& runtime) {
  if (brief.vertices > kMostStackedVertices) {
    throw InputError(absl::StrCat("a hard board can have at most ", kMostStackedVertices,
                                  " vertices, not ", brief.vertices));
  }
  check_possible(brief);
  if (brief.vertices <= most_annealed_vertices(brief)) return anneal_board(brief, runtime);
  if (forbids_pins(brief)) {
    return anneal_instead(brief, runtime, "a hard board that is planar or of bounded degree");
  }

  try {
    StackSearch search(brief, runtime);
    if (!search.possible()) {
      return anneal_instead(brief, runtime,
                            "a hard board with tokens on under a fifth of its vertices, or on over "
                            "half if it is connected,");
    }
    const std::optional<StackSearch::Found> found = search.run();
    if (!found) return std::nullopt;
    runtime.notice("stacked " + describe(found->stack));
    return Generated{build(found->stack, brief, runtime.memory()), moves_of(found->stack),
                     found->steps};
  } catch (const LimitReached& reached) {
    if (reached.limit() == Limit::memory) throw;
    return std::nullopt;
  }
}

}  // namespace geodesic

#include "puzzles/generate/hardest_board.h"

#include <absl/strings/str_cat.h>

#include "engine/core/input_error.h"
#include "puzzles/generate/stack/stack_search.h"

namespace geodesic {
namespace {

// A pin is joined to most of what is below it.
bool forbids_pins(const Brief& brief) {
  return brief.planar || brief.max_degree.value_or(brief.vertices) < brief.vertices - 1;
}

std::optional<Generated> anneal_instead(const Brief& brief, Runtime&, const std::string& kind) {
  throw InputError(absl::StrCat(kind, " can have at most ", 64, " vertices, not ", brief.vertices,
                                ": larger ones are stacks of gadgets"));
}

}  // namespace

std::optional<Generated> hardest_board(const Brief& brief, Runtime& runtime) {
  if (brief.vertices > kMostStackedVertices) {
    throw InputError(absl::StrCat("a hard board can have at most ", kMostStackedVertices,
                                  " vertices, not ", brief.vertices));
  }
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

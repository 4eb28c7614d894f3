#include "puzzles/generate/boards/anneal.h"

#include <absl/strings/str_cat.h>

#include <limits>
#include <utility>

#include "engine/core/input_error.h"
#include "puzzles/generate/boards/population.h"
#include "puzzles/generate/boards/shelves.h"
#include "puzzles/generate/possible.h"

namespace geodesic {
namespace {

using boards::kMostVertices;
using boards::Shelves;
using boards::SmallPuzzle;

// Once some board has the moves of the brief, the search for a tidy one, or for the rest of a pack,
// goes on for so many times as long, and so many steps besides.
constexpr std::uint64_t kPatienceFactor = 4;
constexpr std::uint64_t kPatienceSteps = 4'000'000;

// Returns the steps of the finished rounds.
std::uint64_t search(const Brief& brief, std::size_t count, Shelves& shelves, Runtime& runtime) {
  boards::Population population(brief, runtime);
  const std::uint64_t most_steps = brief.steps.value_or(std::numeric_limits<std::uint64_t>::max());
  std::uint64_t steps = 0;
  std::optional<std::uint64_t> met_at;
  try {
    while (steps < most_steps) {
      steps += population.run_round(most_steps - steps, shelves);
      runtime.progress(shelves.hardest(), steps);
      if (!shelves.met_moves()) continue;
      if (!met_at) met_at = steps;
      if (shelves.pick().size() == count) break;
      if (steps > *met_at * kPatienceFactor + kPatienceSteps) break;
    }
  } catch (const LimitReached&) {
    // The shelves hold the finished rounds.
  }
  return steps;
}

std::vector<SmallPuzzle> fall_back(Shelves& shelves, Runtime& runtime) {
  const std::optional<Shelves::Spare> spare = shelves.spare();
  if (!spare) return {};
  if (spare->puzzle.idle != 0) {
    runtime.notice(absl::StrCat("found no board that needs all its vertices: this one has ",
                                boards::size_of(spare->puzzle.idle), " idle"));
  }
  if (!spare->edges_needed) {
    runtime.notice("some edges may be idle: without them the board has too many states to tell");
  }
  return {spare->puzzle};
}

}  // namespace

std::vector<Generated> anneal_pack(const Brief& brief, std::size_t count, Runtime& runtime) {
  if (brief.vertices < 2 || brief.vertices > kMostVertices) {
    throw InputError(absl::StrCat("the search for boards takes 2 to ", kMostVertices,
                                  " vertices, not ", brief.vertices));
  }
  check_possible(brief);
  if (count == 0) return {};
  Shelves shelves(brief, count, runtime.memory());
  const std::uint64_t steps = search(brief, count, shelves, runtime);
  std::vector<SmallPuzzle> puzzles = shelves.pick();
  if (puzzles.empty()) puzzles = fall_back(shelves, runtime);

  std::vector<Generated> pack;
  pack.reserve(puzzles.size());
  for (const SmallPuzzle& puzzle : puzzles) pack.push_back(to_generated(puzzle, brief, 1, steps));
  return pack;
}

std::optional<Generated> anneal_board(const Brief& brief, Runtime& runtime) {
  std::vector<Generated> pack = anneal_pack(brief, 1, runtime);
  if (pack.empty()) return std::nullopt;
  return std::move(pack.front());
}

}  // namespace geodesic

#include "puzzles/generate/boards/anneal.h"

#include <absl/strings/str_cat.h>

#include <limits>
#include <utility>

#include "engine/model/errors.h"
#include "puzzles/generate/boards/archive.h"
#include "puzzles/generate/boards/population.h"
#include "puzzles/generate/spec/spec.h"

namespace geodesic {
namespace {

using boards::Archive;
using boards::kMostVertices;
using boards::SmallPuzzle;

// Once some board has the moves of the spec, the search for a tidy one, or for the rest of a pack,
// goes on for so many times as long, and so many steps besides.
constexpr std::uint64_t kStallFactor = 4;
constexpr std::uint64_t kStallSteps = 4'000'000;

constexpr std::uint64_t kRoundsPerPick = 16;

// It has the most moves that were asked for, and no length has over twice its share of a range.
bool is_whole(const std::vector<SmallPuzzle>& pack, const Spec& spec, std::size_t count) {
  if (pack.size() < count || pack.back().moves != *spec.moves) return false;
  const std::size_t fewest =
      spec.fewest_moves ? saturated<std::size_t>(*spec.fewest_moves) : pack.front().moves;
  const std::size_t lengths = pack.back().moves - fewest + 1;
  const std::size_t share = (2 * count + lengths - 1) / lengths;
  for (std::size_t at = share; at < count; ++at) {
    if (pack[at].moves == pack[at - share].moves) return false;
  }
  return true;
}

// Returns the steps of the finished rounds.
std::uint64_t search(const Spec& spec, std::size_t count, Archive& archive, Runtime& runtime) {
  boards::Population population(spec, runtime);
  const std::uint64_t most_steps = spec.steps.value_or(std::numeric_limits<std::uint64_t>::max());
  std::uint64_t steps = 0, rounds = 0;
  std::optional<std::uint64_t> met_at;
  try {
    while (steps < most_steps) {
      steps += population.run_round(most_steps - steps, archive);
      runtime.progress(archive.hardest(), steps);
      // Picking throws out copies, which makes room for more of the lengths that are scarce.
      if (count > 1 && !archive.met_moves() && ++rounds % kRoundsPerPick == 0) archive.pick();
      if (!archive.met_moves()) continue;
      if (!met_at) met_at = steps;
      if (is_whole(archive.pick(), spec, count)) break;
      if (steps > *met_at * kStallFactor + kStallSteps) break;
    }
  } catch (const LimitReached&) {
    // The archive holds the finished rounds.
  }
  return steps;
}

std::vector<SmallPuzzle> fall_back(Archive& archive, Runtime& runtime) {
  const std::optional<Archive::Spare> spare = archive.spare();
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

std::vector<Generated> anneal_pack(const Spec& spec, std::size_t count, Runtime& runtime) {
  if (spec.vertices < 2 || spec.vertices > kMostVertices) {
    throw InputError(absl::StrCat("the search for boards takes 2 to ", kMostVertices,
                                  " vertices, not ", spec.vertices));
  }
  check_possible(spec);
  if (count == 0) return {};
  Archive archive(spec, count, runtime.memory());
  const std::uint64_t steps = search(spec, count, archive, runtime);
  std::vector<SmallPuzzle> puzzles = archive.pick();
  if (puzzles.empty()) puzzles = fall_back(archive, runtime);

  std::vector<Generated> pack;
  pack.reserve(puzzles.size());
  for (const SmallPuzzle& puzzle : puzzles) pack.push_back(to_generated(puzzle, spec, 1, steps));
  return pack;
}

std::optional<Generated> anneal_board(const Spec& spec, Runtime& runtime) {
  std::vector<Generated> pack = anneal_pack(spec, 1, runtime);
  if (pack.empty()) return std::nullopt;
  return std::move(pack.front());
}

}  // namespace geodesic

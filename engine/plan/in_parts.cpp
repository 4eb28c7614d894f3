#include "engine/plan/in_parts.h"

#include <algorithm>
#include <memory>
#include <ranges>
#include <utility>

#include "engine/anytime/anytime.h"
#include "engine/cluster/cluster.h"
#include "engine/model/changes.h"
#include "engine/plan/planner.h"
#include "engine/plan/portfolio.h"
#include "engine/work/work_folder.h"

namespace geodesic {
namespace {

// With no more variables than this, a search ends before a symmetry or a folder could be set up.
constexpr std::size_t kTinyPart = 12;

struct Piece {
  Reduction::Part part;
  std::unique_ptr<Problem> problem = nullptr;
  Outcome outcome = {};

  bool is_tiny() const { return part.variables.size() <= kTinyPart; }
  bool is_solved() const { return outcome.status == Status::solved; }
  const Problem& made() {
    if (!problem) problem = std::make_unique<Problem>(part.problem());
    problem->known.reduce = nullptr;
    return *problem;
  }
};

// The outcomes of the parts, with all that their paths need.
struct Pieces {
  std::unique_ptr<Runtime> quiet;
  std::vector<Piece> all;

  void walk(const std::function<void(Changes)>& visit) const {
    std::vector<Rule::Change> in_whole;
    for (const Piece& piece : all) {
      changes_of(piece.outcome, piece.problem->domain->layout())([&](Changes move) {
        in_whole.clear();
        for (const auto& [variable, from, to] : move) {
          in_whole.push_back(
              {piece.part.variables[variable], piece.part.values[from], piece.part.values[to]});
        }
        visit(in_whole);
      });
    }
  }
};

// A part that is never proven would leave the later ones without moves or bounds at a limit.
void give_each_a_turn(std::vector<Piece>& pieces, const Request& request, Runtime& runtime) {
  if (request.method != Method::automatic && request.method != Method::anytime) return;
  if (request.cluster != nullptr && request.cluster->rank() != 0) return;
  using Effort = std::optional<std::uint64_t>;
  for (const Effort effort_per_move : {Effort(), Effort(100'000), Effort(600'000)}) {
    const auto is_open = [](Piece& piece) {
      return !piece.is_tiny() && !is_final(piece.outcome) && piece.made().facts().optimizer;
    };
    if (std::ranges::count_if(pieces, is_open) < 2) return;
    for (Piece& piece : pieces | std::views::filter(is_open)) {
      Outcome found = search_briefly(piece.made(), effort_per_move, runtime);
      if (found.limit != Limit::depth && found.status != Status::unsolvable) found.limit.reset();
      piece.outcome = is_final(found) ? found : best_of({found, piece.outcome}, runtime);
      if (runtime.whole().stop_reason()) return;
    }
  }
}

}  // namespace

Outcome solve_in_parts(const Problem& whole, std::vector<Reduction::Part> parts, Solver solve,
                       const Request& request, Runtime& runtime) {
  // Only the last and largest part gives notices.
  const auto pieces = std::make_shared<Pieces>();
  pieces->quiet =
      std::make_unique<Runtime>(runtime, runtime.threads(), runtime.memory().available(), nullptr);
  for (Reduction::Part& part : parts) pieces->all.push_back({std::move(part)});
  runtime.add_to_bounds(0, std::nullopt);
  give_each_a_turn(pieces->all, request, *pieces->quiet);

  Outcome total;
  total.method = name_of(request.method);
  std::size_t unsolved = 0;
  const auto add = [&](const Piece& piece, int sign) {
    total.lower_bound +=
        sign * std::max<Integer>(piece.outcome.lower_bound, piece.part.least_moves);
    total.length += sign * piece.outcome.length;
    unsolved += piece.is_solved() ? 0 : sign;
  };
  const auto is_too_deep = [&](const Integer& moves) {
    return runtime.max_depth() && moves > *runtime.max_depth();
  };
  for (const Piece& piece : pieces->all) add(piece, 1);
  for (Piece& piece : pieces->all) {
    const bool is_last = &piece == &pieces->all.back();
    const Reservation held(
        runtime.memory(),
        is_last ? std::min(pieces->quiet->memory().used(), runtime.memory().available()) : 0);
    Request own = request;
    own.symmetry = request.symmetry && (is_last || !piece.is_tiny());
    std::unique_ptr<WorkFolder> folder;
    if (request.work_folder != nullptr && (!piece.is_tiny() || request.method == Method::disk)) {
      folder =
          request.work_folder->subfolder("part-" + std::to_string(&piece - pieces->all.data() + 1));
    }
    own.work_folder = folder.get();
    add(piece, -1);
    runtime.add_to_bounds(
        static_cast<std::uint64_t>(total.lower_bound),
        unsolved == 0 ? std::optional(static_cast<std::uint64_t>(total.length)) : std::nullopt);
    if (folder == nullptr && piece.is_tiny()) own.cluster = nullptr;
    const bool is_settled = is_final(piece.outcome) && request.cluster == nullptr;
    Outcome outcome = is_settled ? std::exchange(piece.outcome, {})
                                 : solve(piece.made(), own, is_last ? runtime : *pieces->quiet);
    total.method = outcome.method;
    total.cost += outcome.cost;
    if (outcome.status == Status::unsolvable) {
      outcome.cost = total.cost;
      outcome.layers.clear();
      outcome.lower_bound = total.lower_bound;
      return outcome;
    }
    if (outcome.limit) total.limit = outcome.limit;
    // After one part has run out of memory, another may still prove that there is no solution.
    const bool goes_on = !outcome.limit || (request.cluster == nullptr &&
                                            (outcome.limit == Limit::memory || outcome.optimal));
    piece.outcome = best_of({std::move(outcome), std::move(piece.outcome)}, runtime);
    add(piece, 1);
    if (!goes_on) break;
    const bool stops = is_too_deep(total.lower_bound);
    if (request.cluster != nullptr && runtime.max_depth() ? request.cluster->any(stops) : stops) {
      total.limit = Limit::depth;
      break;
    }
  }
  runtime.add_to_bounds(0, 0);
  if (is_too_deep(total.lower_bound)) total.limit = Limit::depth;
  if (unsolved != 0 || is_too_deep(total.length)) {
    total.length = 0;
    return total;
  }
  total.status = Status::solved;
  total.optimal = total.length == total.lower_bound;
  set_changes(total, whole.domain->layout(), whole.start,
              [pieces](const auto& visit) { pieces->walk(visit); });
  return total;
}

}  // namespace geodesic

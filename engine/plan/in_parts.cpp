#include "engine/plan/in_parts.h"

#include <algorithm>
#include <memory>
#include <ranges>
#include <utility>

#include "engine/plan/planner.h"
#include "engine/work/work_folder.h"

namespace geodesic {
namespace {

// With no more variables than this, a search ends before a symmetry or a folder could be set up.
constexpr std::size_t kTinyPart = 12;

// The paths of the parts, with all that they need.
struct PartPaths {
  struct Piece {
    Reduction::Part part;
    std::unique_ptr<const Problem> problem;
    Path path;
  };

  std::unique_ptr<Runtime> quiet;
  std::vector<Piece> pieces;

  void walk(const Layout& whole, State state, const std::function<void(StateView)>& visit) const {
    visit(state);
    for (const Piece& piece : pieces) {
      const Layout& layout = piece.problem->domain->layout();
      const auto word_of = [&](std::size_t variable) { return layout.word(variable); };
      const auto all = std::views::iota(std::size_t{0}, layout.variables());
      State before = piece.problem->start;
      piece.path([&](StateView after) {
        if (same_state(before, after)) return;
        for_each_differing_word(before, after, [&](std::size_t word) {
          for (const std::size_t variable : std::ranges::equal_range(all, word, {}, word_of)) {
            whole.set(state, piece.part.variables[variable],
                      piece.part.values[layout.get(after, variable)]);
          }
        });
        std::ranges::copy(after, before.begin());
        visit(state);
      });
    }
  }
};

}  // namespace

Outcome solve_in_parts(const Problem& whole, std::vector<Reduction::Part> parts, Solver solve,
                       const Request& request, Runtime& runtime) {
  // Only the last and largest part gives notices.
  const auto paths = std::make_shared<PartPaths>();
  paths->quiet =
      std::make_unique<Runtime>(runtime, runtime.threads(), runtime.memory().available(), nullptr);

  Outcome total;
  total.method = name_of(request.method);
  for (const Reduction::Part& part : parts) total.lower_bound += part.least_moves;
  const auto is_too_deep = [&](const Integer& moves) {
    return runtime.max_depth() && moves > *runtime.max_depth();
  };
  Integer length;
  bool optimal = true;
  for (Reduction::Part& part : parts) {
    const bool is_last = &part == &parts.back();
    const bool is_tiny = part.variables.size() <= kTinyPart;
    const Reservation held(
        runtime.memory(),
        is_last ? std::min(paths->quiet->memory().used(), runtime.memory().available()) : 0);
    Request own = request;
    own.symmetry = request.symmetry && (is_last || !is_tiny);
    std::unique_ptr<WorkFolder> folder;
    if (request.work_folder != nullptr && (!is_tiny || request.method == Method::disk)) {
      folder = request.work_folder->subfolder("part-" + std::to_string(&part - parts.data() + 1));
    }
    own.work_folder = folder.get();
    auto problem = std::make_unique<Problem>(part.problem());
    problem->reduce = nullptr;
    Outcome outcome = solve(*problem, own, is_last ? runtime : *paths->quiet);
    total.method = outcome.method;
    total.cost += outcome.cost;
    if (outcome.status == Status::unsolvable) {
      total.limit = std::nullopt;
      total.set_unsolvable(outcome.proof);
      return total;
    }
    total.lower_bound += std::max<Integer>(outcome.lower_bound - part.least_moves, 0);
    if (outcome.status == Status::solved) {
      length += outcome.length;
      optimal = optimal && outcome.optimal;
      paths->pieces.push_back({std::move(part), std::move(problem), std::move(outcome.path)});
    }
    if (outcome.limit) total.limit = outcome.limit;

    // After one part has run out of memory, another may still prove that there is no solution.
    if (outcome.status == Status::limit && outcome.limit != Limit::memory) break;
    if (is_too_deep(total.lower_bound)) break;
  }
  if (is_too_deep(total.lower_bound) || is_too_deep(length)) {
    total.limit = Limit::depth;
  } else if (paths->pieces.size() == parts.size()) {
    total.status = Status::solved;
    total.length = length;
    total.optimal = optimal;
    total.path = [paths, layout = whole.domain->layout(), start = whole.start](const auto& visit) {
      paths->walk(layout, start, visit);
    };
  }
  return total;
}

}  // namespace geodesic

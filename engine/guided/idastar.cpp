#include "engine/guided/idastar.h"

#include <absl/strings/str_cat.h>

#include "engine/guided/deepening.h"
#include "engine/guided/domain_tree.h"
#include "engine/problem/choose_heuristic.h"

namespace geodesic {
namespace {

// A few milliseconds. It is counted in nodes so that the solution does not depend on timing.
constexpr std::uint64_t kTrialNodes = 1 << 17;

std::unique_ptr<SearchTree> tree_of(const Problem& problem, const HeuristicOffer* offer,
                                    Runtime& runtime) {
  if (offer == nullptr) return make_domain_tree(problem, std::make_shared<NoEstimate>(), runtime);
  if (offer->build_tree) return offer->build_tree(runtime);
  return make_domain_tree(problem, offer->build(runtime), runtime);
}

const HeuristicOffer& second_best(const Problem& problem) { return problem.heuristics.end()[-2]; }

std::unique_ptr<SearchTree> best_tree_that_fits(const Problem& problem, Runtime& runtime) {
  const HeuristicOffer& cheaper = second_best(problem);
  const HeuristicOffer& best = problem.heuristics.back();
  runtime.notice(absl::StrCat("heuristic ", best.name, ": ", cheaper.name, " is too slow here"));
  try {
    return tree_of(problem, &best, runtime);
  } catch (const LimitReached& reached) {
    if (reached.limit() != Limit::memory) throw;
    runtime.notice(absl::StrCat("heuristic ", cheaper.name, ": ", best.name, " needs more memory"));
    return tree_of(problem, &cheaper, runtime);
  }
}

}  // namespace

void idastar(const Problem& problem, const Request& request, Runtime& runtime, Outcome& outcome) {
  const auto search = [&](std::unique_ptr<SearchTree> tree, std::uint64_t most_expanded) {
    return deepen(*tree, problem.start, runtime, outcome, most_expanded);
  };
  if (request.heuristic != "auto" || problem.heuristics.size() < 2) {
    search(tree_of(problem, choose_heuristic(problem, request), runtime), UINT64_MAX);
  } else if (!search(tree_of(problem, &second_best(problem), runtime), kTrialNodes)) {
    search(best_tree_that_fits(problem, runtime), UINT64_MAX);
  }
}

}  // namespace geodesic

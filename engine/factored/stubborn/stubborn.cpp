#include "engine/factored/stubborn/stubborn.h"

#include <absl/cleanup/cleanup.h>

#include "engine/breadth_first/driver.h"
#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/factored/factoring.h"
#include "engine/factored/stubborn/stubborn_domain.h"

namespace geodesic {

void stubborn_search(const Problem& problem, const Request& request, Runtime& runtime,
                     Outcome& outcome) {
  Reservation memory(runtime.memory());
  const std::optional<Factoring> factoring = factoring_for(
      problem, request.method == Method::stubborn ? "stubborn" : nullptr, runtime, memory);
  if (!factoring) return;
  const std::optional<std::vector<Word>> goal = goal_values(problem, *factoring);
  if (!goal) return outcome.set_unsolvable("the goal breaks a condition that every move keeps");

  const Valuation start = factoring->encode(problem.start).value();
  memory.resize(5 * memory.bytes());  // the domain indexes the rules twice
  runtime.spend(50 * factoring->mentions());
  const auto domain = std::make_shared<const StubbornDomain>(*factoring, start, *goal);
  const Layout& layout = domain->layout();
  Problem pruned{domain, layout.pack(start)};
  if (problem.goal) {
    pruned.goal = layout.pack(factoring->encode(*problem.goal).value());
  } else {
    pruned.is_goal = problem.is_goal;
  }

  const absl::Cleanup even_at_a_limit = [&] { outcome.layers.clear(); };
  const Symmetry none(layout);
  // In a race, the folder is another lane's.
  WorkFolder* folder = request.method == Method::stubborn ? request.work_folder : nullptr;
  LayeredSearch(pruned, hashed_sweeps(*domain, none, runtime), runtime, outcome, folder)
      .solve(LayeredSearch::Ends::start, request.path);
  if (!outcome.path) return;
  outcome.path = [packed = std::move(outcome.path), layout,
                  decode = factoring->decode](const auto& visit) {
    packed([&](StateView state) { visit(decode(layout.unpack(state))); });
  };
}

}  // namespace geodesic

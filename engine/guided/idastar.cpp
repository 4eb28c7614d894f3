#include "engine/guided/guided.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <ranges>

#include "engine/guided/search_tree.h"
#include "engine/model/problem.h"

// A pass searches in rounds. A round takes the leftmost branches, threads steal them from each
// other, and each is searched for a fixed allowance of nodes and hands back what is left of it. The
// rounds depend only on the work done so far, so the solution and the node counts are the same on
// any number of threads. They grow with that work, which keeps many threads busy while the last
// round adds little to the total.

namespace geodesic {
namespace {

struct RoundSize {
  std::size_t branches;
  std::uint64_t allowance;
};

RoundSize round_after(std::uint64_t expanded) {
  const std::uint64_t allowance = std::clamp<std::uint64_t>(expanded / 1024, 512, 32768);
  // Most branches are twigs that use little of their allowance.
  return {std::clamp<std::size_t>(expanded / allowance, 1, 16384), allowance};
}

class Passes {
 public:
  Passes(SearchTree& tree, Runtime& runtime, Outcome& outcome)
      : tree_(tree), runtime_(runtime), outcome_(outcome) {}

  // Returns the bound for the next pass, unless it finds a solution, or nothing if it gives up.
  std::optional<Estimate> search(const State& start, Estimate bound, std::uint64_t most_expanded) {
    Estimate next_bound = Heuristic::kDeadEnd;
    pending_ = {Branch::root(start, runtime_.memory())};
    while (!pending_.empty()) {
      if (outcome_.cost.expanded - expanded_before_ > most_expanded) return std::nullopt;
      run_round(bound);
      for (Descent& descent : descents_) {
        if (!descent.solution.empty()) {
          outcome_.set_shortest(descent.solution.size() / start.size() - 1);
          outcome_.path = stored_path(std::move(descent.solution), start.size());
          return bound;
        }
        next_bound = std::min(next_bound, descent.next_bound);
      }
      for (Descent& descent : std::views::reverse(descents_)) {
        std::move(descent.unfinished.rbegin(), descent.unfinished.rend(),
                  std::back_inserter(pending_));
      }
      tree_.end_round();
      runtime_.progress(bound, outcome_.cost.generated);
    }
    return next_bound;
  }

 private:
  void run_round(Estimate bound) {
    const RoundSize size = round_after(outcome_.cost.expanded - expanded_before_);
    round_.clear();
    for (; !pending_.empty() && round_.size() < size.branches; pending_.pop_back()) {
      if (tree_.admit(pending_.back(), bound)) round_.push_back(std::move(pending_.back()));
    }
    descents_.clear();
    descents_.resize(round_.size());
    const absl::Cleanup add_costs = [&] {
      for (const Descent& descent : descents_) outcome_.cost += descent.cost;
    };
    runtime_.parallel_for(round_.size(), [&](std::size_t index, int thread) {
      runtime_.poll();
      const Branch branch = std::move(round_[index]);
      descents_[index] = tree_.descend(branch, bound, size.allowance, thread);
    });
  }

  SearchTree& tree_;
  Runtime& runtime_;
  Outcome& outcome_;
  std::uint64_t expanded_before_ = outcome_.cost.expanded;
  std::vector<Branch> pending_;  // the leftmost last
  std::vector<Branch> round_;
  std::vector<Descent> descents_;
};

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

bool deepen(SearchTree& tree, const State& start, Runtime& runtime, Outcome& outcome,
            std::uint64_t most_expanded) {
  Passes passes(tree, runtime, outcome);
  Estimate bound = std::max(tree.estimate(start), static_cast<Estimate>(outcome.lower_bound));
  while (bound < Heuristic::kDeadEnd) {
    outcome.lower_bound = bound;
    if (runtime.max_depth() && outcome.lower_bound > *runtime.max_depth()) {
      throw LimitReached(Limit::depth);
    }
    const std::optional<Estimate> next_bound = passes.search(start, bound, most_expanded);
    if (!next_bound) return false;
    if (outcome.status == Status::solved) return true;
    bound = *next_bound;
  }
  outcome.set_unsolvable(
      "every sequence of moves from the start repeats a state or comes to a dead end");
  return true;
}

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

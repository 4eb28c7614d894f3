#include "engine/search/choice.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_cat.h>

#include "engine/core/input_error.h"
#include "engine/dense/geometry.h"
#include "engine/layered/rank_wave.h"
#include "engine/problem/choose_heuristic.h"

namespace geodesic {
namespace {

// A space of this many states is listed whole in a moment.
constexpr double kSmallSpace = 1e6;

bool has_dense_rules(const Problem& problem) {
  const Layout& layout = problem.domain->layout();
  return problem.rules && can_have_rules(layout) && Geometry::fits(layout);
}

bool has_factoring(const Problem& problem) { return problem.rules || problem.factoring; }

bool has_factored_goal(const Problem& problem) {
  return problem.goal || (problem.goal_tests && problem.rules);
}

// Whether the first layers are so thin that the last may be astronomically far away.
bool is_deep(const Problem& problem) {
  constexpr std::size_t kDepth = 128;
  // It rises with the depth, so that a wide space is soon told apart.
  const auto most_states = [](std::size_t depth) { return 10'000 + 4 * depth * depth; };
  const std::size_t words = problem.domain->words();
  absl::flat_hash_set<State> seen{problem.start};
  std::vector<Word> next(problem.start.begin(), problem.start.end());
  Children children(words, [&](StateBatch states) {
    for_each_state(states, words, [&](StateView state) {
      if (seen.insert(to_state(state)).second) next.insert(next.end(), state.begin(), state.end());
    });
  });
  for (std::size_t depth = 1; depth <= kDepth; ++depth) {
    problem.domain->expand(std::exchange(next, {}), Direction::forward, children);
    children.flush();
    if (seen.size() > most_states(depth)) return false;
  }
  return !next.empty();
}

bool suits_portfolio(const Problem& problem) {
  return has_factoring(problem) && problem.domain->state_bound() > kSmallSpace &&
         (!suits_dense(problem) || is_deep(problem));
}

constexpr const char* kWhyPortfolio = "the space is large, so several methods race";

bool has_only_ranks(const Problem& problem) { return problem.ranking && !problem.rules; }

bool suits_ranks(const Problem& problem, std::size_t free_bytes) {
  const double states = problem.domain->state_bound();
  return has_only_ranks(problem) && states > kSmallSpace &&
         RankWave::bytes_for(states) <= free_bytes;
}

constexpr const char* kWhyDense = "the space is large, and its states fill a bitmap";

constexpr const char* kWhyOnRanks = "it spreads the states over the cluster";

void check_support(const Problem& problem, const Request& request) {
  const Method method = request.method;
  if (method == Method::disk && request.work_folder == nullptr) {
    throw InputError(
        "disk needs a work folder for its layers, which solve and explore take as --work-dir");
  }
  if (method == Method::dense && !has_dense_rules(problem) && !has_only_ranks(problem)) {
    throw InputError(
        "dense cannot number the states of this puzzle: they are too many, or it has neither rules "
        "nor a ranking; use bfs");
  }
  if ((method == Method::symbolic || method == Method::stubborn) && !has_factoring(problem)) {
    throw InputError(std::string(name_of(method)) +
                     " needs a puzzle's moves as rules, and this one has none or too many");
  }
}

}  // namespace

bool can_explore(Method method) {
  using enum Method;
  return method == automatic || method == bfs || method == dense || method == symbolic ||
         method == disk;
}

// A bitmap wastes the bits of combinations that are not states. With wide ranges a word holds few
// variables, and a hashed search gets more from the large symmetry groups that come with them.
bool suits_dense(const Problem& problem) {
  constexpr std::uint32_t kWidestRange = 6;
  const double states = problem.domain->state_bound();
  return has_dense_rules(problem) && states > kSmallSpace &&
         problem.domain->layout().widest_range() <= kWidestRange &&
         2 * states >= problem.domain->layout().combinations();
}

Choice choose_for_solve(const Problem& problem, const Request& request) {
  const HeuristicOffer* heuristic = choose_heuristic(problem, request);
  check_support(problem, request);
  const bool by_rules = request.method == Method::symbolic || request.method == Method::stubborn;
  if ((by_rules && !has_factored_goal(problem)) ||
      (request.method == Method::bidirectional && !problem.goal && !problem.list_goals)) {
    throw InputError(absl::StrCat(std::string(name_of(request.method)),
                                  " cannot search for this set of goals; use bfs"));
  }
  if (request.method != Method::automatic) return {request.method, ""};

  if (request.heuristic != "auto") {
    return {heuristic->build_tree ? Method::idastar : Method::astar, "a heuristic was asked for"};
  }
  if (request.cluster != nullptr)
    return {problem.goal ? Method::bidirectional : Method::bfs, kWhyOnRanks};
  if (heuristic != nullptr && heuristic->build_tree &&
      problem.domain->state_bound() > kSmallSpace) {
    return {Method::idastar, "the space is large, and its paths seldom meet again"};
  }
  if (has_factored_goal(problem) && suits_portfolio(problem))
    return {Method::automatic, kWhyPortfolio};
  if (suits_dense(problem)) return {Method::dense, kWhyDense};
  if (!problem.goal) return {Method::bfs, "there are several goal states"};
  return {Method::bidirectional, "there is one goal state to search back from"};
}

Choice choose_for_explore(const Problem& problem, const Request& request, std::size_t free_bytes) {
  choose_heuristic(problem, request);
  check_support(problem, request);
  if (request.method == Method::automatic) {
    if (request.cluster != nullptr) return {Method::bfs, kWhyOnRanks};
    if (suits_portfolio(problem)) return {Method::automatic, kWhyPortfolio};
    if (suits_dense(problem) || suits_ranks(problem, free_bytes)) return {Method::dense, kWhyDense};
    return {Method::bfs, "it lists every layer"};
  }
  if (!can_explore(request.method)) {
    throw InputError(absl::StrCat(std::string(name_of(request.method)),
                                  " looks for a goal and cannot explore; use bfs"));
  }
  return {request.method, ""};
}

}  // namespace geodesic

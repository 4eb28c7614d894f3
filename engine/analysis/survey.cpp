#include "engine/analysis/survey.h"

#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "engine/work/work_folder.h"

namespace geodesic {
namespace {

void keep_if_farther(FarPair pair, Survey& found) {
  if (!found.farthest_pair || pair.distance >= found.farthest_pair->distance)
    found.farthest_pair = std::move(pair);
}

void survey_like_components(Problem problem, bool wants_diameter, const Request& request,
                            Runtime& runtime, Outcome& explored, Survey& found) {
  const LikeComponents like = problem.like_components();
  found.states = like.states;
  found.components = like.states / explored.states;
  if (!wants_diameter) return;
  found.diameter_at_most = problem.domain->reversible() ? 2 * explored.radius : explored.states - 1;
  std::optional<std::uint64_t> farthest;
  for (const State& typical : like.typical) {
    problem.start = typical;
    std::unique_ptr<WorkFolder> folder;
    if (request.work_folder != nullptr) {
      const auto number = &typical - like.typical.data() + 1;
      folder = request.work_folder->subfolder("typical-" + std::to_string(number));
    }
    Request own = request;
    own.work_folder = folder.get();
    const Outcome outcome = explore(problem, own, runtime);
    explored.cost += outcome.cost;
    if (outcome.limit) throw LimitReached(*outcome.limit);
    const auto radius = outcome.radius.convert_to<std::uint64_t>();
    if (radius > farthest) keep_if_farther({outcome.farthest.at(0), typical, radius}, found);
    farthest = std::max(farthest.value_or(0), radius);
  }
  found.diameter_at_most = found.farthest_pair.value().distance;
}

}  // namespace

void check_can_survey(const Problem& problem) {
  if (!problem.list_states && !problem.like_components)
    throw InputError("this puzzle cannot list all its states; its board may need bounds");
}

void survey(const Problem& problem, bool wants_diameter, const Request& request, Runtime& runtime,
            Outcome& explored, Survey& found) {
  check_can_survey(problem);
  if (wants_diameter && !explored.farthest.empty()) {
    found.farthest_pair = {problem.start, explored.farthest.front(),
                           explored.radius.convert_to<std::uint64_t>()};
  }
  runtime.expect_states(std::nullopt);
  if (problem.like_components)
    return survey_like_components(problem, wants_diameter, request, runtime, explored, found);

  const auto graph = WholeGraph::of(problem, WholeGraph::kMostStates, runtime);
  if (!graph) throw LimitReached(Limit::memory);
  found.states = graph->size();
  explored.cost += {graph->size(), graph->moves()};
  const Components components(*graph, runtime);
  found.components = components.size();
  if (wants_diameter) found.diameter_at_most = components[0].size() - 1;
  if (!graph->reversible()) found.strong_components = count_strong_components(*graph, runtime);
  if (!wants_diameter) return;

  const Symmetry symmetry =
      request.symmetry ? symmetry_of_whole(problem, runtime) : Symmetry(problem.domain->layout());
  const Cost before = explored.cost;
  find_diameter(*graph, components, symmetry, runtime, [&](const DiameterSoFar& so_far) {
    runtime.progress(so_far.farthest.distance, so_far.searches);
    keep_if_farther(so_far.farthest, found);
    found.diameter_at_most = so_far.at_most;
    (explored.cost = before) += so_far.cost;
    return true;
  });
  found.diameter_at_most = found.farthest_pair.value().distance;
}

}  // namespace geodesic

#include "engine/graph/survey.h"

#include "engine/core/input_error.h"
#include "engine/search/search.h"
#include "engine/work/work_folder.h"

namespace geodesic {
namespace {

Survey survey_like_components(Problem problem, bool wants_diameter, const Request& request,
                              Runtime& runtime) {
  const LikeComponents like = problem.like_components();
  Survey found{like.states, 0, std::nullopt, std::nullopt};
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
    if (outcome.limit) throw LimitReached(*outcome.limit);
    found.components = like.states / outcome.states;
    if (!wants_diameter) break;
    if (found.diameter && outcome.radius <= found.diameter->distance) continue;
    found.diameter = {outcome.farthest.at(0), typical, outcome.radius.convert_to<std::uint64_t>()};
  }
  return found;
}

}  // namespace

void check_can_survey(const Problem& problem) {
  if (!problem.list_states && !problem.like_components)
    throw InputError("this puzzle cannot list all its states; its board may need bounds");
}

Survey survey(const Problem& problem, bool wants_diameter, const Request& request,
              Runtime& runtime) {
  check_can_survey(problem);
  if (problem.like_components)
    return survey_like_components(problem, wants_diameter, request, runtime);

  const auto graph = WholeGraph::of(problem, WholeGraph::kMostStates, runtime);
  if (!graph) throw LimitReached(Limit::memory);
  const Components components(*graph, runtime);
  Survey found{graph->size(), components.size(), std::nullopt, std::nullopt};
  if (!graph->reversible()) found.strong_components = count_strong_components(*graph, runtime);
  if (!wants_diameter) return found;

  found.diameter = {problem.start, problem.start, 0};
  const Symmetry symmetry =
      request.symmetry ? symmetry_of_whole(problem, runtime) : Symmetry(problem.domain->layout());
  find_diameter(*graph, components, symmetry, runtime,
                [&](const FarPair& pair, std::uint64_t searches) {
                  runtime.progress(pair.distance, searches);
                  found.diameter = pair;
                  return true;
                });
  return found;
}

}  // namespace geodesic

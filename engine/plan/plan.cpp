#include "engine/plan/plan.h"

#include <absl/strings/str_cat.h>

#include <utility>

#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/breadth_first/ranked/ranked_bfs.h"
#include "engine/breadth_first/sweep.h"
#include "engine/guided/guided.h"

namespace geodesic {
namespace {

constexpr std::uint64_t kMillisecond = 1'000'000;  // of effort

// Whether the children of the start fit in so many words. It stops as soon as they do not.
bool has_children_within(double most_words, const Problem& problem) {
  struct TooMany {};
  Children children(problem.domain->words(), [&](StateBatch batch) {
    most_words -= batch.size();
    if (most_words < 0) throw TooMany();
  });
  try {
    problem.domain->expand(problem.start, Direction::forward, children);
    children.flush();
    return true;
  } catch (const TooMany&) {
    return false;
  }
}

// Whether a hashed search lists the whole space in a moment.
bool is_small(const Problem& problem) {
  const double states = problem.domain->state_bound();
  return states <= 1e6 && has_children_within(2e7 / states, problem);
}

// Whether the first layers are so thin that the last may be astronomically far away.
bool is_deep(const Problem& problem, Runtime& runtime) {
  constexpr std::uint64_t kDepth = 128;
  if (!has_children_within(16.0 * problem.domain->words(), problem)) return false;
  Cost cost;
  Layers layers = traverse(*problem.domain, {only(problem.start)}, runtime, cost);
  // The bar rises with the depth, so that a wide space is soon told apart.
  for (std::uint64_t states = 1; layers.depth < kDepth; states += layers.size) {
    if (states > 10'000 + 4 * layers.depth * layers.depth || !layers.advance()) return false;
  }
  return true;
}

// A word holds few variables of wide ranges, and only a hashed search gains all that the large
// groups of symmetries which often come with them can give.
bool suits_bitmap(const Question& question, Runtime& runtime) {
  constexpr std::uint32_t kWidestRange = 6;
  constexpr std::size_t kLargestGroup = 24;
  const Problem& problem = question.problem;
  const Layout& layout = problem.domain->layout();
  if (question.verb == Verb::explore && question.request.work_folder != nullptr &&
      problem.facts().bitmap) {
    const auto offer = problem.facts().bitmap(problem.start, *problem.goal, runtime);
    return offer && offer->bytes <= runtime.memory().available() / 2;
  }
  if (!has_dense_rules(problem) || !fills_its_layout(problem)) return false;
  if (layout.widest_range() <= kWidestRange || !question.request.symmetry) return true;
  const std::vector<Relabelling> generators =
      checked_symmetries(problem, {&problem.start, 1}, runtime);
  return Symmetry(layout, generators).order() <= kLargestGroup;
}

// About the effort of exploring the family's bitmap, if a moment is enough to tell.
double effort_of_bitmap(const Problem& problem, Runtime& runtime) {
  constexpr std::uint64_t kMoment = 30 * kMillisecond;
  constexpr double kEffortPerByte = 20;
  Runtime probe(runtime, 1, runtime.memory().available(), [&](bool) {
    return probe.effort() < kMoment ? kMoment : throw LimitReached(Limit::time);
  });
  double effort = INFINITY;
  limit_met_by([&] {
    const auto offer = problem.facts().bitmap(problem.start, *problem.goal, probe);
    if (offer && offer->bytes < runtime.memory().available() / 8)
      effort = kEffortPerByte * offer->bytes / runtime.threads();
  });
  return effort;
}

// A breadth-first lane can tell from a lower bound that it is hopeless, so it gets a cheap one.
void begin_with_bound(Attempt& attempt, const Problem& problem) {
  constexpr std::uint64_t kMostBuildEffort = 5 * kMillisecond;
  const HeuristicOffer* offer = nullptr;
  for (const HeuristicOffer& each : problem.heuristics) {
    if (each.build_effort <= kMostBuildEffort) offer = &each;
  }
  if (offer == nullptr) return;
  attempt.run = [offer, &problem, run = std::move(attempt.run)](Runtime& runtime,
                                                                Outcome& outcome) {
    runtime.spend(offer->build_effort);
    const Estimate estimate = offer->build(runtime)->estimate(problem.start);
    if (estimate < Heuristic::kDeadEnd) outcome.lower_bound = estimate;
    run(runtime, outcome);
  };
}

// What the planner has learnt of a large space.
struct Space {
  Method layered;  // the breadth-first method that suits it
  bool is_deep;
};

// Every method that might win. The first begins at once, so easy questions pay for no other.
Plan portfolio(const Question& question, Space space, Runtime& runtime) {
  const Problem& problem = question.problem;
  const auto [layered, is_deep] = space;
  Plan plan{.reason = "the space is large, so several methods race", .attempts = {}};
  const auto enter = [&](Method method, std::uint64_t handicap, double odds) {
    const MethodEntry& entry = entry_of(method);
    if (!entry.objection(question).empty()) return;
    for (Attempt& attempt : entry.attempts(method, question)) {
      if (question.verb == Verb::solve && entry.has(MethodEntry::keeps_checkpoints))
        begin_with_bound(attempt, problem);
      attempt.handicap = std::exchange(handicap, 8 * handicap);  // a method lists its best first
      attempt.odds = odds;
      plan.attempts.push_back(std::move(attempt));
    }
  };
  // A family's bitmap wins if the start reaches much of it, and a set if it does not. Only one lane
  // can have the work folder.
  const bool races_bitmap =
      layered != Method::dense && problem.facts().bitmap && question.request.work_folder == nullptr;
  if (races_bitmap && question.verb == Verb::explore) enter(Method::dense, 3 * kMillisecond, 1);

  // Where a bitmap serves, only a diagram can beat it.
  if (question.verb == Verb::explore || (layered == Method::dense && !is_deep)) {
    enter(layered, 0, 1);
    enter(Method::symbolic, (layered == Method::dense ? 400 : 20) * kMillisecond, 1);
    if (!is_deep) plan.favourite = races_bitmap ? Method::dense : layered;
    if (!races_bitmap) return plan;
    const double effort = effort_of_bitmap(problem, runtime);
    for (Attempt& attempt : std::span(plan.attempts).subspan(1)) attempt.effort_to_beat = effort;
    return plan;
  }
  if (!is_deep && problem.facts().smaller) plan.favourite = layered;
  const bool has_guide = !problem.heuristics.empty();
  const bool has_optimizer = problem.facts().optimizer != nullptr;
  if (has_guide) enter(Method::astar, 0, is_deep || has_optimizer ? 4 : 1);
  if (problem.seek_proof) {
    const auto prove = [&problem](Runtime& lane, Outcome& outcome) {
      if (const auto proof = problem.seek_proof(lane)) outcome.set_unsolvable(*proof);
    };
    plan.attempts.push_back({"proof", prove, kMillisecond, false, 2});
  }
  enter(Method::symbolic, 2 * kMillisecond, 1);
  enter(layered, 2 * kMillisecond, is_deep ? 3 : 1);
  if (races_bitmap) enter(Method::dense, 50 * kMillisecond, 1);
  enter(Method::stubborn, 10 * kMillisecond, is_deep ? 16 : 3);
  if (has_guide) {
    const auto greedy = [question](Runtime& lane, Outcome& outcome) {
      find_any_path(question.problem, question.request, lane, outcome);
    };
    plan.attempts.push_back(
        {"greedy", greedy, 200 * kMillisecond, false, is_deep || has_optimizer ? 16.0 : 4.0});
  }
  if (has_optimizer) {
    // On a large board the others need long even to begin, and seldom win.
    const std::uint64_t variables = problem.domain->layout().variables();
    for (Attempt& attempt : plan.attempts) attempt.handicap += 100 * variables * variables;
    enter(Method::anytime, 2 * kMillisecond, 1);
  }
  return plan;
}

// The breadth-first method that holds its states in a set.
Method hashed_for(const Question& question) {
  return question.verb == Verb::solve && question.problem.goal ? Method::bidirectional
                                                               : Method::bfs;
}

}  // namespace

Plan Plan::by(Method method, const Question& question, std::string reason) {
  return {method, std::move(reason), entry_of(method).attempts(method, question)};
}

void check_request(const Question& question) {
  choose_heuristic(question.problem, question.request);
  const MethodEntry& entry = entry_of(question.request.method);
  const std::string objection = question.verb == Verb::explore && !entry.has(MethodEntry::explores)
                                    ? "looks for a goal and cannot explore; use bfs"
                                    : entry.objection(question);
  if (!objection.empty()) throw InputError(absl::StrCat(entry.name, " ", objection));
}

std::optional<Method> settled_method(const Question& question) {
  const auto& [verb, problem, request] = question;
  if (request.method != Method::automatic) return request.method;
  if (verb == Verb::solve && request.heuristic != "auto")
    return choose_heuristic(problem, request)->build_tree ? Method::idastar : Method::astar;
  return std::nullopt;
}

Plan make_plan(const Question& question, Runtime& runtime) {
  const auto& [verb, problem, request] = question;
  const auto by = [&](Method method, const char* reason) {
    return Plan::by(method, question, reason);
  };
  if (const std::optional<Method> method = settled_method(question)) {
    return by(*method, request.method != Method::automatic ? "" : "a heuristic was asked for");
  }
  const bool solves = verb == Verb::solve;
  if (solves && problem.is_open_ended) return by(Method::astar, "the space has no end");

  const Method hashed = hashed_for(question);
  Plan plain = by(hashed, !solves        ? "it lists every layer"
                          : problem.goal ? "there is one goal state to search back from"
                                         : "there are several goal states");
  if (is_small(problem)) return plain;
  if (problem.is_crowded) return by(hashed, "the pieces have little room");
  if (runtime.is_brief()) throw LimitReached(Limit::time);
  if (solves && !problem.heuristics.empty() && problem.heuristics.back().build_tree)
    return by(Method::idastar, "the space is large, and its paths seldom meet again");

  const bool has_bitmap = suits_bitmap(question, runtime);
  const bool deep = fills_its_layout(problem) && is_deep(problem, runtime);
  const bool ranks_fit = problem.ranking && RankedBfs::bytes_for(problem.domain->state_bound()) <=
                                                runtime.memory().available();
  Plan dense = by(Method::dense, "the space is large, and its states fill a bitmap");
  if (!has_bitmap && !solves && ranks_fit) return dense;
  const Plan race = portfolio(question, {has_bitmap ? Method::dense : hashed, deep}, runtime);
  return race.attempts.size() > 1 ? race : has_bitmap ? dense : plain;
}

ClusterPlan plan_for_cluster(const Question& alone, int ranks, Runtime& runtime) {
  const Problem& problem = alone.problem;
  Plan plan = make_plan(alone, runtime);
  ClusterPlan both{{}, plan.favourite == Method::automatic ? hashed_for(alone) : plan.favourite};
  if (!entry_of(both.shared).has(MethodEntry::spans_ranks))
    return {std::move(plan.attempts), Method::bfhs};

  // The states may fit a bitmap that the ranks share, though it would not fit one of them.
  const double memory = 1.0 * ranks * runtime.memory().available();
  double states = problem.domain->state_bound();
  if (alone.verb == Verb::explore && problem.facts().bitmap && plan.method == Method::automatic) {
    const auto offer = problem.facts().bitmap(problem.start, *problem.goal, runtime);
    both.shared = offer && 2.0 * offer->bytes < memory ? Method::dense : Method::bfs;
    if (offer) states = offer->states;
  } else if (alone.verb == Verb::explore && problem.ranking && !is_small(problem) &&
             RankedBfs::bytes_for(states) < memory) {
    both.shared = Method::dense;
  }
  if (plan.method != Method::automatic) return both;

  // The trial is brief where the shared method is likely to win. It keeps no checkpoints, so it is
  // never long.
  constexpr double kLongestTrial = 30'000.0 * kMillisecond;
  const double brief = std::clamp(states / 100 / ranks, 20.0 * kMillisecond, 5000.0 * kMillisecond);
  for (Attempt& attempt : plan.attempts) {
    if (attempt.method == name_of(Method::dense) && plan.favourite == Method::dense) continue;
    attempt.most_effort = plan.favourite != Method::automatic ? brief : kLongestTrial;
    both.trial.push_back(std::move(attempt));
  }
  return both;
}

}  // namespace geodesic

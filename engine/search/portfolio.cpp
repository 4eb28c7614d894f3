#include "engine/search/portfolio.h"

#include <algorithm>
#include <new>

#include "engine/runtime/race.h"

namespace geodesic {
namespace {

// The depth limit is met only once it is proven that there is nothing within it.
bool is_final(const Outcome& outcome) {
  if (outcome.status == Status::limit) return outcome.limit == Limit::depth;
  return outcome.status != Status::solved || outcome.optimal;
}

Outcome best_of(std::vector<Outcome> outcomes, const Runtime& runtime) {
  Outcome best;
  for (Outcome& outcome : outcomes) {
    best.cost += outcome.cost;
    best.lower_bound = std::max(best.lower_bound, outcome.lower_bound);
    // Memory stopped the whole only if nothing else did.
    if (outcome.limit && (!best.limit || best.limit == Limit::memory)) best.limit = outcome.limit;
    if (outcome.layers.size() > best.layers.size()) {
      best.layers = std::move(outcome.layers);
      best.states = outcome.states;
      best.radius = outcome.radius;
    }
    const bool is_allowed = !runtime.max_depth() || outcome.length <= *runtime.max_depth();
    if (outcome.status == Status::solved && is_allowed &&
        (best.status != Status::solved || outcome.length < best.length)) {
      best.status = Status::solved;
      best.method = outcome.method;
      best.length = outcome.length;
      best.path = std::move(outcome.path);
    }
  }
  best.optimal = best.status == Status::solved && best.length == best.lower_bound;
  return best;
}

}  // namespace

Outcome run_attempt(const Attempt& attempt, Runtime& runtime) {
  Outcome outcome;
  outcome.method = attempt.method;
  try {
    runtime.execute([&] { attempt.run(runtime, outcome); });
  } catch (const LimitReached& reached) {
    outcome.limit = reached.limit();
  } catch (const std::bad_alloc&) {
    outcome.limit = Limit::memory;
  }
  return outcome;
}

Outcome run_portfolio(const std::vector<Attempt>& attempts, Runtime& runtime) {
  if (attempts.size() == 1) return run_attempt(attempts.front(), runtime);
  std::vector<Outcome> outcomes(attempts.size());
  std::vector<std::size_t> memory_had(attempts.size());
  std::vector<Lane> lanes;
  for (std::size_t index = 0; index < attempts.size(); ++index) {
    const auto run = [&, index](Runtime& part) {
      outcomes[index] = run_attempt(attempts[index], part);
      memory_had[index] = part.memory().limit();
      return is_final(outcomes[index]);
    };
    lanes.push_back({run, attempts[index].handicap, attempts[index].is_parallel});
  }
  if (const auto winner = race(lanes, runtime)) return std::move(outcomes[*winner]);

  // An attempt that ran out of its share of the memory may do with all of it.
  for (std::size_t index = 0; index < attempts.size(); ++index) {
    const bool had_less = memory_had[index] < runtime.memory().available();
    if (outcomes[index].limit != Limit::memory || !had_less || runtime.stop_reason()) continue;
    outcomes.push_back(run_attempt(attempts[index], runtime));
    if (is_final(outcomes.back())) return std::move(outcomes.back());
  }
  Outcome best = best_of(std::move(outcomes), runtime);
  if (const auto reason = runtime.stop_reason()) best.limit = reason;
  return best;
}

}  // namespace geodesic

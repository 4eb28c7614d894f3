#include "engine/plan/portfolio.h"

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "engine/plan/race.h"

namespace geodesic {
namespace {

// The first attempt is the likeliest to win. If it runs out of its share of the memory before this
// much effort, it is starved: the race stops, and begins again once it has had a turn alone.
constexpr std::uint64_t kFirstChance = 200'000'000;

enum class Fate { ended, outgrew_share, starved };

}  // namespace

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
      best.changes = std::move(outcome.changes);
    }
  }
  best.optimal = best.status == Status::solved && best.length == best.lower_bound;
  return best;
}

Outcome run_attempt(const Attempt& attempt, Runtime& runtime) {
  Outcome outcome;
  outcome.method = attempt.method;
  const auto limit = limit_met_by([&] { runtime.execute([&] { attempt.run(runtime, outcome); }); });
  if (limit) outcome.limit = limit;
  return outcome;
}

Outcome run_portfolio(const std::vector<Attempt>& attempts, Runtime& runtime) {
  if (attempts.size() == 1 && std::isinf(attempts.front().most_effort))
    return run_attempt(attempts.front(), runtime);
  std::vector<Outcome> outcomes;
  for (std::vector<Attempt> left = attempts; !left.empty() && !runtime.stop_reason();) {
    std::vector<Outcome> raced(left.size());
    std::vector<Fate> fates(left.size(), Fate::ended);
    std::vector<Lane> lanes;
    for (std::size_t index = 0; index < left.size(); ++index) {
      const auto run = [&, index, whole = runtime.memory().available()](Runtime& part) {
        raced[index] = run_attempt(left[index], part);
        // The last lane has the whole, though not to the byte: what is available is measured.
        if (raced[index].limit == Limit::memory && std::isinf(left[index].most_effort) &&
            part.memory().limit() < whole - whole / 16) {
          malloc_trim(0);  // what it has freed must not stay resident
          const bool had_no_chance = index == 0 && part.effort() < kFirstChance;
          fates[index] = had_no_chance ? Fate::starved : Fate::outgrew_share;
        }
        return is_final(raced[index]) || fates[index] == Fate::starved;
      };
      lanes.push_back({run, left[index].handicap, left[index].is_parallel, left[index].odds,
                       left[index].effort_to_beat, left[index].most_effort});
    }
    const std::optional<std::size_t> winner = race(lanes, runtime);
    if (winner && is_final(raced[*winner])) return std::move(raced[*winner]);

    // What outgrew its share of the memory may do with all of it.
    const std::size_t finished = winner ? 1 : left.size();
    for (std::size_t index = 0; index < finished; ++index) {
      outcomes.push_back(std::move(raced[index]));
      if (fates[index] == Fate::ended || runtime.stop_reason()) continue;
      outcomes.push_back(run_attempt(left[index], runtime));
      if (is_final(outcomes.back())) return std::move(outcomes.back());
    }
    left.erase(left.begin(), left.begin() + finished);
  }
  Outcome best = best_of(std::move(outcomes), runtime);
  if (const auto reason = runtime.stop_reason()) best.limit = reason;
  return best;
}

}  // namespace geodesic

#include "engine/plan/race.h"

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <system_error>
#include <utility>

#include "engine/runtime/thread.h"

namespace geodesic {
namespace {

// A turn grows with the race, so that lanes seldom evict each other from the cache.
std::uint64_t end_of_turn(std::uint64_t effort) {
  return effort + std::clamp<std::uint64_t>(effort / 8, 500'000, 50'000'000);
}

double penalty_of(const Lane& lane, const Runtime& runtime) {
  constexpr double kUnforeseen = 6;     // times the effort so far, where a lane makes no forecast
  constexpr double kWeight = 0.75;      // twice the forecast gets an eighth of the effort
  constexpr double kMostPenalty = 128;  // so that a wrong forecast does not end a lane
  constexpr double kEffortPerPoint = 1e6;  // early forecasts are not to be trusted
  const double effort = runtime.effort() + 1;
  const double ratio = runtime.forecast() ? runtime.forecast()() / effort : kUnforeseen;
  const double penalty = lane.odds * std::pow(ratio > 1 ? ratio : 1, kWeight);
  return std::min({penalty, kMostPenalty, 1 + effort / kEffortPerPoint});
}

bool is_hopeless(const Lane& lane, const Runtime& runtime) {
  const bool has_had_a_chance = runtime.effort() > 5e6 + lane.effort_to_beat / 100;
  return has_had_a_chance && runtime.forecast() && runtime.forecast()() > 4 * lane.effort_to_beat;
}

class Race {
 public:
  Race(const std::vector<Lane>& lanes, Runtime& runtime)
      : lanes_(lanes),
        threads_(runtime.threads()),
        memory_(runtime.memory(), runtime.memory().available()) {
    for (std::size_t index = 0; index < lanes.size(); ++index) {
      runners_.emplace_back(runtime, lanes[index], index, [this, index](bool shares_work) {
        return pace(runners_[index], shares_work);
      });
    }
  }

  std::optional<std::size_t> run() {
    {
      std::vector<Thread> threads;
      for (Runner& runner : runners_) {
        try {
          threads.emplace_back(Thread::kSearchStack, [this, &runner] { run_lane(runner); });
        } catch (const std::system_error&) {
          finish(runner, false, std::current_exception());
        }
      }
    }
    if (failure_) std::rethrow_exception(failure_);
    return winner_ ? std::optional(winner_->second) : std::nullopt;
  }

 private:
  enum class Stage { waiting, running, ended };
  using Place = std::pair<double, std::size_t>;  // score, then lane: the least leads

  struct Runner {
    Runner(Runtime& parent, const Lane& lane, std::size_t index, Runtime::Pacer pace)
        : runtime(parent, lane.is_parallel ? parent.threads() : 1, 0, std::move(pace)),
          handicap(lane.handicap),
          place(handicap, index) {}

    // The score never falls, so a lane that has passed a finished one cannot win.
    void score() { place.first = std::max(place.first, handicap + runtime.effort() * penalty); }

    Runtime runtime;
    double handicap;
    Place place;
    double penalty = 1;
    Stage stage = Stage::waiting;
    bool shares_work = false;
    bool is_cancelled = false;
    std::condition_variable turn;
  };

  void run_lane(Runner& runner) {
    const Lane& lane = lanes_[runner.place.second];
    try {
      runner.runtime.spend(0);  // waits for its first turn
      finish(runner, lane.run(runner.runtime), nullptr);
    } catch (const LimitReached&) {
      finish(runner, false, nullptr);
    } catch (...) {
      finish(runner, false, std::current_exception());
    }
  }

  std::uint64_t pace(Runner& runner, bool shares_work) {
    if (is_hopeless(lanes_[runner.place.second], runner.runtime)) throw LimitReached(Limit::memory);
    if (runner.runtime.effort() > lanes_[runner.place.second].most_effort)
      throw LimitReached(Limit::time);
    const double penalty = penalty_of(lanes_[runner.place.second], runner.runtime);
    std::unique_lock lock(mutex_);
    runner.penalty = penalty;
    runner.score();
    runner.shares_work = shares_work && runner.runtime.threads() > 1;
    runner.stage = Stage::waiting;
    schedule();
    runner.turn.wait(lock, [&] { return runner.stage == Stage::running || runner.is_cancelled; });
    return end_of_turn(runner.runtime.effort());
  }

  void finish(Runner& runner, bool settled, const std::exception_ptr& failure) {
    const std::lock_guard lock(mutex_);
    runner.penalty = 1;
    runner.score();
    if (settled && (!winner_ || runner.place < *winner_)) winner_ = runner.place;
    if (failure) failure_ = failure;
    runner.stage = Stage::ended;
    schedule();
  }

  // Stops the lanes that have lost, and gives the threads to the others in the order of their
  // scores.
  void schedule() {
    std::vector<Runner*> left;
    for (Runner& runner : runners_) {
      if (runner.stage == Stage::ended || runner.is_cancelled) continue;
      runner.is_cancelled = failure_ || (winner_ && *winner_ < runner.place);
      if (!runner.is_cancelled) {
        left.push_back(&runner);
        continue;
      }
      runner.runtime.cancel();
      runner.turn.notify_one();
    }
    std::ranges::sort(left, {}, &Runner::place);
    share_memory(left);

    int free =
        threads_ - static_cast<int>(std::ranges::count(left, Stage::running, &Runner::stage));
    for (Runner* runner : left) {
      // A handicap holds even while threads are idle.
      if (free == 0 || runner->place.first > 4.0 * end_of_turn(left.front()->place.first)) break;
      if (runner->stage == Stage::waiting) {
        --free;
        runner->stage = Stage::running;
        runner->turn.notify_one();
      }
      if (runner->shares_work) break;
    }
    for (Runner* runner : left) {
      const bool can_use = runner->stage == Stage::running && runner->runtime.threads() > 1;
      runner->runtime.allow_threads(1 +
                                    (can_use && runner->shares_work ? std::exchange(free, 0) : 0));
    }
  }

  // What is free goes by the lanes' prospects. A lane keeps its share until its turn ends.
  void share_memory(const std::vector<Runner*>& left) {
    std::size_t free = memory_.bytes();
    double prospects = 0;
    for (Runner* runner : left) {
      free -= std::min(free, runner->runtime.memory().used());
      prospects += 1 / runner->penalty;
    }
    for (Runner* runner : left) {
      MemoryBudget& budget = runner->runtime.memory();
      const std::size_t share =
          budget.used() + static_cast<std::size_t>(free / runner->penalty / prospects);
      budget.set_limit(runner->stage == Stage::running ? std::max(share, budget.limit()) : share);
    }
  }

  const std::vector<Lane>& lanes_;
  int threads_;
  Reservation memory_;
  std::mutex mutex_;
  std::deque<Runner> runners_;
  std::optional<Place> winner_;
  std::exception_ptr failure_;
};

}  // namespace

std::optional<std::size_t> race(const std::vector<Lane>& lanes, Runtime& runtime) {
  return Race(lanes, runtime).run();
}

}  // namespace geodesic

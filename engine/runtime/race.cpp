#include "engine/runtime/race.h"

#include <algorithm>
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

class Race {
 public:
  Race(const std::vector<Lane>& lanes, Runtime& runtime)
      : lanes_(lanes),
        memory_(runtime.memory(), runtime.memory().available()),
        free_threads_(runtime.threads()) {
    for (std::size_t index = 0; index < lanes.size(); ++index) {
      runners_.emplace_back(runtime, lanes[index], memory_.bytes() / lanes.size(),
                            [this, index](std::uint64_t effort) { return pace(index, effort); });
    }
  }

  std::optional<std::size_t> run() {
    {
      std::vector<Thread> threads;
      for (std::size_t index = 0; index < lanes_.size(); ++index) {
        try {
          threads.emplace_back(Thread::kSearchStack, [this, index] { run_lane(index); });
        } catch (const std::system_error&) {
          finish(index, false, std::current_exception());
        }
      }
    }
    if (failure_) std::rethrow_exception(failure_);
    return winner_ ? std::optional(winner_->second) : std::nullopt;
  }

 private:
  enum class Stage { waiting, running, ended };
  using Standing = std::pair<std::uint64_t, std::size_t>;  // effort, then lane: the least leads

  struct Runner {
    Runner(Runtime& parent, const Lane& lane, std::size_t memory_bytes,
           std::function<std::uint64_t(std::uint64_t)> pace)
        : runtime(parent, lane.is_parallel ? parent.threads() : 1, memory_bytes, std::move(pace)),
          effort(lane.handicap) {}

    Runtime runtime;
    std::uint64_t effort;
    Stage stage = Stage::waiting;
    bool is_cancelled = false;
    std::condition_variable turn;
  };

  void run_lane(std::size_t index) {
    Runtime& runtime = runners_[index].runtime;
    try {
      runtime.spend(lanes_[index].handicap);
      finish(index, lanes_[index].run(runtime), nullptr);
    } catch (const LimitReached&) {
      finish(index, false, nullptr);
    } catch (...) {
      finish(index, false, std::current_exception());
    }
  }

  std::uint64_t pace(std::size_t index, std::uint64_t effort) {
    std::unique_lock lock(mutex_);
    Runner& runner = runners_[index];
    runner.effort = effort;
    move_to(runner, Stage::waiting);
    runner.turn.wait(lock, [&] { return runner.stage == Stage::running || runner.is_cancelled; });
    return end_of_turn(effort);
  }

  void finish(std::size_t index, bool settled, const std::exception_ptr& failure) {
    const std::lock_guard lock(mutex_);
    const Standing standing{runners_[index].runtime.effort(), index};
    if (settled && (!winner_ || standing < *winner_)) winner_ = standing;
    if (failure) failure_ = failure;
    move_to(runners_[index], Stage::ended);

    const auto is_left = [](const Runner& runner) { return runner.stage != Stage::ended; };
    const auto left = std::ranges::count_if(runners_, is_left);
    for (Runner& runner : runners_) {
      if (is_left(runner)) runner.runtime.memory().raise_limit(memory_.bytes() / left);
    }
  }

  // Then stops the lanes that have lost, and gives the free threads to those that have spent least.
  void move_to(Runner& moved, Stage stage) {
    // A lane that was given its turn before it came to ask for it gives it back here.
    if (moved.stage == Stage::running) free_threads_ += moved.runtime.threads();
    moved.stage = stage;

    std::vector<Standing> queue;
    for (std::size_t index = 0; index < runners_.size(); ++index) {
      Runner& runner = runners_[index];
      if (runner.stage == Stage::ended || runner.is_cancelled) continue;
      if (failure_ || (winner_ && *winner_ < Standing{runner.effort, index})) {
        runner.is_cancelled = true;
        runner.runtime.cancel();
        runner.turn.notify_one();
      } else if (runner.stage == Stage::waiting) {
        queue.emplace_back(runner.effort, index);
      }
    }
    std::ranges::sort(queue);
    for (const auto& [effort, index] : queue) {
      Runner& runner = runners_[index];
      if (runner.runtime.threads() > free_threads_ || is_far_ahead(effort)) break;
      free_threads_ -= runner.runtime.threads();
      runner.stage = Stage::running;
      runner.turn.notify_one();
    }
  }

  // A handicap holds even while threads are idle.
  bool is_far_ahead(std::uint64_t effort) const {
    return std::ranges::any_of(runners_, [&](const Runner& runner) {
      return runner.stage == Stage::running && !runner.is_cancelled &&
             effort > 2 * end_of_turn(runner.effort);
    });
  }

  const std::vector<Lane>& lanes_;
  Reservation memory_;
  std::mutex mutex_;
  std::deque<Runner> runners_;
  int free_threads_;
  std::optional<Standing> winner_;
  std::exception_ptr failure_;
};

}  // namespace

std::optional<std::size_t> race(const std::vector<Lane>& lanes, Runtime& runtime) {
  return Race(lanes, runtime).run();
}

}  // namespace geodesic

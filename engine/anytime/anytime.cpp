#include "engine/anytime/anytime.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "engine/model/changes.h"
#include "engine/runtime/thread.h"

namespace geodesic {
namespace {

// A binary semaphore. That of libstdc++ 12 spins, and can miss a wake-up.
class Signal {
 public:
  void release() {
    const std::lock_guard lock(mutex_);
    is_set_ = true;
    wake_.notify_one();
  }
  void acquire() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [&] { return std::exchange(is_set_, false); });
  }

 private:
  std::mutex mutex_;
  std::condition_variable wake_;
  bool is_set_ = false;
};

// Runs a member on a thread of its own, but only during take_turn(), like a coroutine.
class Teammate {
 public:
  Teammate(Optimizer::Member member, std::uint64_t seed, Runtime& team)
      : runtime_(team, 1, 0, [this](bool) { return wait_for_turn(); }),
        thread_(Thread::kSearchStack,
                [this, seed, member = std::move(member)] { run(member, seed); }) {
    paused_.acquire();
  }

  ~Teammate() {
    runtime_.cancel();
    is_dismissed_ = true;
    take_turn(0);
  }

  void take_turn(std::uint64_t effort) {
    if (has_ended_) return;
    end_of_turn_ += effort;
    resumed_.release();
    paused_.acquire();
  }

  bool has_ended() const { return has_ended_; }
  const std::exception_ptr& failure() const { return failure_; }
  MemoryBudget& memory() { return runtime_.memory(); }

  Bounds bounds;

 private:
  void run(const Optimizer::Member& member, std::uint64_t seed) {
    try {
      wait_for_turn();
      runtime_.poll();
      member(seed, bounds, runtime_);
    } catch (...) {
      failure_ = std::current_exception();
    }
    has_ended_ = true;
    paused_.release();
  }

  std::uint64_t wait_for_turn() {
    while (runtime_.effort() >= end_of_turn_ && !is_dismissed_) {
      paused_.release();
      resumed_.acquire();
    }
    return end_of_turn_;
  }

  Signal resumed_, paused_;
  std::uint64_t end_of_turn_ = 0;
  bool has_ended_ = false, is_dismissed_ = false;
  std::exception_ptr failure_;
  Runtime runtime_;
  Thread thread_;
};

class Team {
 public:
  Team(const Problem& problem, Runtime& runtime, Outcome& outcome)
      : problem_(problem),
        runtime_(runtime),
        outcome_(outcome),
        optimizer_(problem.facts().optimizer(problem.start, *problem.goal, runtime)),
        memory_(runtime.memory()) {
    outcome.lower_bound = lower_ = optimizer_.lower;
    if (optimizer_.proof) outcome.set_unsolvable(*optimizer_.proof);
  }

  // Improvers have the even places. It returns once `is_enough`, and keeps its best at a limit.
  void run(int size, absl::FunctionRef<bool()> is_enough) {
    if (optimizer_.proof) return;
    for (int place = 0; place < size; ++place) {
      members_.emplace_back(place % 2 == 0 ? optimizer_.improve : optimizer_.prove, place / 2,
                            runtime_);
    }
    const auto forecast = runtime_.expect([&] { return runtime_.effort() * pessimism(); });
    const absl::Cleanup even_at_a_limit = [&] { report(); };
    while (lower_ < upper_ && outcome_.status != Status::unsolvable && !is_enough()) {
      if (runtime_.max_depth() && lower_ > *runtime_.max_depth()) throw LimitReached(Limit::depth);
      if (!play_round()) return;
    }
  }

  std::uint64_t played() const { return played_; }  // the effort of each member
  bool has_solution() const { return upper_ != Bounds::kNoSolution; }

 private:
  // The relaxations suit roomy puzzles. A wide gap shows a tight one, which the searches do better.
  double pessimism() const {
    constexpr double kWorst = 100;
    if (has_solution())
      return std::clamp(kWorst * (2.0 * (upper_ - lower_) / upper_ - 0.5), 1.0, kWorst);
    return std::clamp(2e-7 * runtime_.effort() / (lower_ + 10), 1.0, kWorst);
  }

  // Returns whether any member was left to play.
  bool play_round() {
    std::vector<Teammate*> playing;
    for (Teammate& member : members_) {
      if (!member.has_ended()) playing.push_back(&member);
    }
    const std::uint64_t turn = std::clamp<std::uint64_t>(played_ / 8, 200'000, 20'000'000);
    played_ += turn;
    runtime_.spend_shared(turn * playing.size());
    for (Teammate* member : playing) {
      member->bounds.lower = lower_;
      member->memory().set_limit(member->memory().used() +
                                 runtime_.memory().unreserved() / playing.size());
    }
    runtime_.parallel_for(playing.size(),
                          [&](std::size_t at, int) { playing[at]->take_turn(turn); });
    gather();
    // A member that has outgrown the memory leaves the rest to go on.
    for (const Teammate* member : playing) {
      if (!member->failure()) continue;
      outcome_.limit = limit_met_by([&] { std::rethrow_exception(member->failure()); });
      if (outcome_.limit != Limit::memory) throw LimitReached(*outcome_.limit);
    }
    return !playing.empty();
  }

  void gather() {
    std::size_t bytes = 0;
    for (Teammate& member : members_) {
      outcome_.cost += std::exchange(member.bounds.cost, {});
      bytes += member.memory().used();
      lower_ = std::max(lower_, member.bounds.lower);
      if (member.bounds.proof) outcome_.set_unsolvable(*member.bounds.proof);
      if (member.bounds.length >= upper_) continue;
      upper_ = member.bounds.length;
      best_ = &member.bounds;
    }
    if (lower_ > upper_ || (has_solution() && outcome_.status == Status::unsolvable)) {
      best_ = nullptr;
      throw std::logic_error("a solution is shorter than the proven bound");
    }
    outcome_.lower_bound = lower_;
    runtime_.bounds(lower_, has_solution() ? std::optional(upper_) : std::nullopt);
    memory_.resize(std::min(bytes, memory_.bytes() + runtime_.memory().unreserved()));
    for (std::size_t prover = 1; prover < members_.size(); prover += 2) {
      std::any& advice = members_[prover].bounds.advice;
      if (advice.has_value()) members_[prover - 1].bounds.advice = std::exchange(advice, {});
    }
    if (++rounds_ % 8 != 0 || upper_ == shared_length_) return;
    shared_length_ = upper_;
    const auto moves = std::make_shared<const Transfers>(best_->moves());
    for (Teammate& member : members_) member.bounds.shared = moves;
  }

  void report() {
    if (lower_ == upper_ || outcome_.status == Status::unsolvable) outcome_.limit = std::nullopt;
    if (best_ == nullptr || upper_ > runtime_.max_depth().value_or(upper_)) return;
    outcome_.status = Status::solved;
    outcome_.length = upper_;
    outcome_.optimal = lower_ == upper_;
    const Layout& layout = problem_.domain->layout();
    const auto moves = std::make_shared<const Transfers>(best_->moves());
    set_changes(
        outcome_, layout, problem_.start,
        [moves, layout, start = problem_.start](const auto& visit) {
          Valuation values = layout.unpack(start);
          for (const auto [from, to] : *moves) {
            values[to] = std::exchange(values[from], 0);
            visit(std::array<Rule::Change, 2>{{{from, values[to], 0}, {to, 0, values[to]}}});
          }
        });
  }

  const Problem& problem_;
  Runtime& runtime_;
  Outcome& outcome_;
  Optimizer optimizer_;
  Reservation memory_;
  std::deque<Teammate> members_;
  std::uint64_t lower_ = 0, upper_ = Bounds::kNoSolution, shared_length_ = Bounds::kNoSolution;
  const Bounds* best_ = nullptr;
  std::uint64_t played_ = 0, rounds_ = 0;
};

}  // namespace

void anytime_search(const Problem& problem, const Request& request, Runtime& runtime,
                    Outcome& outcome) {
  constexpr int kMostMembers = 16;
  const int size =
      request.method == Method::automatic ? std::clamp(runtime.threads(), 2, kMostMembers) : 2;
  Team(problem, runtime, outcome).run(size, [] { return false; });
  if (runtime.max_depth() && outcome.lower_bound > *runtime.max_depth() &&
      outcome.status == Status::limit)
    throw LimitReached(Limit::depth);
}

Outcome search_briefly(const Problem& problem, std::optional<std::uint64_t> effort_per_move,
                       Runtime& runtime) {
  constexpr std::uint64_t kMostForFirst = 100'000;
  Outcome outcome;
  outcome.method = "anytime";
  outcome.limit = limit_met_by([&] {
    runtime.execute([&] {
      Team team(problem, runtime, outcome);
      const Integer last = effort_per_move.value_or(kMostForFirst) * outcome.lower_bound;
      team.run(effort_per_move ? 2 : 1,
               [&] { return (!effort_per_move && team.has_solution()) || team.played() > last; });
    });
  });
  return outcome;
}

}  // namespace geodesic

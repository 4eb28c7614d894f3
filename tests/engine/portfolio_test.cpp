#include "engine/search/portfolio.h"

#include <gtest/gtest.h>

#include <thread>

#include "engine/core/input_error.h"

namespace geodesic {
namespace {

void spend(Runtime& runtime, int milliseconds) {
  for (int step = 0; step < milliseconds; ++step) runtime.spend(1'000'000);
}

Attempt solving(const std::string& name, int effort, std::chrono::milliseconds delay = {}) {
  return {name, [=](Runtime& runtime, Outcome& outcome) {
            std::this_thread::sleep_for(delay);
            spend(runtime, effort);
            outcome.set_shortest(7);
          }};
}

Attempt endless(int lower_bound) {
  return {"endless", [=](Runtime& runtime, Outcome& outcome) {
            outcome.lower_bound = lower_bound;
            for (;;) spend(runtime, 1);
          }};
}

Attempt guessing(int length) {
  return {"guess", [=](Runtime&, Outcome& outcome) {
            outcome.status = Status::solved;
            outcome.length = length;
          }};
}

Attempt stopping(Limit limit, int lower_bound) {
  return {"stopped", [=](Runtime&, Outcome& outcome) {
            outcome.lower_bound = lower_bound;
            throw LimitReached(limit);
          }};
}

TEST(Portfolio, TheLeastEffortWinsHoweverSlowByTheClock) {
  for (const int threads : {1, 2, 8}) {
    Runtime runtime({.threads = threads});
    Attempt parallel = endless(0);
    parallel.is_parallel = true;
    const Outcome outcome =
        run_portfolio({endless(0), solving("quick", 31), parallel, guessing(9),
                       solving("frugal", 30, std::chrono::milliseconds(20)), solving("tied", 30)},
                      runtime);
    EXPECT_EQ(outcome.method, "frugal");
    EXPECT_TRUE(outcome.optimal);
    EXPECT_EQ(runtime.memory().used(), 0);
  }
}

TEST(Portfolio, AnInterruptKeepsTheBestBound) {
  std::atomic<bool> interrupt = false;
  Runtime runtime({.threads = 1, .interrupt = &interrupt});
  const Attempt interrupting{"", [&](Runtime&, Outcome&) { interrupt = true; }, 5'000'000};
  const Outcome outcome = run_portfolio({endless(3), endless(5), interrupting}, runtime);
  EXPECT_EQ(outcome.status, Status::limit);
  EXPECT_EQ(outcome.limit, Limit::interrupt);
  EXPECT_EQ(outcome.lower_bound, 5);
}

TEST(Portfolio, ASequenceIsOptimalOnlyIfItMeetsTheBound) {
  Runtime runtime({.threads = 2});
  for (const int bound : {8, 9}) {
    const Outcome outcome =
        run_portfolio({stopping(Limit::memory, bound), guessing(12), guessing(9)}, runtime);
    EXPECT_EQ(outcome.status, Status::solved);
    EXPECT_EQ(outcome.length, 9);
    EXPECT_EQ(outcome.lower_bound, bound);
    EXPECT_EQ(outcome.optimal, bound == 9);
  }
}

TEST(Portfolio, ASequencePastTheDepthLimitIsNotGiven) {
  Runtime runtime({.threads = 2, .max_depth = 8});
  EXPECT_EQ(run_portfolio({stopping(Limit::memory, 2), guessing(9)}, runtime).status,
            Status::limit);
}

TEST(Portfolio, AnAttemptThatOutgrewItsShareGetsAllTheMemory) {
  Runtime runtime({.threads = 1});
  const std::size_t most = runtime.memory().available() / 4 * 3;
  const Attempt hungry{"hungry", [&](Runtime& part, Outcome& outcome) {
                         const Reservation taken(part.memory(), most);
                         outcome.set_shortest(7);
                       }};
  Attempt late = guessing(9);
  late.handicap = 5'000'000;
  EXPECT_EQ(run_portfolio({late, hungry, late}, runtime).length, 7);
  EXPECT_EQ(run_portfolio({hungry, endless(0)}, runtime).length, 7);
}

TEST(Portfolio, AnErrorInOneAttemptStopsThemAll) {
  Runtime runtime({.threads = 2});
  const Attempt failing{"", [](Runtime&, Outcome&) { throw InputError("no"); }};
  EXPECT_THROW(run_portfolio({endless(0), failing}, runtime), InputError);
}

}  // namespace
}  // namespace geodesic

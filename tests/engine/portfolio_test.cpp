#include "engine/plan/portfolio.h"

#include <gtest/gtest.h>

#include <thread>

#include "engine/model/errors.h"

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
        run_portfolio({endless(0), solving("quick", 40), parallel, guessing(9),
                       solving("frugal", 30, std::chrono::milliseconds(20)), solving("tied", 30)},
                      runtime);
    EXPECT_EQ(outcome.method, "frugal");
    EXPECT_TRUE(outcome.optimal);
    EXPECT_EQ(runtime.memory().used(), 0);
  }
}

// Spends `effort` and then solves, and tells the race that it will need `expected`.
Attempt forecasting(const std::string& name, int effort, double expected, int& spent) {
  return {name, [=, &spent](Runtime& runtime, Outcome& outcome) {
            const auto forecast = runtime.expect([&] { return expected * 1e6; });
            for (; spent < effort; ++spent) spend(runtime, 1);
            outcome.set_shortest(7);
          }};
}

TEST(Portfolio, AHopelessAttemptGetsLittleButIsNotEndedByAWrongForecast) {
  for (const int threads : {1, 2}) {
    Runtime runtime({.threads = threads});
    int hopeless = 0;
    int likely = 0;
    EXPECT_EQ(run_portfolio({forecasting("hopeless", 1'000'000, 1e12, hopeless),
                             forecasting("likely", 10'000, 1e4, likely)},
                            runtime)
                  .method,
              "likely");
    // A thread that would otherwise be idle may take it some way ahead.
    EXPECT_LT(hopeless, threads == 1 ? 1000 : 4000);
    hopeless = likely = 0;
    EXPECT_EQ(run_portfolio({forecasting("modest", 1000, 1e12, hopeless),
                             forecasting("boastful", 1'000'000, 1, likely)},
                            runtime)
                  .method,
              "modest");
  }
}

TEST(Portfolio, WorkThatIsSharedIsDoneOnceWhateverThreadsComeAndGo) {
  Runtime runtime({.threads = 3});
  std::vector<int> visits(20'000);
  Attempt sharing{"sharing", [&](Runtime& part, Outcome& outcome) {
                    for (int round = 0; round < 200; ++round) {
                      part.spend_shared(3'000'000);
                      part.parallel_for(visits.size(), [&](std::size_t at, int) { ++visits[at]; });
                    }
                    outcome.set_shortest(7);
                  }};
  sharing.is_parallel = true;
  EXPECT_EQ(run_portfolio({endless(0), sharing, endless(0)}, runtime).method, "sharing");
  EXPECT_EQ(std::ranges::count(visits, 200), visits.size());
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

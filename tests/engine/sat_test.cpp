// The minimizer against trying every assignment.

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "engine/sat/minimizer.h"
#include "engine/sat/order_theory.h"

namespace geodesic {
namespace {

// Its first variables order pairs of events, and each variable has a weight.
struct RandomFormula {
  static constexpr unsigned kVariables = 10, kOrders = 5, kEvents = 4;

  explicit RandomFormula(unsigned seed) {
    std::mt19937 random(seed);
    for (unsigned variable = 0; variable < kVariables; ++variable) weights.push_back(random() % 4);
    while (orders.size() < kOrders) {
      const unsigned first = random() % kEvents;
      orders.emplace_back(first, (first + 1 + random() % (kEvents - 1)) % kEvents);
    }
    clauses.resize(15 + random() % 30);
    for (auto& clause : clauses) {
      for (int count = 0; count < 3; ++count)
        clause.emplace_back(random() % kVariables, random() % 3 != 0);
    }
  }

  std::optional<unsigned> least_cost() const {
    std::optional<unsigned> least;
    std::array<unsigned, kEvents> times{0, 1, 2, 3};
    do {
      unsigned ordered = 0;
      for (unsigned at = 0; at < kOrders; ++at)
        ordered |= (times[orders[at].first] < times[orders[at].second] ? 1U : 0U) << at;
      for (unsigned values = ordered; values < 1 << kVariables; values += 1 << kOrders) {
        const auto holds = [&](auto literal) {
          return (values >> literal.first & 1) == literal.second;
        };
        if (!std::ranges::all_of(
                clauses, [&](const auto& clause) { return std::ranges::any_of(clause, holds); }))
          continue;
        unsigned cost = 0;
        for (unsigned at = 0; at < kVariables; ++at) cost += (values >> at & 1) * weights[at];
        least = std::min(cost, least.value_or(cost));
      }
    } while (std::ranges::next_permutation(times).found);
    return least;
  }

  std::vector<unsigned> weights;
  std::vector<std::pair<unsigned, unsigned>> orders;
  std::vector<std::vector<std::pair<unsigned, bool>>> clauses;
};

TEST(Minimizer, FindsTheLeastCostOrThatThereIsNoModel) {
  Runtime runtime({.threads = 1});
  unsigned unsatisfiable = 0;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    const RandomFormula formula(seed);
    SatSolver solver(runtime, false);
    OrderTheory order(solver);
    Minimizer minimizer(solver);
    for (unsigned event = 0; event < RandomFormula::kEvents; ++event)
      order.add_event(0, std::nullopt);
    Clause variables;
    for (const auto& [earlier, later] : formula.orders)
      variables.push_back(order.add_order({earlier, later}));
    while (variables.size() < RandomFormula::kVariables)
      variables.push_back(solver.add_variable(false));
    for (const auto& clause : formula.clauses) {
      Clause literals;
      for (const auto& [variable, value] : clause)
        literals.push_back(value ? variables[variable] : ~variables[variable]);
      solver.add_clause(literals);
    }
    for (unsigned at = 0; at < variables.size(); ++at)
      minimizer.add_cost(variables[at], formula.weights[at], 0, nullptr);
    unsigned bound = 0;
    const bool has_model = minimizer.run([](bool is_cheapest) { return !is_cheapest; },
                                         [&](unsigned weight, auto) { bound += weight; });
    ASSERT_EQ(has_model ? std::optional(bound) : std::nullopt, formula.least_cost()) << seed;
    unsatisfiable += has_model ? 0 : 1;
  }
  EXPECT_GT(unsatisfiable, 20);
}

TEST(SatSolver, RefutesThePigeonholeFormulaAcrossManyForgettings) {
  constexpr int kHoles = 8;
  Runtime runtime({.threads = 1});
  SatSolver solver(runtime, false);
  std::vector<Clause> pigeons(kHoles + 1);
  for (std::size_t pigeon = 0; pigeon < pigeons.size(); ++pigeon) {
    for (int hole = 0; hole < kHoles; ++hole) {
      pigeons[pigeon].push_back(solver.add_variable(false));
      for (std::size_t other = 0; other < pigeon; ++other)
        solver.add_clause({~pigeons[pigeon][hole], ~pigeons[other][hole]});
    }
  }
  const Literal last_needs_one = solver.add_variable(false);
  pigeons.back().push_back(~last_needs_one);
  for (const Clause& holes : pigeons) solver.add_clause(holes);
  EXPECT_EQ(solver.sweep({&last_needs_one, 1}, UINT32_MAX).at(0), Clause{last_needs_one});
  EXPECT_GT(solver.conflicts(), 8000);
  EXPECT_TRUE(solver.sweep({}, UINT32_MAX).empty() && solver.has_model());
}

TEST(SatSolver, InCheckingModeRefusesAClauseThatTheWitnessBreaks) {
  Runtime runtime({.threads = 1});
  SatSolver solver(runtime, true);
  const Literal known = solver.add_variable(true);
  EXPECT_THROW(solver.add_clause({~known, kFalse}), std::logic_error);
}

}  // namespace
}  // namespace geodesic

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <deque>
#include <functional>

#include "engine/sat/solver.h"

namespace geodesic {

// Finds the least cost of a model, by the core-guided method OLL. It assumes every cost literal
// false. A core of them raises the lower bound by its least weight; then one of its literals is
// allowed, and a totalizer charges for the second. The bound holds at every moment.
//
// The formula may be a relaxation that grows: by clauses that every real solution satisfies.
class Minimizer {
 public:
  using Report =
      absl::FunctionRef<void(std::uint32_t weight, std::span<const std::uint32_t> sites)>;

  explicit Minimizer(SatSolver& solver) : solver_(solver) {}

  // A literal costs at most once. `extend` is called once after it has first been in a core, and
  // may add the costs that only arise if it is true. `site` is a number of the caller's.
  void add_cost(Literal literal, std::uint32_t weight, std::uint32_t site,
                std::function<void()> extend);

  // `refine` is shown each model, and told if it has the least cost. It may extend the formula, and
  // returns whether to go on. `report` is told what each core adds to the lower bound, and its
  // sites. Returns false if there is no model.
  bool run(absl::FunctionRef<bool(bool is_cheapest)> refine, Report report);

  // That no cost is paid beyond those that the cores allow.
  Clause assumptions() const;

 private:
  struct Term {
    Literal literal;
    std::uint32_t weight, site;
    std::function<void()> extend;
  };
  // A node of a totalizer. Its outputs say that at least 1, 2... of its inputs are true.
  struct Counter {
    std::size_t inputs;
    std::uint32_t left = 0, right = 0;
    absl::InlinedVector<Literal, 2> outputs = {};
  };

  Term& term_of(Literal assumption) { return terms_[numbers_.at(assumption.variable())]; }
  void shrink(Clause& core);
  void relax(const Clause& core, Report report);
  std::uint32_t count(std::span<const Literal> inputs);
  Literal at_least(std::uint32_t counter, std::size_t amount);
  void charge_from(std::uint32_t counter, std::size_t amount, std::uint32_t weight,
                   std::uint32_t site);

  SatSolver& solver_;
  std::vector<Term> terms_;
  absl::flat_hash_map<std::uint32_t, std::size_t> numbers_;  // of the terms, by variable
  std::deque<Counter> counters_;
  // Extensions wait until the other assumptions can all hold, which keeps the cores disjoint.
  std::vector<std::function<void()>> waiting_;
};

}  // namespace geodesic

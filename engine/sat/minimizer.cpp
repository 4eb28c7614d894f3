#include "engine/sat/minimizer.h"

#include <algorithm>
#include <stdexcept>

namespace geodesic {

void Minimizer::add_cost(Literal literal, std::uint32_t weight, std::uint32_t site,
                         std::function<void()> extend) {
  if (!numbers_.emplace(literal.variable(), terms_.size()).second)
    throw std::logic_error("a literal costs twice");
  terms_.push_back({literal, weight, site, std::move(extend)});
}

bool Minimizer::run(absl::FunctionRef<bool(bool)> refine, Report report) {
  const auto is_charged = [&](Literal assumption) { return term_of(assumption).weight > 0; };
  for (std::uint64_t patience = 200;;) {
    std::vector<Clause> cores = solver_.sweep(assumptions(), patience);
    const bool has_model = solver_.has_model();
    if (has_model && !refine(waiting_.empty())) return true;
    if (cores.empty() && !has_model && waiting_.empty()) {
      patience *= 2;
    } else if (cores.empty()) {
      for (const auto& extend : std::exchange(waiting_, {})) extend();
    }
    std::ranges::stable_sort(cores, {}, &Clause::size);
    for (Clause& core : cores) {
      if (!std::ranges::all_of(core, is_charged)) continue;
      shrink(core);
      if (core.empty()) return false;
      relax(core, report);
    }
  }
}

Clause Minimizer::assumptions() const {
  Clause all;
  for (const Term& term : terms_) {
    if (term.weight > 0) all.push_back(~term.literal);
  }
  return all;
}

// First by solving it again, and then by leaving out one literal at a time, on small budgets.
void Minimizer::shrink(Clause& core) {
  constexpr SatSolver::Budget kForOne{20, 200};
  constexpr std::uint64_t kMostConflicts = 300;
  for (int round = 0; round < 4 && core.size() > 1; ++round) {
    std::optional<Clause> smaller =
        solver_.find_core(core, {5 * kForOne.conflicts, 5 * kForOne.decisions});
    if (!smaller || smaller->size() >= core.size()) break;
    core = std::move(*smaller);
  }
  const std::uint64_t last_conflict = solver_.conflicts() + kMostConflicts;
  // Those that must stay gather at the front.
  for (std::size_t needed = 0;
       needed < core.size() && core.size() > 1 && solver_.conflicts() < last_conflict;) {
    std::optional<Clause> smaller =
        solver_.find_core(std::span(core).first(core.size() - 1), kForOne);
    if (!smaller) {
      std::rotate(core.begin() + needed++, core.end() - 1, core.end());
      continue;
    }
    std::ranges::sort(*smaller);
    const auto is_left_out = [&](Literal literal) {
      return !std::ranges::binary_search(*smaller, literal);
    };
    needed -= std::ranges::count_if(std::span(core).first(needed), is_left_out);
    std::erase_if(core, is_left_out);
  }
}

void Minimizer::relax(const Clause& core, Report report) {
  std::uint32_t weight = UINT32_MAX;
  for (const Literal assumption : core) weight = std::min(weight, term_of(assumption).weight);
  Clause costs;
  std::vector<std::uint32_t> sites;
  for (const Literal assumption : core) {
    Term& term = term_of(assumption);
    term.weight -= weight;
    if (term.extend) waiting_.push_back(std::exchange(term.extend, nullptr));
    costs.push_back(term.literal);
    sites.push_back(term.site);
  }
  report(weight, sites);
  solver_.add_clause(costs);
  std::ranges::sort(costs);
  waiting_.emplace_back(
      [this, costs, weight, site = sites.front()] { charge_from(count(costs), 2, weight, site); });
}

std::uint32_t Minimizer::count(std::span<const Literal> inputs) {
  Counter counter{inputs.size()};
  if (inputs.size() == 1) {
    counter.outputs = {inputs.front()};
  } else {
    counter.left = count(inputs.first(inputs.size() / 2));
    counter.right = count(inputs.subspan(inputs.size() / 2));
  }
  counters_.push_back(counter);
  return counters_.size() - 1;
}

Literal Minimizer::at_least(std::uint32_t counter, std::size_t amount) {
  auto& [inputs, left, right, outputs] = counters_[counter];
  if (amount == 0 || amount > inputs) return amount == 0 ? kTrue : kFalse;
  while (outputs.size() < amount) {
    std::vector<std::pair<Literal, Literal>> ways;
    bool witness = false;
    for (std::size_t share = 0; share <= outputs.size() + 1; ++share) {
      const Literal some = at_least(left, share);
      ways.emplace_back(some, at_least(right, outputs.size() + 1 - share));
      witness = witness || (solver_.witness(some) && solver_.witness(ways.back().second));
    }
    outputs.push_back(solver_.add_variable(witness));
    for (const auto& [some, others] : ways) solver_.add_clause({~some, ~others, outputs.back()});
  }
  return outputs[amount - 1];
}

void Minimizer::charge_from(std::uint32_t counter, std::size_t amount, std::uint32_t weight,
                            std::uint32_t site) {
  if (amount > counters_[counter].inputs) return;
  add_cost(at_least(counter, amount), weight, site,
           [=, this] { charge_from(counter, amount + 1, weight, site); });
}

}  // namespace geodesic

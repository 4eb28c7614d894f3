#include "puzzles/families/permutations/problem.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "engine/breadth_first/cosets/coset_sweep.h"
#include "engine/model/rule_builder.h"
#include "engine/model/rule_domain.h"
#include "puzzles/families/permutations/shapes.h"

namespace geodesic {
namespace {

using Orbit = std::vector<std::uint16_t>;

std::vector<std::uint16_t> values_on(const Orbit& orbit, const Permutations::Position& position) {
  std::vector<std::uint16_t> values;
  for (const std::uint16_t place : orbit) values.push_back(position[place].value);
  std::ranges::sort(values);
  return values;
}

int orientations_of(const Permutations& puzzle, std::size_t place, std::size_t value) {
  return puzzle.is_unoriented[value] ? 1 : puzzle.orientations[place];
}

std::optional<std::string> why_out_of_reach(const TurnsDomain& domain) {
  const Permutations& puzzle = domain.puzzle();
  for (const Orbit& orbit : domain.orbits()) {
    if (values_on(orbit, puzzle.start) == values_on(orbit, puzzle.goal)) continue;
    return absl::StrCat("the start and the goal have different pieces on the places that moves ",
                        "join to place ", orbit.front());
  }
  if (domain.is_goal_in_group()) return std::nullopt;
  return "the permutation from the start to the goal is not in the group of the moves";
}

// Every arrangement of each orbit's pieces. Returns whether to go on.
bool list_positions(const TurnsDomain& domain, std::size_t number, Permutations::Position& position,
                    const StateVisitor& visit, Runtime& runtime) {
  const Permutations& puzzle = domain.puzzle();
  if (number == domain.orbits().size()) return visit(domain.pack(position));
  const Orbit& orbit = domain.orbits()[number];
  const auto turn_on = [&](std::size_t place) {
    auto& [value, orientation] = position[place];
    orientation = (orientation + 1) % orientations_of(puzzle, place, value);
    return orientation != 0;
  };
  const auto is_forbidden = [&](std::size_t place) {
    return puzzle.forbidden.contains({place, position[place].value});
  };
  std::vector<std::uint16_t> values = values_on(orbit, puzzle.start);
  do {
    runtime.poll();
    for (std::size_t at = 0; at < orbit.size(); ++at) position[orbit[at]] = {values[at], 0};
    for (bool has_more = std::ranges::none_of(orbit, is_forbidden); has_more;
         has_more = std::ranges::any_of(orbit, turn_on)) {
      if (!list_positions(domain, number + 1, position, visit, runtime)) return false;
    }
  } while (std::ranges::next_permutation(values).found);
  return true;
}

Integer count_positions(const TurnsDomain& domain) {
  Integer count = 1;
  for (const Orbit& orbit : domain.orbits()) {
    std::map<std::uint16_t, int> copies;
    for (int placed = 0; const std::uint16_t value : values_on(orbit, domain.puzzle().start))
      count =
          count * ++placed * orientations_of(domain.puzzle(), orbit[0], value) / ++copies[value];
  }
  return count;
}

// A rule for each way to fill the places that a move changes.
std::vector<Rule> rules_of(const TurnsDomain& domain) {
  const Permutations& puzzle = domain.puzzle();
  std::vector<RuleBuilder::Tests> forbidden;
  for (const auto& [place, value] : puzzle.forbidden) {
    const int count = puzzle.orientations[place];
    forbidden.push_back(
        {{static_cast<std::uint32_t>(place), ~Word{0} >> (64 - count) << value * count}});
  }
  RuleBuilder builder(domain.layout(), forbidden, INT64_MAX);
  Valuation codes(puzzle.places());
  for (std::size_t turn = 0; turn < domain.forward_turns().size(); ++turn) {
    std::vector<Rule::Change> changes;
    const auto count_on = [&](const Rule::Change& change) {
      codes[change.variable] = (change.from + 1) % domain.layout().range(change.variable);
      return codes[change.variable] != 0;
    };
    do {
      changes.clear();
      domain.apply(turn, codes.data(), [&](std::uint32_t place, std::uint32_t code) {
        changes.push_back({place, codes[place], code});
      });
      builder.add({}, {}, changes);
    } while (std::ranges::any_of(changes, count_on));
  }
  return builder.take();
}

bool has_few_rules(const TurnsDomain& domain) {
  const Valuation codes(domain.puzzle().places());
  double rules = 0;
  for (std::size_t turn = 0; turn < domain.forward_turns().size(); ++turn) {
    double ways = 1;
    domain.apply(turn, codes.data(),
                 [&](std::size_t place, std::uint32_t) { ways *= domain.layout().range(place); });
    rules += ways;
  }
  return can_have_rules(domain.layout()) && rules <= 20'000;
}

std::shared_ptr<const ShapeRanking> rank_all(const std::shared_ptr<const TurnsDomain>& domain,
                                             StateView start, Runtime& runtime) {
  const std::vector<bool> all(domain->puzzle().places(), true);
  return ShapeRanking::of(domain, Shapes(*domain, domain->unpack(start), all, true), runtime);
}

}  // namespace

Problem problem_of(const std::shared_ptr<const TurnsDomain>& domain) {
  const Permutations& puzzle = domain->puzzle();
  Problem problem{.domain = domain,
                  .start = domain->pack(puzzle.start),
                  .goal = domain->pack(puzzle.goal),
                  .heuristics = offer_patterns(domain),
                  .why_unsolvable = [domain](Runtime&) { return why_out_of_reach(*domain); }};
  problem.why_no_rules = "needs moves that each change few places; use auto";
  if (has_few_rules(*domain)) problem.rules = [domain] { return rules_of(*domain); };
  problem.list_states = [domain](const StateVisitor& visit, Runtime& runtime) {
    Permutations::Position position = domain->puzzle().start;
    list_positions(*domain, 0, position, visit, runtime);
  };
  if (domain->is_group() && domain->reversible()) {
    const State typical = why_out_of_reach(*domain) ? problem.start : *problem.goal;
    problem.like_components = [=] { return LikeComponents{count_positions(*domain), {typical}}; };
  }
  if (domain->is_group() && domain->state_bound() <= 1e13) {
    problem.ranking = [domain, start = problem.start] {
      Runtime runtime({.threads = 1, .is_guest = true});
      auto ranking = rank_all(domain, start, runtime);
      if (!ranking) throw LimitReached(Limit::memory);
      return ranking;
    };
  }
  problem.known.domain = domain.get();
  if (domain->state_bound() > 1e15) return problem;
  problem.known.bitmap = [domain](StateView start, StateView, Runtime& runtime) {
    const auto ranking = rank_all(domain, start, runtime);
    return ranking ? offer_coset_sweeps(ranking->graph(), ranking) : nullptr;
  };
  return problem;
}

}  // namespace geodesic

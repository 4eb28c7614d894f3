#include "puzzles/families/hanoi/problem.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <bitset>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/model/rule_domain.h"
#include "engine/runtime/runtime.h"
#include "puzzles/families/hanoi/ranking.h"
#include "puzzles/families/hanoi/referee.h"
#include "puzzles/families/packed/misplaced.h"

namespace geodesic {
namespace {

// Adds one size at a time, and turns back as soon as a disk does not fit.
class PositionLister {
 public:
  PositionLister(const HanoiDomain& domain, ListShare share, const StateVisitor& visit,
                 Runtime& runtime)
      : domain_(domain),
        share_(share),
        hanoi_(domain.hanoi()),
        visit_(visit),
        runtime_(runtime),
        state_(domain.words()),
        stacks_(hanoi_.sizes + 1, Hanoi::Stacks(hanoi_.pegs.size())) {}

  // Returns whether to go on.
  bool list_from(std::uint32_t size) {
    if (size == hanoi_.sizes / 2 && !share_.takes_next()) return true;
    if (size == hanoi_.sizes) return visit_(state_);
    runtime_.poll();
    for (std::uint32_t number = 0; number < domain_.arrangements().count(); ++number) {
      Hanoi::Stacks& stacks = stacks_[size + 1] = stacks_[size];
      if (!domain_.insert(stacks, size, number) || !may_become_legal(stacks, size)) continue;
      domain_.layout().set(state_, size, number);
      if (!list_from(size + 1)) return false;
    }
    return true;
  }

 private:
  bool may_become_legal(const Hanoi::Stacks& stacks, std::uint32_t largest) const {
    const bool can_be_parted = !hanoi_.stacks_are_sorted() && largest + 1 < hanoi_.sizes;
    for (Peg peg = 0; peg < stacks.size(); ++peg) {
      for (std::size_t height = 0; height < stacks[peg].size(); ++height) {
        const Misfit misfit =
            misfit_of(hanoi_, stacks[peg][height], peg, std::span(stacks[peg]).first(height));
        if (misfit != Misfit::none && (misfit != Misfit::rainbow || !can_be_parted)) return false;
      }
    }
    return true;
  }

  const HanoiDomain& domain_;
  ListShare share_;
  const Hanoi& hanoi_;
  const StateVisitor& visit_;
  Runtime& runtime_;
  State state_;
  std::vector<Hanoi::Stacks> stacks_;  // by how many sizes they hold
};

// Faces and lifts would leave most ranks unused.
bool suits_ranks(const HanoiDomain& domain) {
  const Hanoi& hanoi = domain.hanoi();
  return hanoi.stacks_are_sorted() && !hanoi.has_faces() &&
         hanoi.sizes <= HanoiRanking::kMostSizes &&
         domain.layout().combinations() <= HanoiRanking::kMostRanks;
}

std::optional<std::string> find_stranded_disk(const HanoiDomain& domain, const Problem& problem) {
  const Hanoi& hanoi = domain.hanoi();
  std::array<std::bitset<Hanoi::kMostPegs>, Hanoi::kMostPegs> reaches;
  for (Peg peg = 0; peg < hanoi.pegs.size(); ++peg) reaches[peg].set(peg);
  for (Peg round = 0; round < hanoi.pegs.size(); ++round) {
    for (const auto& [from, to] : hanoi.arcs) reaches[from] |= reaches[to];
  }
  for (std::uint32_t disk = 0; disk < hanoi.disks(); ++disk) {
    const Peg from = domain.layout().get(problem.start, disk);
    const Peg to = domain.layout().get(*problem.goal, disk);
    if (reaches[from][to]) continue;
    return absl::StrCat("no arcs lead disk ", disk + 1, " from peg ", hanoi.pegs[from], " to peg ",
                        hanoi.pegs[to]);
  }
  return std::nullopt;
}

void add_plain_facts(const std::shared_ptr<const HanoiDomain>& domain, Problem& problem) {
  const Hanoi& hanoi = domain->hanoi();
  const Layout& layout = domain->layout();
  if (problem.goal) {
    problem.heuristics = {offer_misplaced(layout, *problem.goal, Zero::is_a_value),
                          offer_projections(plain_projections(*domain, *problem.goal))};
    problem.why_unsolvable = [proof = find_stranded_disk(*domain, problem)](Runtime&) {
      return proof;
    };
  }
  problem.known.list_share = [layout](ListShare share) {
    return combinations_passing(layout, {}, share);
  };
  problem.list_states = problem.known.list_share({});
  if (tests_in_plain_rules(hanoi) <= Factoring::kMostTests) {
    problem.rules = [domain] { return plain_rules(domain->hanoi().arcs, domain->hanoi().disks()); };
  }
  if (hanoi.pegs.size() == 3 && hanoi.has_every_arc())
    problem.known.closed_form = std::bind_front(solve_on_three_pegs, layout);
}

Hanoi with_largest_sizes(Hanoi hanoi, std::uint32_t sizes) {
  const std::uint32_t dropped = hanoi.sizes - sizes;
  hanoi.sizes = sizes;
  const auto shrink = [&](Hanoi::Stacks& stacks) {
    for (Hanoi::Stack& stack : stacks) {
      std::erase_if(stack, [&](Hanoi::Disk disk) { return disk.size < dropped; });
      for (Hanoi::Disk& disk : stack) disk.size -= dropped;
    }
  };
  shrink(hanoi.start);
  std::ranges::for_each(hanoi.goals, shrink);
  return hanoi;
}

}  // namespace

std::vector<State> goals_of(const HanoiDomain& domain) {
  std::vector<State> goals;
  goals.reserve(domain.hanoi().goals.size());
  for (const Hanoi::Stacks& goal : domain.hanoi().goals) goals.push_back(domain.pack(goal));
  return goals;
}

void set_goals(Problem& problem, const Hanoi& hanoi, std::vector<State> goals) {
  if (goals.size() == 1) {
    problem.goal = goals.front();
    return;
  }
  std::ranges::sort(goals, state_less);
  const auto sorted = std::make_shared<const std::vector<State>>(std::move(goals));
  problem.is_goal = [sorted](StateView state) {
    return std::binary_search(sorted->begin(), sorted->end(), state, state_less);
  };
  problem.list_goals = [sorted](const StateVisitor& visit, Runtime&) {
    for (const State& goal : *sorted) {
      if (!visit(goal)) return;
    }
  };
  const Layout& layout = problem.domain->layout();
  // Where goals differ only in faces, any legal state that agrees with some in each variable is
  // one.
  if (!can_have_rules(layout) || !hanoi.has_faces()) return;
  problem.goal_tests.emplace();
  for (std::uint32_t variable = 0; variable < layout.variables(); ++variable) {
    Word allowed = 0;
    for (const State& goal : *sorted) allowed |= Word{1} << layout.get(goal, variable);
    problem.goal_tests->push_back({variable, allowed});
  }
}

Projectable plain_projections(const HanoiDomain& domain, StateView pegs) {
  std::vector<Word> goal;
  for (const Peg peg : domain.layout().unpack(pegs)) goal.push_back(Word{1} << peg);
  // Any run of disks is a tower by itself, also where the rules of the whole would be too many.
  return {domain.layout(), std::move(goal),
          [arcs = domain.hanoi().arcs](std::uint32_t, std::uint32_t disks) {
            return plain_rules(arcs, disks);
          }};
}

Problem problem_of(const std::shared_ptr<const HanoiDomain>& domain) {
  const Hanoi& hanoi = domain->hanoi();
  Problem problem{
      .domain = domain, .start = domain->pack(hanoi.start), .symmetries = peg_symmetries(domain)};
  problem.known.domain = domain.get();
  if (hanoi.stacks_are_sorted()) {
    problem.known.smaller = [domain](std::size_t sizes) {
      return problem_of(std::make_shared<HanoiDomain>(with_largest_sizes(domain->hanoi(), sizes)));
    };
  }
  std::vector<State> goals = goals_of(*domain);
  // If all pegs are alike, gathering the disks on another than that of the largest only adds moves.
  if (hanoi.is_plain() && goals.size() > 1 && hanoi.has_every_arc())
    goals = {goals[domain->layout().get(problem.start, hanoi.sizes - 1)]};
  set_goals(problem, hanoi, std::move(goals));
  if (hanoi.is_plain()) {
    add_plain_facts(domain, problem);
    return problem;
  }
  problem.heuristics = offer_heuristics(domain);
  problem.why_unsolvable = [domain](Runtime& runtime) {
    return find_stranded_size(domain->hanoi(), runtime);
  };
  problem.known.list_share = [domain](ListShare share) {
    return [=](const StateVisitor& visit, Runtime& runtime) {
      PositionLister(*domain, share, visit, runtime).list_from(0);
    };
  };
  problem.list_states = problem.known.list_share({});
  add_rules(problem, domain);
  if (!problem.rules && suits_ranks(*domain)) {
    problem.ranking = [domain] { return std::make_shared<HanoiRanking>(domain); };
  }
  return problem;
}

}  // namespace geodesic

#include "puzzles/towers/puzzle.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "puzzles/graph/automorphisms.h"
#include "puzzles/hanoi/puzzle.h"
#include "puzzles/towers/domain.h"
#include "puzzles/towers/goals.h"
#include "puzzles/towers/patterns.h"
#include "puzzles/towers/ranking.h"
#include "puzzles/towers/referee.h"
#include "puzzles/towers/rules.h"
#include "puzzles/towers/scene.h"

namespace geodesic {
namespace {

// The engine keeps a table of images for each element of a group, and each value of a variable.
constexpr std::uint32_t kMostArrangementsForSymmetry = 1024;

// Permutations of like pegs that preserve the arcs, and move only pegs that are empty when fixed.
std::vector<Relabelling> find_symmetries(const TowersDomain& domain, std::span<const State> fixed,
                                         Runtime& runtime) {
  const Towers& towers = domain.towers();
  const Peg pegs = towers.pegs.size();
  std::vector<std::uint64_t> kinds;
  kinds.reserve(pegs);
  for (const Towers::Limits& limits : towers.limits) {
    kinds.push_back(std::ranges::find(towers.limits, limits) - towers.limits.begin());
  }
  for (const State& state : fixed) {
    const Towers::Stacks stacks = domain.unpack(state);
    for (Peg peg = 0; peg < pegs; ++peg) {
      if (!stacks[peg].empty()) kinds[peg] = pegs + peg;
    }
  }
  std::vector<std::vector<Peg>> successors(pegs);
  for (const auto& [from, to] : towers.arcs) successors[from].push_back(to);
  const auto successors_of = [&](Peg peg) { return std::span<const Peg>(successors[peg]); };

  const Arrangements& arrangements = domain.arrangements();
  std::vector<Relabelling> generators;
  for (const Permutation& image : find_automorphisms(kinds, successors_of, true, runtime)) {
    Relabelling& generator = generators.emplace_back();
    Arrangements::Piles moved(pegs);
    for (std::uint32_t number = 0; number < arrangements.count(); ++number) {
      for (Peg peg = 0; peg < pegs; ++peg) moved[image[peg]] = arrangements.piles(number)[peg];
      generator.values.push_back(arrangements.number_of(moved));
    }
  }
  return generators;
}

// Lists the legal positions, adding one size at a time.
class PositionLister {
 public:
  PositionLister(const TowersDomain& domain, const StateVisitor& visit, Runtime& runtime)
      : domain_(domain),
        towers_(domain.towers()),
        visit_(visit),
        runtime_(runtime),
        state_(domain.words()),
        stacks_(towers_.sizes + 1, Towers::Stacks(towers_.pegs.size())) {}

  // Returns whether to go on.
  bool list_from(std::uint32_t size) {
    if (size == towers_.sizes) return visit_(state_);
    runtime_.poll();
    for (std::uint32_t number = 0; number < domain_.arrangements().count(); ++number) {
      Towers::Stacks& stacks = stacks_[size + 1] = stacks_[size];
      if (!domain_.insert(stacks, size, number) || !may_become_legal(stacks, size)) continue;
      domain_.layout().set(state_, size, number);
      if (!list_from(size + 1)) return false;
    }
    return true;
  }

 private:
  bool may_become_legal(const Towers::Stacks& stacks, std::uint32_t largest) const {
    const bool can_be_parted = !towers_.stacks_are_sorted() && largest + 1 < towers_.sizes;
    for (Peg peg = 0; peg < stacks.size(); ++peg) {
      for (std::size_t height = 0; height < stacks[peg].size(); ++height) {
        const Misfit misfit =
            misfit_of(towers_, stacks[peg][height], peg, std::span(stacks[peg]).first(height));
        if (misfit != Misfit::none && (misfit != Misfit::rainbow || !can_be_parted)) return false;
      }
    }
    return true;
  }

  const TowersDomain& domain_;
  const Towers& towers_;
  const StateVisitor& visit_;
  Runtime& runtime_;
  State state_;
  std::vector<Towers::Stacks> stacks_;  // by how many sizes they hold
};

// Faces and lifts would leave most ranks unused.
bool suits_ranks(const TowersDomain& domain) {
  const Towers& towers = domain.towers();
  return towers.stacks_are_sorted() && !towers.has_faces() &&
         towers.sizes <= TowersRanking::kMostSizes &&
         domain.layout().combinations() <= TowersRanking::kMostRanks;
}

class TowersPuzzle final : public Puzzle {
 public:
  explicit TowersPuzzle(Towers towers)
      : domain_(std::make_shared<TowersDomain>(std::move(towers))) {}

  Problem problem() const override {
    const auto domain = domain_;
    Problem problem{
        .domain = domain,
        .start = domain->pack(towers().start),
        .heuristics = offer_heuristics(domain),
        .why_unsolvable =
            [domain](Runtime& runtime) { return find_stranded_size(domain->towers(), runtime); },
        .list_states =
            [domain](const StateVisitor& visit, Runtime& runtime) {
              PositionLister(*domain, visit, runtime).list_from(0);
            }};
    if (domain->arrangements().count() <= kMostArrangementsForSymmetry) {
      problem.symmetries = [domain](std::span<const State> fixed, Runtime& runtime) {
        return find_symmetries(*domain, fixed, runtime);
      };
    }
    std::vector<State> goals;
    for (const Towers::Stacks& goal : towers().goals) goals.push_back(domain->pack(goal));
    set_goals(problem, std::move(goals));
    add_rules(problem, domain);
    if (!problem.rules && suits_ranks(*domain)) {
      problem.ranking = [domain] { return std::make_shared<TowersRanking>(domain); };
    }
    return problem;
  }

  std::unique_ptr<Referee> referee() const override { return make_referee(towers()); }

  PieceKind piece_kind() const override { return {"disk", true}; }

  Move move_between(StateView before, StateView after) const override {
    const Layout& layout = domain_->layout();
    std::uint32_t size = 0;
    while (layout.get(before, size) == layout.get(after, size)) ++size;
    const auto* was = domain_->arrangements().summaries(layout.get(before, size));
    const auto* is = domain_->arrangements().summaries(layout.get(after, size));
    Move move{"", "", std::to_string(size + 1)};
    for (Peg peg = 0; peg < towers().pegs.size(); ++peg) {
      if (is[peg].height < was[peg].height) move.from = towers().pegs[peg];
      if (is[peg].height > was[peg].height) move.to = towers().pegs[peg];
    }
    return move;
  }

  nlohmann::json describe(StateView state) const override {
    const Towers::Stacks stacks = domain_->unpack(state);
    const bool numbers_suffice = !towers().has_colours() && !towers().has_faces();
    nlohmann::json pegs;
    for (Peg peg = 0; peg < stacks.size(); ++peg) {
      for (const Towers::Disk disk : stacks[peg]) {
        pegs[towers().pegs[peg]].push_back(numbers_suffice
                                               ? nlohmann::json(disk.size + 1)
                                               : nlohmann::json(name_of(towers(), disk)));
      }
    }
    return pegs;
  }

  Scene scene(const Runtime& /*runtime*/) const override { return scene_of(domain_); }

 private:
  const Towers& towers() const { return domain_->towers(); }

  std::shared_ptr<const TowersDomain> domain_;
};

bool is_plain(const Towers& towers) {
  for (Peg peg = 0; peg < towers.pegs.size(); ++peg) {
    if (towers.can_fill(peg)) return false;
  }
  return towers.disks_of_a_size() == 1 && !towers.has_faces() && towers.stacks_are_sorted() &&
         towers.rainbow == 0;
}

std::vector<Peg> peg_of_each_size(const Towers& towers, const Towers::Stacks& stacks) {
  std::vector<Peg> pegs(towers.sizes);
  for (Peg peg = 0; peg < stacks.size(); ++peg) {
    for (const Towers::Disk disk : stacks[peg]) pegs[disk.size] = peg;
  }
  return pegs;
}

}  // namespace

std::unique_ptr<Puzzle> make_puzzle(Towers towers) {
  if (!is_plain(towers)) return std::make_unique<TowersPuzzle>(std::move(towers));
  return make_puzzle(Hanoi{towers.pegs, towers.arcs, peg_of_each_size(towers, towers.start),
                           peg_of_each_size(towers, towers.goals.front())});
}

}  // namespace geodesic

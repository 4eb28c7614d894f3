#include "puzzles/towers/puzzle.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "puzzles/hanoi/puzzle.h"
#include "puzzles/towers/domain.h"
#include "puzzles/towers/goals.h"
#include "puzzles/towers/legal_states.h"
#include "puzzles/towers/patterns.h"
#include "puzzles/towers/ranking.h"
#include "puzzles/towers/referee.h"
#include "puzzles/towers/rules.h"
#include "puzzles/towers/scene.h"
#include "puzzles/towers/symmetry.h"

namespace geodesic {
namespace {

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
        .symmetries = peg_symmetries(domain),
        .list_states = legal_states(domain)};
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

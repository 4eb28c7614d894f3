#include "puzzles/families/hanoi/puzzle.h"

#include <nlohmann/json.hpp>

#include <utility>

#include "puzzles/families/hanoi/domain.h"
#include "puzzles/families/hanoi/problem.h"
#include "puzzles/families/hanoi/referee.h"

namespace geodesic {
namespace {

class HanoiPuzzle final : public Puzzle {
 public:
  explicit HanoiPuzzle(Hanoi hanoi) : domain_(std::make_shared<HanoiDomain>(std::move(hanoi))) {}

  Problem problem() const override { return problem_of(domain_); }

  Problem problem_with_every_goal() const override {
    Problem nearest = problem();
    if (!nearest.goal || hanoi().goals.size() == 1) return nearest;
    Problem whole{.domain = domain_, .start = nearest.start};
    whole.list_states = nearest.list_states;
    set_goals(whole, hanoi(), goals_of(*domain_));
    return whole;
  }

  std::unique_ptr<Referee> referee() const override { return make_referee(hanoi()); }

  PieceKind piece_kind() const override { return {"disk", true}; }

  Move move_between(StateView before, StateView after) const override {
    const Layout& layout = domain_->layout();
    std::uint32_t size = 0;
    while (layout.get(before, size) == layout.get(after, size)) ++size;
    const auto* was = domain_->arrangements().summaries(layout.get(before, size));
    const auto* is = domain_->arrangements().summaries(layout.get(after, size));
    Move move{"", "", std::to_string(size + 1)};
    for (Peg peg = 0; peg < hanoi().pegs.size(); ++peg) {
      if (is[peg].height < was[peg].height) move.from = hanoi().pegs[peg];
      if (is[peg].height > was[peg].height) move.to = hanoi().pegs[peg];
    }
    return move;
  }

  nlohmann::json describe(StateView state) const override {
    nlohmann::json pegs;
    if (hanoi().is_plain()) {
      for (const Peg peg : domain_->layout().unpack(state)) pegs.push_back(hanoi().pegs[peg]);
      return pegs;
    }
    const Hanoi::Stacks stacks = domain_->unpack(state);
    const bool numbers_suffice = !hanoi().has_colours() && !hanoi().has_faces();
    for (Peg peg = 0; peg < stacks.size(); ++peg) {
      for (const Hanoi::Disk disk : stacks[peg]) {
        pegs[hanoi().pegs[peg]].push_back(numbers_suffice ? nlohmann::json(disk.size + 1)
                                                          : nlohmann::json(name_of(hanoi(), disk)));
      }
    }
    return pegs;
  }

  Scene scene(const Runtime& /*runtime*/) const override { return scene_of(domain_); }

 private:
  const Hanoi& hanoi() const { return domain_->hanoi(); }

  std::shared_ptr<const HanoiDomain> domain_;
};

}  // namespace

std::unique_ptr<Puzzle> make_puzzle(Hanoi hanoi) {
  return std::make_unique<HanoiPuzzle>(std::move(hanoi));
}

}  // namespace geodesic

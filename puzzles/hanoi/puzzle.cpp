#include "puzzles/hanoi/puzzle.h"

#include <absl/strings/str_cat.h>

#include <array>
#include <bitset>
#include <nlohmann/json.hpp>
#include <utility>

#include "puzzles/hanoi/domain.h"
#include "puzzles/hanoi/iterative.h"
#include "puzzles/hanoi/patterns.h"
#include "puzzles/hanoi/referee.h"
#include "puzzles/hanoi/rules.h"
#include "puzzles/hanoi/scene.h"
#include "puzzles/hanoi/symmetry.h"
#include "puzzles/packed/combinations.h"
#include "puzzles/packed/misplaced.h"

namespace geodesic {
namespace {

std::optional<std::string> find_stranded_disk(const Hanoi& hanoi) {
  std::array<std::bitset<Hanoi::kMostPegs>, Hanoi::kMostPegs> reaches;
  for (Peg peg = 0; peg < hanoi.pegs.size(); ++peg) reaches[peg].set(peg);
  for (Peg round = 0; round < hanoi.pegs.size(); ++round) {
    for (const auto& [from, to] : hanoi.arcs) reaches[from] |= reaches[to];
  }
  for (std::uint32_t disk = 0; disk < hanoi.disks(); ++disk) {
    const Peg from = hanoi.start[disk];
    const Peg to = hanoi.goal[disk];
    if (reaches[from][to]) continue;
    return absl::StrCat("no arcs lead disk ", disk + 1, " from peg ", hanoi.pegs[from], " to peg ",
                        hanoi.pegs[to]);
  }
  return std::nullopt;
}

class HanoiPuzzle final : public Puzzle {
 public:
  explicit HanoiPuzzle(Hanoi hanoi)
      : hanoi_(std::move(hanoi)),
        domain_(std::make_shared<HanoiDomain>(hanoi_)),
        fields_(layout()) {}

  Problem problem() const override {
    const State goal = layout().pack(hanoi_.goal);
    Problem problem{
        .domain = domain_,
        .start = layout().pack(hanoi_.start),
        .goal = goal,
        .heuristics = {offer_misplaced(layout(), goal, Zero::is_a_value), offer_patterns(hanoi_)},
        .why_unsolvable = [proof = find_stranded_disk(hanoi_)](Runtime&) { return proof; },
        .symmetries = peg_symmetries(hanoi_, domain_),
        .list_states = every_combination(layout())};
    if (tests_in_rules(hanoi_) <= Factoring::kMostTests) {
      problem.rules = [hanoi = hanoi_] { return rules_of(hanoi); };
    }
    return problem;
  }

  std::unique_ptr<Referee> referee() const override { return make_referee(hanoi_); }

  PieceKind piece_kind() const override { return {"disk", true}; }

  Move move_between(StateView before, StateView after) const override {
    const std::size_t disk = fields_.differences(before, after).at(0);
    return {hanoi_.pegs[layout().get(before, disk)], hanoi_.pegs[layout().get(after, disk)],
            std::to_string(disk + 1)};
  }

  nlohmann::json describe(StateView state) const override {
    std::vector<std::string> pegs;
    for (const Peg peg : layout().unpack(state)) pegs.push_back(hanoi_.pegs[peg]);
    return pegs;
  }

  Scene scene(const Runtime& /*runtime*/) const override { return scene_of(hanoi_); }

 private:
  Solution find_solution(const Request& request, Runtime& runtime) const override {
    const bool free_to_choose = request.method == Method::automatic && request.heuristic == "auto";
    return free_to_choose && is_classroom_tower(hanoi_)
               ? solve_iteratively(hanoi_, request, runtime)
               : Puzzle::find_solution(request, runtime);
  }

  const Layout& layout() const { return domain_->layout(); }

  Hanoi hanoi_;
  std::shared_ptr<const HanoiDomain> domain_;
  Fields fields_;
};

}  // namespace

std::unique_ptr<Puzzle> make_puzzle(Hanoi hanoi) {
  return std::make_unique<HanoiPuzzle>(std::move(hanoi));
}

}  // namespace geodesic

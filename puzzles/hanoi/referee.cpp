#include "puzzles/hanoi/referee.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

namespace geodesic {
namespace {

class HanoiReferee final : public Referee {
 public:
  explicit HanoiReferee(const Hanoi& hanoi)
      : hanoi_(hanoi), stacks_(stacks_of(hanoi.start)), goal_(stacks_of(hanoi.goal)) {}

  std::optional<std::string> play(const Move& move) override {
    const Peg from = peg_named(move.from);
    const Peg to = peg_named(move.to);
    if (from == stacks_.size()) return "there is no peg " + move.from;
    if (to == stacks_.size()) return "there is no peg " + move.to;
    if (stacks_[from].empty()) return "peg " + move.from + " is empty";
    const std::uint32_t disk = stacks_[from].back();
    if (!move.piece.empty() && move.piece != std::to_string(disk)) {
      return absl::StrCat("the top disk of peg ", move.from, " is ", disk, ", not ", move.piece);
    }
    if (!hanoi_.arcs.contains({from, to})) {
      return absl::StrCat("no arc leads from peg ", move.from, " to peg ", move.to);
    }
    if (!stacks_[to].empty() && stacks_[to].back() < disk) {
      return absl::StrCat("disk ", disk, " cannot lie on the smaller disk ", stacks_[to].back());
    }
    stacks_[from].pop_back();
    stacks_[to].push_back(disk);
    return std::nullopt;
  }

  bool at_goal() const override { return stacks_ == goal_; }

 private:
  using Stacks = std::vector<std::vector<std::uint32_t>>;  // each peg's disks, bottom first

  Stacks stacks_of(const std::vector<Peg>& position) const {
    Stacks stacks(hanoi_.pegs.size());
    for (std::uint32_t disk = position.size(); disk >= 1; --disk) {
      stacks[position[disk - 1]].push_back(disk);
    }
    return stacks;
  }

  Peg peg_named(const std::string& name) const {
    return std::ranges::find(hanoi_.pegs, name) - hanoi_.pegs.begin();
  }

  Hanoi hanoi_;
  Stacks stacks_;
  Stacks goal_;
};

}  // namespace

std::unique_ptr<Referee> make_referee(const Hanoi& hanoi) {
  return std::make_unique<HanoiReferee>(hanoi);
}

}  // namespace geodesic

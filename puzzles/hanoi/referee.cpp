#include "puzzles/hanoi/referee.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

namespace geodesic {
namespace {

using Stacks = std::vector<std::vector<std::uint32_t>>;  // each peg's disks, bottom first

Stacks stacks_of(const std::vector<Peg>& position, std::size_t pegs) {
  Stacks stacks(pegs);
  for (std::uint32_t disk = position.size(); disk >= 1; --disk) {
    stacks[position[disk - 1]].push_back(disk);
  }
  return stacks;
}

class HanoiReferee final : public PegReferee {
 public:
  explicit HanoiReferee(const Hanoi& hanoi)
      : PegReferee(hanoi.pegs, hanoi.arcs),
        stacks_(stacks_of(hanoi.start, hanoi.pegs.size())),
        goal_(stacks_of(hanoi.goal, hanoi.pegs.size())) {}

  bool at_goal() const override { return stacks_ == goal_; }

 private:
  std::optional<std::uint32_t> top_size(Peg peg) const override {
    if (stacks_[peg].empty()) return std::nullopt;
    return stacks_[peg].back();
  }

  std::optional<std::string> carry(Peg from, Peg to) override {
    const std::uint32_t disk = stacks_[from].back();
    if (!stacks_[to].empty() && stacks_[to].back() < disk) {
      return absl::StrCat("disk ", disk, " cannot lie on the smaller disk ", stacks_[to].back());
    }
    stacks_[from].pop_back();
    stacks_[to].push_back(disk);
    return std::nullopt;
  }

  Stacks stacks_;
  Stacks goal_;
};

}  // namespace

PegReferee::PegReferee(std::vector<std::string> pegs, std::set<Hanoi::Arc> arcs)
    : pegs_(std::move(pegs)), arcs_(std::move(arcs)) {}

std::optional<std::string> PegReferee::play(const Move& move) {
  const Peg from = std::ranges::find(pegs_, move.from) - pegs_.begin();
  const Peg to = std::ranges::find(pegs_, move.to) - pegs_.begin();
  if (from == pegs_.size()) return "there is no peg " + move.from;
  if (to == pegs_.size()) return "there is no peg " + move.to;
  const std::optional<std::uint32_t> size = top_size(from);
  if (!size) return "peg " + move.from + " is empty";
  if (!move.piece.empty() && move.piece != std::to_string(*size)) {
    return absl::StrCat("the top disk of peg ", move.from, " is ", *size, ", not ", move.piece);
  }
  if (!arcs_.contains({from, to})) {
    return absl::StrCat("no arc leads from peg ", move.from, " to peg ", move.to);
  }
  return carry(from, to);
}

std::unique_ptr<Referee> make_referee(const Hanoi& hanoi) {
  return std::make_unique<HanoiReferee>(hanoi);
}

}  // namespace geodesic

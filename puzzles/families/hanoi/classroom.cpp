#include "puzzles/families/hanoi/problem.h"

#include <array>
#include <utility>
#include <vector>

#include "puzzles/families/hanoi/hanoi.h"

namespace geodesic {
namespace {

Peg third_peg(Peg a, Peg b) { return 3 - a - b; }

// Disk 1 goes round the pegs, and between its moves comes the only legal move of another disk.
void walk_tower(const Layout& layout, Peg here, Peg goal, const Runtime& runtime,
                const std::function<void(StateView)>& visit) {
  // Each stack rests on a floor that acts as a disk larger than all.
  const std::uint32_t disks = layout.variables();
  std::array<std::vector<std::uint32_t>, 3> stacks = {{{disks}, {disks}, {disks}}};
  for (std::uint32_t disk = disks; disk-- > 0;) stacks[here].push_back(disk);
  State state = layout.pack(Valuation(disks, here));
  visit(state);
  const auto move_top = [&](Peg from, Peg to) {
    layout.set(state, stacks[to].emplace_back(stacks[from].back()), to);
    stacks[from].pop_back();
    visit(state);
  };
  for (Peg next = disks % 2 == 1 ? goal : third_peg(here, goal);;) {
    runtime.poll();
    move_top(here, next);
    if (stacks[goal].size() > disks) return;
    const Peg left = std::exchange(here, next);
    next = third_peg(left, here);
    if (stacks[left].back() < stacks[next].back()) {
      move_top(left, next);
    } else {
      move_top(next, left);
    }
  }
}

}  // namespace

std::optional<ClosedForm> carry_tower(const Layout& layout, StateView start, StateView goal,
                                      Runtime& runtime) {
  const Peg from = layout.get(start, 0);
  const Peg to = layout.get(goal, 0);
  for (std::size_t disk = 0; disk < layout.variables(); ++disk) {
    if (from == to || layout.get(start, disk) != from || layout.get(goal, disk) != to)
      return std::nullopt;
  }
  return ClosedForm{
      .name = "iterative",
      .reason = "a tower on three pegs needs no search",
      .length = (Integer(1) << layout.variables()) - 1,
      .path = [=, &runtime](const auto& visit) { walk_tower(layout, from, to, runtime, visit); },
      .is_unique = true};
}

}  // namespace geodesic

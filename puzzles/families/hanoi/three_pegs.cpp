#include "puzzles/families/hanoi/problem.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>
#include <vector>

#include "puzzles/families/hanoi/hanoi.h"

namespace geodesic {
namespace {

Peg third_peg(Peg a, Peg b) { return 3 - a - b; }

// To gather the smallest disks on one peg, each must stay or else move once, with all that are
// smaller out of its way. These are the moves, the largest disk's first.
struct DiskMove {
  std::uint32_t disk;
  Peg from, to;
};
std::vector<DiskMove> gathering(const Valuation& pegs, std::uint32_t disks, Peg target) {
  std::vector<DiskMove> moves;
  for (std::uint32_t disk = disks; disk-- > 0;) {
    if (pegs[disk] == target) continue;
    moves.push_back({disk, pegs[disk], target});
    target = third_peg(pegs[disk], target);
  }
  return moves;
}

// Each is followed by the tower of the smaller disks, which makes a power of two.
Integer length_of(const std::vector<DiskMove>& gathering) {
  Integer length = 0;
  for (const DiskMove& move : gathering) bit_set(length, move.disk);
  return length;
}

class Walk {
 public:
  Walk(const Layout& layout, State start, const Runtime& runtime,
       const std::function<void(StateView)>& visit)
      : layout_(layout), state_(std::move(start)), runtime_(runtime), visit_(visit) {
    visit_(state_);
  }

  void move(std::uint32_t disk, Peg to) {
    layout_.set(state_, disk, to);
    visit_(state_);
  }

  // Disk 1 goes round the pegs, and between its moves comes the only legal move of another disk.
  void carry(std::uint32_t disks, Peg here, Peg goal) {
    // Each stack rests on a floor that acts as a disk larger than all.
    std::array<std::vector<std::uint32_t>, 3> stacks = {{{disks}, {disks}, {disks}}};
    for (std::uint32_t disk = disks; disk-- > 0;) stacks[here].push_back(disk);
    const auto move_top = [&](Peg from, Peg to) {
      move(stacks[to].emplace_back(stacks[from].back()), to);
      stacks[from].pop_back();
    };
    for (Peg next = disks % 2 == 1 ? goal : third_peg(here, goal); disks > 0;) {
      runtime_.poll();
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

  void gather(const std::vector<DiskMove>& moves) {
    for (const auto [disk, from, to] : std::views::reverse(moves)) {
      move(disk, to);
      carry(disk, third_peg(from, to), to);
    }
  }

  // The same backwards.
  void scatter(const std::vector<DiskMove>& moves) {
    for (const auto [disk, from, to] : moves) {
      carry(disk, to, third_peg(from, to));
      move(disk, from);
    }
  }

 private:
  const Layout& layout_;
  State state_;
  const Runtime& runtime_;
  const std::function<void(StateView)>& visit_;
};

}  // namespace

std::optional<ClosedForm> solve_on_three_pegs(const Layout& layout, StateView start, StateView goal,
                                              Runtime& runtime) {
  if (same_state(start, goal)) return std::nullopt;
  const Valuation before = layout.unpack(start);
  const Valuation after = layout.unpack(goal);
  std::uint32_t largest = before.size() - 1;
  while (before[largest] == after[largest]) --largest;
  const Peg from = before[largest];
  const Peg to = after[largest];
  const Peg spare = third_peg(from, to);

  ClosedForm form{.name = "iterative", .reason = "three pegs need no search", .length = 0};
  for (const bool moves_twice : {false, true}) {
    const std::vector<DiskMove> first = gathering(before, largest, moves_twice ? to : spare);
    const std::vector<DiskMove> last = gathering(after, largest, moves_twice ? from : spare);
    Integer length = length_of(first) + 1 + length_of(last);
    if (moves_twice) length += Integer(1) << largest;
    if (moves_twice && length > form.length) break;
    if (length < form.length) form.paths.clear();
    form.length = length;
    form.paths.emplace_back([=, state = to_state(start), &runtime](const auto& visit) {
      Walk walk(layout, state, runtime, visit);
      walk.gather(first);
      if (moves_twice) {
        walk.move(largest, spare);
        walk.carry(largest, to, from);
      }
      walk.move(largest, to);
      walk.scatter(last);
    });
  }
  return form;
}

}  // namespace geodesic

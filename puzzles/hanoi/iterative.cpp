#include "puzzles/hanoi/iterative.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace geodesic {
namespace {

bool is_tower(const std::vector<Peg>& position) {
  return std::ranges::all_of(position, [&](Peg peg) { return peg == position.front(); });
}

Peg third_peg(Peg a, Peg b) { return 3 - a - b; }

// Disk 1 goes round the pegs, and between its moves comes the only legal move of another disk.
void stream_moves(const Hanoi& hanoi, const Runtime& runtime,
                  const std::function<void(const Move&)>& visit) {
  // Each stack rests on a floor that acts as a disk larger than all.
  const std::uint32_t floor = hanoi.disks() + 1;
  std::array<std::vector<std::uint32_t>, 3> stacks = {{{floor}, {floor}, {floor}}};
  Peg here = hanoi.start.front();
  for (std::uint32_t disk = hanoi.disks(); disk >= 1; --disk) stacks[here].push_back(disk);

  std::array<std::array<Move, 3>, 3> moves;
  for (const auto& [from, to] : hanoi.arcs)
    moves[from][to] = {hanoi.pegs[from], hanoi.pegs[to], ""};
  const auto move_top = [&](Peg from, Peg to) {
    stacks[to].push_back(stacks[from].back());
    stacks[from].pop_back();
    moves[from][to].piece = std::to_string(stacks[to].back());
    visit(moves[from][to]);
  };

  const Peg goal = hanoi.goal.front();
  Peg next = hanoi.disks() % 2 == 1 ? goal : third_peg(here, goal);
  while (true) {
    runtime.poll();
    move_top(here, next);
    if (stacks[goal].size() > hanoi.disks()) return;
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

bool is_classroom_tower(const Hanoi& hanoi) {
  return hanoi.pegs.size() == 3 && hanoi.has_every_arc() && is_tower(hanoi.start) &&
         is_tower(hanoi.goal) && hanoi.start != hanoi.goal;
}

Solution solve_iteratively(const Hanoi& hanoi, const Request& request, Runtime& runtime) {
  runtime.notice("method iterative: a tower on three pegs needs no search");
  Solution solution;
  Outcome& outcome = solution.outcome;
  outcome.method = "iterative";
  outcome.lower_bound = (Integer(1) << hanoi.disks()) - 1;
  if (runtime.max_depth() && outcome.lower_bound > *runtime.max_depth()) {
    outcome.status = Status::limit;
    outcome.limit = Limit::depth;
    return solution;
  }
  outcome.status = Status::solved;
  outcome.length = outcome.lower_bound;
  outcome.optimal = true;
  solution.is_known_unique = true;
  if (request.path) {
    solution.moves = [&hanoi, &runtime](const std::function<void(const Move&)>& visit) {
      stream_moves(hanoi, runtime, visit);
    };
  }
  return solution;
}

}  // namespace geodesic

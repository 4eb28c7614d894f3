#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "engine/guided/search_tree.h"

namespace geodesic {

// IDA* where each estimate misses the cache. A thread works on several branches at once. In each it
// lists the children of one node and asks for their entries, and then turns to the others while
// those arrive. `Moves` is immutable, and provides:
//
//   Node, Step                         a state with a member `estimate`; a move from one
//   size_t most_steps()
//   Node node(state)
//   void recall(node&, branch)         takes note of the moves that led to it
//   void write(node, span<Word>)
//   bool is_goal(node)
//   Step* list(node, Step* out)        writes the steps, prefetches for them, and returns their end
//   Estimate estimate(node, step)      of the child
//   void make(node, step, child&)      it may prefetch for list()
template <class Moves>
class InterleavedTree final : public SearchTree {
 public:
  explicit InterleavedTree(Moves moves) : moves_(std::move(moves)) {}

  Estimate estimate(StateView state) const override { return moves_.node(state).estimate; }

  void search(Round& round, int /*thread*/) override {
    std::array<Walk, kWalks> walks;
    std::array<Walk*, kWalks> busy{};
    std::size_t count = 0;
    // Other threads must get their share of a small round.
    const std::size_t most = std::clamp<std::size_t>(
        round.branches.size() / round.stride / round.runtime.threads() / 8, 1, kWalks);
    for (; count < most && begin(walks[count], round); ++count) busy[count] = &walks[count];
    for (Walk* walk : std::span(busy).first(count)) expand(*walk);
    while (count > 0) {
      for (std::size_t at = 0; at < count;) {
        if (advance(*busy[at]) || begin_next(*busy[at], round)) {
          ++at;
        } else {
          busy[at] = busy[--count];
        }
      }
      for (Walk* walk : std::span(busy).first(count)) expand(*walk);
    }
  }

 private:
  using Node = typename Moves::Node;
  using Step = typename Moves::Step;

  static constexpr std::size_t kWalks = 16;

  struct Waiting {
    const Step* step;
    Estimate level;  // of its node
  };

  struct Walk {
    std::vector<Node> nodes;     // by level
    std::vector<Step> steps;     // the same room for each level
    std::vector<Waiting> stack;  // the next step last
    Waiting* end_of_stack = nullptr;
    const Step* end_of_steps = nullptr;  // of the deepest node
    Estimate level = 0;
    Estimate slack = 0;  // the moves that the bound allows from the branch
    std::uint32_t least_excess = 0;
    std::uint64_t allowance = 0;
    Cost cost;
    const Branch* branch = nullptr;
    Descent* result = nullptr;
  };

  // Takes branches until one needs more than a look at its root.
  bool begin(Walk& walk, Round& round) const {
    const std::optional<std::size_t> index = round.take();
    if (!index) return false;
    walk.branch = &round.branches[*index];
    walk.result = &round.descents[*index];
    walk.slack = round.bound - walk.branch->depth;
    const std::size_t levels = std::min(walk.slack, kDeepestDescent) + 1;
    walk.nodes.resize(std::max(walk.nodes.size(), levels));
    walk.steps.resize(walk.nodes.size() * moves_.most_steps());
    walk.stack.resize(walk.steps.size());
    walk.end_of_stack = walk.stack.data();
    walk.level = 0;
    walk.nodes[0] = moves_.node(walk.branch->state);
    moves_.recall(walk.nodes[0], *walk.branch);
    walk.least_excess = Heuristic::kDeadEnd;
    walk.allowance = round.allowance;
    walk.cost = {};
    return may_expand(walk) || begin_next(walk, round);
  }

  [[gnu::noinline]] bool begin_next(Walk& walk, Round& round) const {
    walk.result->cost = walk.cost;
    walk.result->set_next_bound(round.bound, static_cast<Estimate>(walk.least_excess));
    return begin(walk, round);
  }

  // These two return whether the walk goes on.

  bool advance(Walk& walk) const {
    const Estimate level = walk.level;
    const Node& node = walk.nodes[level];
    const Estimate slack = walk.slack - level;
    std::uint32_t least_excess = walk.least_excess;
    Waiting* end = walk.end_of_stack;
    for (const Step *first = steps_of(walk), *step = walk.end_of_steps; step != first;) {
      const Estimate excess = moves_.estimate(node, *--step) - slack;
      end->step = step;
      end->level = level;
      end += excess < 0 ? 1 : 0;
      least_excess = std::min(least_excess, static_cast<std::uint32_t>(excess));  // if not negative
    }
    walk.least_excess = least_excess;
    if (end == walk.stack.data()) return false;
    walk.end_of_stack = --end;
    walk.level = end->level + 1;
    moves_.make(walk.nodes[end->level], *end->step, walk.nodes[walk.level]);
    return may_expand(walk);
  }

  bool may_expand(Walk& walk) const {
    return (walk.cost.expanded < walk.allowance && walk.level < kDeepestDescent &&
            !moves_.is_goal(walk.nodes[walk.level])) ||
           end_early(walk);
  }

  [[gnu::noinline]] bool end_early(Walk& walk) const {
    const auto write = [&](Estimate level, std::span<Word> state) {
      moves_.write(walk.nodes[level], state);
    };
    Node& node = walk.nodes[walk.level];
    if (moves_.is_goal(node)) {
      walk.result->keep_solution(*walk.branch, walk.level, write);
      return false;
    }
    const auto hand_back = [&](Estimate level) {
      State state(walk.branch->state.size());
      moves_.write(node, state);
      walk.result->hand_back(*walk.branch, level, std::move(state), write);
    };
    hand_back(walk.level);
    for (const Waiting* waiting = walk.end_of_stack; waiting != walk.stack.data();) {
      --waiting;
      moves_.make(walk.nodes[waiting->level], *waiting->step, node);
      hand_back(waiting->level + 1);
    }
    return false;
  }

  Step* steps_of(Walk& walk) const { return &walk.steps[walk.level * moves_.most_steps()]; }

  void expand(Walk& walk) const {
    Step* const first = steps_of(walk);
    walk.end_of_steps = moves_.list(walk.nodes[walk.level], first);
    ++walk.cost.expanded;
    walk.cost.generated += walk.end_of_steps - first;
  }

  Moves moves_;
};

}  // namespace geodesic

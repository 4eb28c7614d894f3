#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/guided/branch.h"
#include "engine/model/heuristic.h"
#include "engine/model/outcome.h"
#include "engine/model/problem.h"
#include "engine/model/state.h"
#include "engine/runtime/runtime.h"

// The serial part of IDA*. It is a template because a node takes a few nanoseconds, and a virtual
// call would double that. idastar.cpp hands out the branches.

namespace geodesic {

// Branches that are searched side by side, each for a solution of at most `bound` moves. What is
// left of one after `allowance` nodes is handed back.
struct Round {
  // The next branch that no thread has taken.
  std::optional<std::size_t> take() {
    runtime.poll();
    const std::size_t index = next.fetch_add(stride, std::memory_order_relaxed);
    return index < branches.size() ? std::optional(index) : std::nullopt;
  }

  Runtime& runtime;
  std::span<const Branch> branches;
  std::span<Descent> descents;
  Estimate bound;
  std::uint64_t allowance;
  std::size_t stride = 1;  // the ranks of a cluster take turns
  std::atomic<std::size_t> next = 0;
};

// A deeper branch is handed back, so that no solution is too long for a thread's stack.
inline constexpr Estimate kDeepestDescent = 512;

class SearchTree {
 public:
  virtual ~SearchTree() = default;

  virtual Estimate estimate(StateView state) const = 0;

  // Takes branches until none is left. Their descents must not depend on `thread` or on timing.
  virtual void search(Round& round, int thread) = 0;

  // For trees that prune duplicates; both are called between rounds of descents. A branch that is
  // not admitted is dropped.
  virtual bool admit(const Branch&, [[maybe_unused]] Estimate bound) { return true; }
  virtual void end_round() {}
};

// A tree's estimates, for any other search.
class TreeHeuristic final : public Heuristic {
 public:
  explicit TreeHeuristic(std::unique_ptr<SearchTree> tree) : tree_(std::move(tree)) {}

  Estimate estimate(StateView state) const override { return tree_->estimate(state); }

 private:
  std::unique_ptr<SearchTree> tree_;
};

// Depth-first search of one branch. `Moves` provides:
//
//   Node                               a small value, with a member `estimate`
//   Node node(state, parent)           `parent` is empty at the start
//   void write(node, span<Word>)       the node's state
//   bool is_goal(node)
//   bool any_child(node, visit)        calls visit(child) until it returns true
//   bool is_duplicate(node, depth)     optional
template <class Moves>
class DepthFirst {
 public:
  DepthFirst(Moves& moves, const Branch& branch, Estimate bound, std::uint64_t allowance)
      : moves_(moves),
        branch_(branch),
        bound_(bound),
        root_slack_(bound - branch.depth),
        allowance_(allowance) {}

  Descent run() && {
    visit(moves_.node(branch_.state, branch_.parent()), root_slack_);
    result_.set_next_bound(bound_, least_excess_);
    return std::move(result_);
  }

 private:
  using Node = typename Moves::Node;

  // `slack` is the number of moves that the bound still allows.
  bool visit(const Node& node, Estimate slack) {
    const Estimate level = root_slack_ - slack;
    if (result_.cost.expanded >= allowance_ || level == kDeepestDescent)
      return hand_back(node, level);
    if constexpr (requires { moves_.is_duplicate(node, level); }) {
      if (level > 0 && moves_.is_duplicate(node, bound_ - slack)) return false;
    }
    stack_[level] = &node;
    if (moves_.is_goal(node)) return keep_solution(level);

    ++result_.cost.expanded;
    return moves_.any_child(node, [&](const Node& child) {
      ++result_.cost.generated;
      if (child.estimate < slack) return visit(child, slack - 1);
      least_excess_ = std::min(least_excess_, child.estimate - slack);
      return false;
    });
  }

  [[gnu::noinline]] bool hand_back(const Node& node, Estimate level) {
    allowance_ = 0;
    State state(branch_.state.size());
    moves_.write(node, state);
    result_.hand_back(branch_, level, std::move(state), writer());
    return false;
  }

  [[gnu::noinline]] bool keep_solution(Estimate level) {
    result_.keep_solution(branch_, level, writer());
    return true;
  }

  auto writer() const {
    return [this](Estimate level, std::span<Word> state) { moves_.write(*stack_[level], state); };
  }

  Moves& moves_;
  const Branch& branch_;
  Estimate bound_;
  Estimate root_slack_;
  std::uint64_t allowance_;
  Estimate least_excess_ = Heuristic::kDeadEnd;
  Descent result_;
  std::array<const Node*, kDeepestDescent> stack_;
};

// A tree whose moves and heuristic are compiled together. Each descent has a `Moves` of its own,
// made from one immutable `Moves::Shared`.
template <class Moves>
class InlinedTree final : public SearchTree {
 public:
  template <class... Arguments>
  explicit InlinedTree(Arguments&&... arguments) : shared_(std::forward<Arguments>(arguments)...) {}

  Estimate estimate(StateView state) const override {
    return Moves(shared_).node(state, {}).estimate;
  }

  void search(Round& round, int /*thread*/) override {
    while (const std::optional<std::size_t> index = round.take()) {
      Moves moves(shared_);
      round.descents[*index] =
          DepthFirst(moves, round.branches[*index], round.bound, round.allowance).run();
    }
  }

 private:
  typename Moves::Shared shared_;
};

// The search tree of any problem. It prunes a state that was reached before in as few moves, so it
// is finite while its table has room, and IDA* then ends on an unsolvable problem.
std::unique_ptr<SearchTree> make_domain_tree(const Problem& problem,
                                             std::shared_ptr<const Heuristic> heuristic,
                                             Runtime& runtime);

}  // namespace geodesic

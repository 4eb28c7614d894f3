#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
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

// What came of searching one branch.
struct Descent {
  Cost cost;
  Estimate next_bound = Heuristic::kDeadEnd;  // the least depth plus estimate that was cut off
  std::vector<Branch> unfinished;             // in depth-first order
  std::vector<Word> solution;                 // from the start to a goal, if one was found
  Reservation memory;                         // for that
};

class SearchTree {
 public:
  virtual ~SearchTree() = default;

  virtual Estimate estimate(StateView state) const = 0;

  // Searches for a solution of at most `bound` moves, and leaves the rest of the branch unfinished
  // after expanding `allowance` nodes. The result must not depend on `thread` or on timing.
  virtual Descent descend(const Branch& branch, Estimate bound, std::uint64_t allowance,
                          int thread) = 0;

  // For trees that prune duplicates; both are called between rounds of descents. A branch that is
  // not admitted is dropped.
  virtual bool admit(const Branch&, [[maybe_unused]] Estimate bound) { return true; }
  virtual void end_round() {}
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
        words_(branch.state.size()),
        bound_(bound),
        root_slack_(bound - branch.depth),
        allowance_(allowance) {}

  Descent run() && {
    visit(moves_.node(branch_.state, branch_.parent()), root_slack_);
    result_.next_bound =
        least_excess_ < Heuristic::kDeadEnd / 2 ? bound_ + least_excess_ + 1 : Heuristic::kDeadEnd;
    return std::move(result_);
  }

 private:
  using Node = typename Moves::Node;

  // A deeper branch is handed back, so that no solution is too long for a thread's stack.
  static constexpr Estimate kDeepest = 512;

  // `slack` is the number of moves that the bound still allows.
  bool visit(const Node& node, Estimate slack) {
    const Estimate level = root_slack_ - slack;
    if (result_.cost.expanded >= allowance_ || level == kDeepest) return hand_back(node, level);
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

  // From the first call on, the stack only unwinds, so all that is handed back shares one trail.
  [[gnu::noinline]] bool hand_back(const Node& node, Estimate level) {
    allowance_ = 0;
    if (!trail_) {
      trail_ = std::make_shared<Trail>(branch_.trail->budget, branch_.trail, branch_.depth);
      trail_->charge(level * words_ * sizeof(Word));
      trail_->states.resize(level * words_);
      write_stack(level, trail_->states.data());
    }
    trail_->charge(2 * sizeof(Branch) + words_ * sizeof(Word));
    State state(words_);
    moves_.write(node, state);
    result_.unfinished.push_back({std::move(state), branch_.depth + level, trail_});
    return false;
  }

  [[gnu::noinline]] bool keep_solution(Estimate level) {
    const std::size_t words = (branch_.depth + level + 1) * words_;
    result_.memory = Reservation(branch_.trail->budget, words * sizeof(Word));
    result_.solution.resize(words);
    branch_.write_ancestors(result_.solution.data());
    write_stack(level + 1, &result_.solution[branch_.depth * words_]);
    return true;
  }

  void write_stack(Estimate levels, Word* path) const {
    for (Estimate level = 0; level < levels; ++level, path += words_) {
      moves_.write(*stack_[level], {path, words_});
    }
  }

  Moves& moves_;
  const Branch& branch_;
  std::size_t words_;
  Estimate bound_;
  Estimate root_slack_;
  std::uint64_t allowance_;
  Estimate least_excess_ = Heuristic::kDeadEnd;
  Descent result_;
  std::shared_ptr<Trail> trail_;
  std::array<const Node*, kDeepest> stack_;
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

  Descent descend(const Branch& branch, Estimate bound, std::uint64_t allowance, int) override {
    Moves moves(shared_);
    return DepthFirst(moves, branch, bound, allowance).run();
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

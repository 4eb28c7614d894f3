#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "engine/model/heuristic.h"
#include "engine/model/outcome.h"
#include "engine/model/state.h"
#include "engine/runtime/memory_budget.h"

namespace geodesic {

// A stretch of the way down a search tree, shared by all the branches that hang from it.
struct Trail {
  Trail(MemoryBudget& from, std::shared_ptr<Trail> before, Estimate depth)
      : budget(from), memory(from), above(std::move(before)), first_depth(depth) {}

  // A loop, because the chain can be longer than the stack is deep.
  ~Trail() {
    while (above.use_count() == 1) above = std::shared_ptr(above->above);
  }

  // Charges the budget for its states or for a branch, in few steps.
  void charge(std::size_t bytes) {
    charged += bytes;
    if (charged > memory.bytes()) memory.resize(charged + charged / 2);
  }

  MemoryBudget& budget;
  Reservation memory;
  std::size_t charged = 0;
  std::shared_ptr<Trail> above;
  Estimate first_depth;
  std::vector<Word> states;
};

// A subtree that is still to be searched.
struct Branch {
  static Branch root(State start, MemoryBudget& budget) {
    return {std::move(start), 0, std::make_shared<Trail>(budget, nullptr, 0)};
  }

  // The state so many moves before, or nothing if the root is nearer.
  StateView ancestor(Estimate moves) const {
    const Trail* holder = trail.get();
    while (holder != nullptr && holder->first_depth > depth - moves) holder = holder->above.get();
    if (holder == nullptr) return {};
    return {&holder->states[(depth - moves - holder->first_depth) * state.size()], state.size()};
  }
  StateView parent() const { return ancestor(1); }

  // Writes the `depth` states above this one.
  void write_ancestors(Word* path) const {
    Estimate end = depth;
    for (const Trail* part = trail.get(); part != nullptr; part = part->above.get()) {
      std::copy_n(part->states.begin(), (end - part->first_depth) * state.size(),
                  path + part->first_depth * state.size());
      end = part->first_depth;
    }
  }

  State state;
  Estimate depth = 0;
  std::shared_ptr<Trail> trail;
};

// What came of searching one branch. Levels count from that branch.
struct Descent {
  using WriteLevel = absl::FunctionRef<void(Estimate level, std::span<Word> state)>;

  // Leaves a child of the level above for later. From the first call on, the stack must only
  // unwind, so all that is handed back shares one trail.
  void hand_back(const Branch& from, Estimate level, State state, WriteLevel write);
  void keep_solution(const Branch& from, Estimate level, WriteLevel write);

  // `excess` is the least by which an estimate that was cut off passed the moves left, less one.
  void set_next_bound(Estimate bound, Estimate excess) {
    next_bound = excess < Heuristic::kDeadEnd / 2 ? bound + excess + 1 : Heuristic::kDeadEnd;
  }

  // For another rank. Reading returns the rest of `words`.
  void append_to(std::vector<Word>& words) const;
  std::span<const Word> read(std::span<const Word> words, const Branch& from);

  Cost cost;
  Estimate next_bound = Heuristic::kDeadEnd;  // the least depth plus estimate that was cut off
  std::vector<Branch> unfinished;             // in depth-first order
  std::vector<Word> solution;                 // from the start to a goal, if one was found
  Reservation memory;                         // for that
};

}  // namespace geodesic

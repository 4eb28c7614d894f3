#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/guided/open_list.h"
#include "engine/model/heuristic.h"
#include "engine/model/outcome.h"
#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"
#include "engine/store/state_tree.h"

// The serial search under A* and its weighted and greedy kin.
//
// With a move selector, an entry of the open list stands for those children of a state that have
// one estimate and are not yet made. Taking it makes one of them, so nearly every state that is
// stored is also expanded. Without a selector, an entry stands for a state and makes all of its
// children.
//
// Where many pieces move independently, a greedy search that must go uphill would try every
// combination of unrelated moves. So, unless it is exact, it puts off all moves but those near the
// last one, except from a state whose estimate is the lowest yet.

namespace geodesic {

// What an offer builds for this search: a selector if it can, or else a heuristic.
struct Guidance {
  std::unique_ptr<MoveSelector> selector;
  std::shared_ptr<const Heuristic> heuristic;

  // With no offer, every estimate is zero.
  Guidance(const HeuristicOffer* offer, Runtime& runtime);
};

class BestFirst {
 public:
  // The least weighted sum goes first, then the least estimate, then the newest.
  struct Weights {
    int depth = 1;
    int estimate = 1;
  };

  enum class End { found, exhausted, out_of_effort };

  // It looks only for paths of at most `longest` moves.
  BestFirst(const Problem& problem, Guidance& guidance, Weights weights, std::uint64_t longest,
            Runtime& runtime, Outcome& outcome);

  // Adds to the outcome's cost and, with equal weights, raises its lower bound.
  End run(std::uint64_t most_effort);

  // Whether `longest` has kept it from some state.
  bool was_cut_short() const { return was_cut_short_; }

  // After End::found: puts the solution in the outcome, optimal if it meets the lower bound.
  void report(bool wants_path);

 private:
  using Id = StateTree::Id;
  using Entry = OpenList::Entry;
  using Moves = OpenList::Moves;

  struct Node {
    Id parent;
    Estimate depth;
    Estimate estimate;
  };

  bool is_exact() const { return weights_.depth == weights_.estimate; }
  bool prefers_near_moves() const { return !is_exact() && guidance_.selector->moves_are_local(); }
  void stand_at(Id id);
  void make_all_children();
  void make_next_child(Estimate change, Entry entry);
  std::optional<Id> reach(StateView child, Estimate estimate);
  void open(Id id, StateView state);
  void enqueue(Estimate change, const Entry& entry);
  void enqueue(Estimate depth, Estimate estimate, const Entry& entry);

  const Problem& problem_;
  Guidance& guidance_;
  Weights weights_;
  std::uint64_t longest_;
  Runtime& runtime_;
  Outcome& outcome_;

  StateTree states_;
  Reservation nodes_memory_;
  std::vector<Node> nodes_;  // by the number of the state
  OpenList open_;
  bool was_cut_short_ = false;
  Estimate least_estimate_ = Heuristic::kDeadEnd;

  Id current_ = 0;
  State state_;  // number current_
  State parent_;
  State child_;
  Children children_;
};

}  // namespace geodesic

#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "engine/model/heuristic.h"
#include "engine/model/layout.h"
#include "puzzles/families/packed/fields.h"
#include "puzzles/families/tokens/heuristics/assignment.h"
#include "puzzles/families/tokens/heuristics/goal_distances.h"
#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/graph/graph.h"

namespace geodesic {

// A heuristic that follows the tokens as they are lifted and put down, for one thread. It begins
// with the tokens at the goal.
class IncrementalBound {
 public:
  virtual ~IncrementalBound() = default;

  virtual void lift(Vertex vertex, Colour colour) = 0;
  virtual void put(Vertex vertex, Colour colour) = 0;

  virtual Estimate estimate() const = 0;

  // Whether a slide would add `change` to the estimate, which must not be a dead end's.
  virtual bool changes_by(Estimate change, Vertex from, Vertex to, Colour colour) = 0;

  // What a copy takes in memory.
  virtual std::size_t bytes() const { return 0; }

  // In about nanoseconds, since the last call.
  std::uint64_t take_effort() { return std::exchange(effort_, 0); }

 protected:
  std::uint64_t effort_ = 0;
};

template <class Visit>
void for_each_changed_vertex(const Fields& fields, StateView a, StateView b, Visit visit) {
  for_each_differing_word(a, b, [&](std::size_t index) {
    for (Word marks = fields.nonzero(a[index] ^ b[index]); marks != 0; marks &= marks - 1) {
      visit(fields.first(marks, index));
    }
  });
}

// Turns `state` into `target`: it calls lift(vertex, colour) for the tokens that must go, and then
// put(vertex, colour) for those that must come.
template <class Lift, class Put>
void move_tokens(const Layout& layout, const Fields& fields, State& state, StateView target,
                 Lift lift, Put put) {
  absl::InlinedVector<Vertex, 16> changed;
  for_each_changed_vertex(fields, state, target, [&](Vertex vertex) { changed.push_back(vertex); });
  for (const Vertex vertex : changed) {
    if (const Colour colour = layout.get(state, vertex)) lift(vertex, colour);
    layout.set({state.data(), state.size()}, vertex, layout.get(target, vertex));
  }
  for (const Vertex vertex : changed) {
    if (const Colour colour = layout.get(state, vertex)) put(vertex, colour);
  }
}

// The sum of the distances from each token to the nearest goal vertex of its colour.
class NearestBound final : public IncrementalBound {
 public:
  static constexpr GoalDistances::To kDistances = GoalDistances::To::nearest_goal;

  explicit NearestBound(std::shared_ptr<const GoalDistances> distances)
      : distances_(std::move(distances)) {}

  void lift(Vertex vertex, Colour colour) override { sum_ -= cost(vertex, colour); }
  void put(Vertex vertex, Colour colour) override { sum_ += cost(vertex, colour); }
  Estimate estimate() const override;
  bool changes_by(Estimate change, Vertex from, Vertex to, Colour colour) override;

 private:
  std::int64_t cost(Vertex vertex, Colour colour) const;

  std::shared_ptr<const GoalDistances> distances_;
  std::int64_t sum_ = 0;
};

// The least sum of distances when each token is given a goal vertex of its own, of its colour.
class MatchingBound final : public IncrementalBound {
 public:
  static constexpr GoalDistances::To kDistances = GoalDistances::To::each_goal;

  explicit MatchingBound(std::shared_ptr<const GoalDistances> distances);

  void lift(Vertex vertex, Colour colour) override;
  void put(Vertex vertex, Colour colour) override;
  Estimate estimate() const override { return strays_.empty() ? sum_ : Heuristic::kDeadEnd; }
  bool changes_by(Estimate change, Vertex from, Vertex to, Colour colour) override;
  std::size_t bytes() const override;

 private:
  // A token for which no goal is left.
  struct Stray {
    Vertex vertex;
    std::optional<std::size_t> team;
  };

  void assign(Vertex vertex, std::size_t team);

  std::shared_ptr<const GoalDistances> distances_;
  std::vector<Assignment> assignments_;  // by team
  std::vector<Stray> strays_;
  Estimate sum_ = 0;
};

}  // namespace geodesic

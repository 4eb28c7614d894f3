#pragma once

#include <cstdint>
#include <utility>

#include "engine/core/layout.h"
#include "engine/heuristic/heuristic.h"
#include "puzzles/packed/fields.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// A heuristic that follows the tokens as they are lifted and put down, for one thread. It begins
// with the tokens at the goal.
class Gauge {
 public:
  virtual ~Gauge() = default;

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

}  // namespace geodesic

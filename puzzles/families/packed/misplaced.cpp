#include "puzzles/families/packed/misplaced.h"

#include <bit>
#include <memory>
#include <utility>

#include "engine/runtime/runtime.h"
#include "puzzles/families/packed/fields.h"

namespace geodesic {
namespace {

class Misplaced final : public Heuristic {
 public:
  Misplaced(const Layout& layout, State goal, Zero zero) : fields_(layout), goal_(std::move(goal)) {
    for (const Word word : goal_) {
      counted_.push_back(zero == Zero::is_empty ? fields_.nonzero(word) : fields_.all());
    }
  }

  Estimate estimate(StateView state) const override {
    Estimate total = 0;
    for (std::size_t index = 0; index < state.size(); ++index) total += count(state, index);
    return total;
  }

  Estimate after(StateView parent, Estimate parent_estimate, StateView child) const override {
    Estimate total = parent_estimate;
    for (std::size_t index = 0; index < child.size(); ++index) {
      if (parent[index] != child[index]) total += count(child, index) - count(parent, index);
    }
    return total;
  }

 private:
  Estimate count(StateView state, std::size_t index) const {
    return std::popcount(fields_.nonzero(state[index] ^ goal_[index]) & counted_[index]);
  }

  Fields fields_;
  State goal_;
  State counted_;
};

}  // namespace

HeuristicOffer offer_misplaced(const Layout& layout, const State& goal, Zero zero) {
  auto heuristic = std::make_shared<Misplaced>(layout, goal, zero);
  return {.name = "misplaced", .build = [heuristic](Runtime&) { return heuristic; }};
}

}  // namespace geodesic

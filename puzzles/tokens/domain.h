#pragma once

#include <array>
#include <memory>

#include "engine/core/domain.h"
#include "puzzles/packed/fields.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// The ways to place the tokens of `position` if edges did not matter.
double count_placements(const std::vector<Colour>& position);

// Variable v is the colour on vertex v. A token covers its neighbours. It may move to a neighbour
// that no other token covers and, if it jumps, also to any empty vertex that none covers. So one
// pass over the tokens' neighbourhoods finds every move.
class TokensDomain final : public Domain {
 public:
  explicit TokensDomain(const Tokens& tokens);

  const Layout& layout() const override { return layout_; }
  void expand(StateBatch states, Direction direction, Children& children) const override;
  bool reversible() const override { return true; }
  double state_bound() const override { return placements_; }

 private:
  void expand_one_word(StateBatch states, Children& children) const;
  void expand_wide(StateBatch states, Children& children) const;

  std::shared_ptr<const Graph> graph_;
  bool jumps_;
  double placements_;
  Layout layout_;
  Fields fields_;

  // For states of one word: at the shift of each vertex, the marks of its neighbours.
  std::array<Word, 64> neighbours_at_{};
};

}  // namespace geodesic

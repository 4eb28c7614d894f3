#pragma once

#include <array>
#include <memory>

#include "engine/model/domain.h"
#include "puzzles/families/packed/fields.h"
#include "puzzles/families/tokens/model/tokens.h"

namespace geodesic {

// The moves under the plain rules. A token covers its neighbours. It may move to a neighbour that
// no other token covers and, if it jumps, also to any empty vertex that none covers. So one pass
// over the tokens' neighbourhoods finds every move.
class PlainTokensKernel {
 public:
  PlainTokensKernel(const Tokens& tokens, const Layout& layout);

  void expand(StateBatch states, Children& children) const;

 private:
  void expand_one_word(StateBatch states, Children& children) const;
  void expand_wide(StateBatch states, Children& children) const;

  std::shared_ptr<const Graph> graph_;
  bool jumps_;
  Layout layout_;
  Fields fields_;

  // For states of one word: at the shift of each vertex, the marks of its neighbours.
  std::array<Word, 64> neighbours_at_{};
};

}  // namespace geodesic

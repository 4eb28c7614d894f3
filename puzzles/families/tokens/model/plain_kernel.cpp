#include "puzzles/families/tokens/model/plain_kernel.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace geodesic {
namespace {

// The vertices that tokens cover or stand on, one bit each.
class Cover {
 public:
  explicit Cover(Vertex vertices) : vertices_(vertices), blocks_((vertices + 63) / 64) {}

  void clear() { std::ranges::fill(blocks_, Block{}); }

  void add(Vertex vertex) {
    Block& block = blocks_[vertex / 64];
    const Word bit = Word{1} << vertex % 64;
    block.twice |= block.once & bit;
    block.once |= bit;
  }

  bool twice(Vertex vertex) const { return (blocks_[vertex / 64].twice >> vertex % 64 & 1) != 0; }

  template <class Visit>
  void for_each_uncovered(Visit&& visit) const {
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
      for (Word bits = ~blocks_[index].once; bits != 0; bits &= bits - 1) {
        const Vertex vertex = index * 64 + std::countr_zero(bits);
        if (vertex >= vertices_) return;
        visit(vertex);
      }
    }
  }

 private:
  struct Block {
    Word once = 0, twice = 0;
  };

  Vertex vertices_;
  absl::InlinedVector<Block, 8> blocks_;
};

}  // namespace

PlainTokensKernel::PlainTokensKernel(const Tokens& tokens, const Layout& layout)
    : graph_(tokens.graph),
      jumps_(tokens.rule == Tokens::Movement::jump),
      layout_(layout),
      fields_(layout_) {
  if (layout_.words() > 1) return;
  for (Vertex vertex = 0; vertex < graph_->vertices(); ++vertex) {
    for (const Vertex neighbour : graph_->neighbours(vertex)) {
      neighbours_at_[fields_.shift(vertex)] |= Word{1} << fields_.shift(neighbour);
    }
  }
}

void PlainTokensKernel::expand(StateBatch states, Children& children) const {
  if (layout_.words() == 1) {
    expand_one_word(states, children);
  } else {
    expand_wide(states, children);
  }
}

void PlainTokensKernel::expand_one_word(StateBatch states, Children& children) const {
  const Word jump_targets = jumps_ ? fields_.all() : 0;
  const Word colour_mask = fields_.value_mask();
  const std::size_t most_moves = graph_->vertices();
  for (const Word state : states) {
    const Word tokens = fields_.nonzero(state);
    Word once = tokens;
    Word twice = 0;
    for (Word rest = tokens; rest != 0; rest &= rest - 1) {
      const Word covered = neighbours_at_[std::countr_zero(rest)];
      twice |= once & covered;
      once |= covered;
    }
    const Word uncovered = jump_targets & ~once;
    for (Word rest = tokens; rest != 0; rest &= rest - 1) {
      const int shift = std::countr_zero(rest);
      const Word colour = state >> shift & colour_mask;
      const Word lifted = state ^ colour << shift;
      Word* child = children.reserve(most_moves);
      for (Word to = (neighbours_at_[shift] & ~twice) | uncovered; to != 0; to &= to - 1) {
        *child++ = lifted | lowest_bit(to) * colour;
      }
      children.commit(child);
    }
  }
}

void PlainTokensKernel::expand_wide(StateBatch states, Children& children) const {
  Cover cover(graph_->vertices());
  absl::InlinedVector<Vertex, 64> tokens;
  absl::InlinedVector<Vertex, 64> uncovered;
  for_each_state(states, layout_.words(), [&](StateView state) {
    tokens.resize(0);  // clear() would give up the memory
    for (std::size_t index = 0; index < state.size(); ++index) {
      for (Word marks = fields_.nonzero(state[index]); marks != 0; marks &= marks - 1) {
        tokens.push_back(fields_.first(marks, index));
      }
    }
    cover.clear();
    for (const Vertex token : tokens) {
      cover.add(token);
      for (const Vertex neighbour : graph_->neighbours(token)) cover.add(neighbour);
    }
    uncovered.resize(0);
    if (jumps_) cover.for_each_uncovered([&](Vertex vertex) { uncovered.push_back(vertex); });

    for (const Vertex from : tokens) {
      const auto move_to = [&](Vertex to) {
        const std::span<Word> child = children.add(state);
        layout_.set(child, from, Tokens::kEmpty);
        layout_.set(child, to, layout_.get(state, from));
      };
      for (const Vertex to : graph_->neighbours(from)) {
        if (!cover.twice(to)) move_to(to);
      }
      for (const Vertex to : uncovered) move_to(to);
    }
  });
}

}  // namespace geodesic

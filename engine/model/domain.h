#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "engine/model/layout.h"
#include "engine/model/state.h"

namespace geodesic {

// Where a domain writes the states that it generates. The buffer is small and is handed on
// whenever it fills, since one state of a large puzzle can have more children than fit in memory.
class Children {
 public:
  // The consumer may overwrite the states that it is given.
  using Consumer = std::function<void(std::span<Word> states)>;

  static constexpr std::size_t kBufferWords = 1024;

  Children(std::size_t words, Consumer consume)
      : buffer_(std::max(kBufferWords, words)), consume_(std::move(consume)) {}

  // Appends a copy of `parent`, for the caller to change before its next call.
  std::span<Word> add(StateView parent) {
    Word* child = reserve(parent.size());
    commit(std::ranges::copy(parent, child).out);
    return {child, parent.size()};
  }

  // For tight loops: room for up to kBufferWords words. Pass the end of those used to commit().
  Word* reserve(std::size_t words) {
    if (used_ + words > buffer_.size()) flush();
    return buffer_.data() + used_;
  }
  void commit(const Word* end) { used_ = end - buffer_.data(); }

  void flush() {
    if (used_ != 0) consume_({buffer_.data(), std::exchange(used_, 0)});
  }

 private:
  std::vector<Word> buffer_;
  std::size_t used_ = 0;
  Consumer consume_;
};

enum class Direction { forward, backward };

inline Direction opposite(Direction direction) {
  return direction == Direction::forward ? Direction::backward : Direction::forward;
}

// The states and moves of a puzzle. A domain is immutable, so all threads share one, and it is
// called once per batch of states, so the searches compile once for all puzzles.
class Domain {
 public:
  virtual ~Domain() = default;

  virtual const Layout& layout() const = 0;

  // Writes every state that is one move after (forward) or before (backward) each of `states`,
  // in an order that depends on nothing but them. The caller flushes `children`.
  virtual void expand(StateBatch states, Direction direction, Children& children) const = 0;

  // Whether every move can be undone by a move. Searches then forget their old layers.
  virtual bool reversible() const = 0;

  // An upper bound on the number of states, possibly infinite. It only guides the choice of method.
  virtual double state_bound() const = 0;

  // About the nanoseconds that finding the moves of a state takes, where that is more than writing
  // its children. It only guides the sharing of threads.
  virtual double expansion_effort() const { return 0; }

  std::size_t words() const { return layout().words(); }

  // expand() for one state, where speed does not matter.
  std::vector<State> neighbours(StateView state, Direction direction) const;
};

}  // namespace geodesic

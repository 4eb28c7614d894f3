#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>
#include <deque>

#include "engine/core/state.h"
#include "engine/store/pages.h"

namespace geodesic {

// Where one thread appends records of a fixed length. A record never moves, so tables can point
// at it. Aligned so that the logs of different threads share no cache line.
class alignas(64) StateLog {
 public:
  StateLog(MemoryBudget& budget, std::size_t record_words)
      : budget_(&budget), record_words_(record_words) {}

  // Room for one more record. The same room is offered again until keep() is called.
  Word* next() {
    if (cursor_ == end_) open_chunk();
    return cursor_;
  }
  void keep() { cursor_ += record_words_; }

  void append(StateBatch records);

  // Hands over the records kept since the last cut, as runs. Labels must not decrease.
  void cut(std::uint64_t label, absl::FunctionRef<void(StateBatch)> take);

  // Frees the memory that holds only records cut with a smaller label.
  void forget_before(std::uint64_t label);

 private:
  struct Chunk {
    Pages pages;
    std::size_t cut_words = 0;
    std::uint64_t last_label = 0;
  };

  void open_chunk();
  Word* end_of(const Chunk& chunk) const;

  MemoryBudget* budget_;
  std::size_t record_words_;
  std::deque<Chunk> chunks_;
  std::size_t held_words_ = 0;
  std::size_t uncut_chunk_ = 0;
  Word* cursor_ = nullptr;
  Word* end_ = nullptr;
};

}  // namespace geodesic

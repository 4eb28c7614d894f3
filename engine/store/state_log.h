#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "engine/model/state.h"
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
    if (cursor_ == end_) open_chunk(record_words_);
    return cursor_;
  }
  void keep() { cursor_ += record_words_; }

  // Keeps `words` in one piece, for a log of one-word records whose runs are not read back. They
  // are zero if the log has never forgotten anything.
  Word* allocate(std::size_t words) {
    if (words > static_cast<std::size_t>(end_ - cursor_)) open_chunk(words);
    return std::exchange(cursor_, cursor_ + words);
  }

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

  void open_chunk(std::size_t least_words);
  Word* end_of(const Chunk& chunk) const;

  MemoryBudget* budget_;
  std::size_t record_words_;
  std::deque<Chunk> chunks_;
  std::vector<Pages> spares_;  // just forgotten: reusing one is cheaper than having it cleared
  std::size_t held_words_ = 0;
  std::size_t uncut_chunk_ = 0;
  Word* cursor_ = nullptr;
  Word* end_ = nullptr;
};

}  // namespace geodesic

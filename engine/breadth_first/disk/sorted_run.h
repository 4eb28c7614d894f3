#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/breadth_first/disk/scratch_file.h"
#include "engine/model/state.h"

// Sorted states as their differences, in about a byte each where they lie close together. From its
// highest word down, a state is the amount by which it exceeds the one before, until a word
// differs, and then the bits in which the two differ. Each number takes a byte for seven bits.

namespace geodesic {

// The result lies in `room`.
std::span<const std::uint8_t> delta_encode(StateBatch sorted, std::size_t words,
                                           std::vector<std::uint8_t>& room);

// Fills `sorted`, or returns false if the code is of another number of states.
[[nodiscard]] bool delta_decode(std::span<const std::uint8_t> bytes, std::size_t words,
                                std::span<Word> sorted);

// Batches of states in the order of state_less().

// Returns the distinct states, in order, at the front of `states`. `scratch` is at least as long.
std::span<Word> sort_unique(std::span<Word> states, std::size_t words, std::span<Word> scratch);

// The front of a sorted batch: its states that are less than `bound`, or not greater.
StateBatch states_below(StateBatch sorted, StateView bound);
StateBatch states_up_to(StateBatch sorted, StateView bound);

enum class Keep { members, strangers };

// Copies the states that are, or are not, among `known` to `out`, and returns the end of the copy.
// Both batches are sorted, and `out` may lie at or before `states`.
Word* sift(StateBatch states, StateBatch known, std::size_t words, Keep keep, Word* out);

// Words that last as long as this does. Without an owner they are on loan.
struct Slice {
  static Slice of(std::vector<Word> words);

  StateBatch words;
  std::shared_ptr<const void> owner = nullptr;
};

// Distinct states in order. A small run lies in memory. A large one is a B-tree in a file, whose
// leaves are blocks of delta-coded states, so at any size it takes next to no memory.
struct SortedRun {
  static SortedRun in_memory(Slice states, std::size_t words) {
    const std::size_t size = states.words.size() / words;
    return {words, size, std::move(states), nullptr};
  }

  bool has_sound_root() const;

  std::size_t words = 1;  // of a state
  std::uint64_t size = 0;
  Slice root;  // with a file: the entries at the top of the tree; without: the states
  std::shared_ptr<ScratchFile> file;
};

// One thread's access to runs. It remembers the blocks that it read last.
class RunReader {
 public:
  struct Position {
    std::uint64_t rank = 0;
    Slice rest;  // from there to the end of a block; empty at the end of the run
  };

  RunReader(std::size_t cached_blocks, Packer& packer) : cache_(cached_blocks), packer_(packer) {}

  // `rank` is less than the run's size.
  Slice from_rank(const SortedRun& run, std::uint64_t rank);

  // Of the first state that is not less than `state`.
  Position position_of(const SortedRun& run, StateView state);

  // Returns those of the sorted states that are, or are not, in `run`, at the front of `states`.
  // It reads only the blocks in which they would lie.
  std::span<Word> sift(std::span<Word> states, const SortedRun& run, Keep keep);

 private:
  struct Cached {
    std::uint64_t file = 0, offset = 0;
    Slice block;
  };

  template <class Test>
  Position find_leaf(const SortedRun& run, Test holds);
  Slice read_block(const SortedRun& run, StateView entry);

  std::vector<Cached> cache_;
  Packer& packer_;
};

class RunWriter {
 public:
  // Several writers may share a file. `block_states` is at least 2.
  RunWriter(std::shared_ptr<ScratchFile> file, std::size_t words, std::size_t block_states,
            Packer& packer);

  // Each takes states that are greater than all before. The run lies in this writer's file.
  void add(StateBatch states);
  void add(const SortedRun& run);

  // All that was added so far. More may follow.
  SortedRun finish();

  const ScratchFile& file() const { return *file_; }

 private:
  void write_leaf();
  void push(StateView entry, int height);
  std::vector<Word> write_parent(std::size_t children);

  std::shared_ptr<ScratchFile> file_;
  std::size_t words_;
  std::size_t block_states_;
  Packer& packer_;
  std::uint64_t size_ = 0;
  std::vector<Word> waiting_;  // less than a block
  std::vector<std::uint8_t> code_;
  std::vector<Word> entries_;  // of the trees that have no parent yet
  std::vector<int> heights_;
};

}  // namespace geodesic

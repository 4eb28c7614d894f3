#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "engine/breadth_first/dense/sparse_bitmap.h"
#include "engine/breadth_first/disk/scratch_file.h"
#include "engine/store/record_index.h"

namespace geodesic {

// A block that a sweep has reached. Within a layer one thread works on it, and others only post.
struct Block {
  // Adds states for the layer at `depth`. Safe from any thread.
  void post(StoredBits* sparse, std::uint64_t depth) {
    sparse->earlier.sparse = mail[depth % 2].exchange(sparse, std::memory_order_relaxed);
  }

  // Whether this is the first request that it be worked on for the layer at `depth`.
  bool wake(std::uint64_t depth) { return due.exchange(depth, std::memory_order_relaxed) != depth; }

  Word key;
  std::uint64_t weight;  // the real blocks that it stands for
  StoredBits::Link latest = {};
  Word* seen = nullptr;  // one of these two, and only where moves cannot be undone
  ScratchFile::Slot* spilled_seen = nullptr;
  std::array<std::atomic<const StoredBits*>, 2> mail = {};
  std::atomic<std::uint64_t> due = 0;
};

// The blocks by key, made when they are first reached. Lock-free.
class BlockMap {
 public:
  BlockMap(MemoryBudget& budget, int threads) : table_(budget, 0), index_(table_, 1) {
    for (int thread = 0; thread < threads; ++thread) {
      logs_.emplace_back(budget, sizeof(Block) / sizeof(Word));
    }
  }

  Block* find(Word key) const { return block_at(index_.find({&key, 1}, hash_of({&key, 1}))); }

  Block& reach(Word key, std::uint64_t weight, int thread) {
    if (Block* known = find(key)) return *known;
    index_.help_to_grow();
    auto* block = new (logs_[thread].next()) Block{key, weight};
    if (Word* rival = index_.insert(&block->key, hash_of({&key, 1}))) return *block_at(rival);
    logs_[thread].keep();
    return *block;
  }

  // For these two, no other thread may be using the map.

  void free_outgrown() { table_.free_outgrown(); }

  // Every block, in pieces of at most `most`.
  std::vector<std::span<Block>> in_pieces(std::size_t most) {
    for (StateLog& log : logs_) {
      log.cut(0, [&](StateBatch run) {
        runs_.emplace_back(block_at(const_cast<Word*>(run.data())),
                           run.size_bytes() / sizeof(Block));
      });
    }
    std::vector<std::span<Block>> pieces;
    for (const std::span<Block> run : runs_) {
      for (std::size_t first = 0; first < run.size(); first += most) {
        pieces.push_back(run.subspan(first, std::min(most, run.size() - first)));
      }
    }
    return pieces;
  }

 private:
  static Block* block_at(Word* key) { return reinterpret_cast<Block*>(key); }

  SlotTable table_;
  RecordIndex index_;
  std::deque<StateLog> logs_;
  std::vector<std::span<Block>> runs_;  // all that was cut from the logs
};

}  // namespace geodesic

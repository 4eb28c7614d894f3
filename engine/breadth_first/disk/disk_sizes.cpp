#include "engine/breadth_first/disk/disk_sizes.h"

#include <algorithm>

#include "engine/breadth_first/disk/scratch_file.h"
#include "engine/model/state.h"

namespace geodesic {
namespace {

constexpr std::size_t kRunBlockWords = 4096;  // fits the first-level cache
constexpr std::size_t kLeastBlockStates = 4;
constexpr std::size_t kSmallBlocks = 8;
constexpr std::size_t kLeastCount = 4;  // of runs merged, and of blocks cached or recent
constexpr std::size_t kMostCount = 256;
constexpr std::size_t kMostRecentBlocks = 16;  // they fit the second-level cache
constexpr std::size_t kMostBufferBytes = 256 << 20;

// A run in a merge has a block in hand, and room for it in the window and in that one's scratch.
constexpr std::size_t kBlocksPerMergedRun = 3;

// For writing, packing and scanning.
constexpr std::size_t kOtherBlocks = 20;

// Two sweeps, each with a few small runs, and with a history that is being written.
constexpr std::size_t kSmallRuns = 12;

}  // namespace

DiskSizes DiskSizes::fitting(std::size_t free_bytes, std::size_t words, int threads) {
  const std::size_t state_bytes = words * sizeof(Word);
  const std::size_t block = std::max(kLeastBlockStates, kRunBlockWords / words);
  const std::size_t small = kSmallBlocks * block;
  DiskSizes sizes{1, block, small, small, kLeastCount, kLeastCount, kLeastCount * block};

  const std::size_t usable = free_bytes / 4 * 3;
  const std::size_t for_lanes = usable - std::min(usable, sizes.shared_bytes(words));
  const std::size_t least_share = 2 * sizes.lane_bytes(words);
  sizes.lanes = static_cast<int>(std::clamp<std::size_t>(for_lanes / least_share, 1, threads));
  const std::size_t share = for_lanes / sizes.lanes;
  const std::size_t blocks = share / (block * state_bytes);
  sizes.merged_runs = std::clamp(blocks / 5 / kBlocksPerMergedRun, kLeastCount, kMostCount);
  sizes.cached_blocks = std::clamp(blocks / 8, kLeastCount, kMostCount);
  sizes.recent_states = std::clamp(blocks / 16, kLeastCount, kMostRecentBlocks) * block;

  // Sorting takes as much again.
  const std::size_t buffer = (share - std::min(share, sizes.lane_bytes(words))) / 2;
  sizes.buffer_states = std::max(small, std::min(buffer, kMostBufferBytes) / state_bytes);
  return sizes;
}

std::size_t DiskSizes::lane_bytes(std::size_t words) const {
  const std::size_t blocks = kBlocksPerMergedRun * merged_runs + cached_blocks + kOtherBlocks;
  return Packer::kBytes + (blocks * block_states + 2 * recent_states) * words * sizeof(Word);
}

std::size_t DiskSizes::shared_bytes(std::size_t words) const {
  return ScratchFile::kCopyBytes + kSmallRuns * small_states * words * sizeof(Word);
}

}  // namespace geodesic

#include "engine/breadth_first/ranked/ranked_bfs.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <functional>
#include <utility>

#include "engine/work/snapshot.h"
#include "engine/work/work_file.h"

namespace geodesic {
namespace {

constexpr std::size_t kBatchRanks = 256;

// A front of fewer states is done before other threads could wake.
constexpr std::uint64_t kLeastSharedFront = 1024;

constexpr std::size_t kSavedRegions = 32;  // in a block of a file

constexpr auto kRelaxed = std::memory_order_relaxed;

}  // namespace

RankedBfs::RankedBfs(const RankGraph& graph, Direction direction, Runtime& runtime,
                     Cluster* cluster)
    : graph_(graph),
      direction_(direction),
      runtime_(runtime),
      exchange_(cluster, 1, runtime),
      regions_(graph.size() / kRegionRanks / exchange_.ranks() + 1),
      pages_(runtime.memory(), regions_ * (kRegionRanks / kBlockRanks * sizeof(Block) / 8)),
      blocks_(reinterpret_cast<Block*>(pages_.data())),
      stretches_(runtime.memory(), 2 * regions_),
      lists_memory_(runtime.memory(), 4 * regions_ * sizeof(std::size_t)),
      workers_(runtime.threads()) {}

RankedBfs::RankedBfs(const RankGraph& graph, std::span<const Rank> origins, Direction direction,
                     Runtime& runtime, Cluster* cluster)
    : RankedBfs(graph, direction, runtime, cluster) {
  for (const Rank origin : origins) {
    if (owner_of(origin) == exchange_.rank()) mark(place_of(origin), workers_[0]);
  }
  Cost none;
  close_layer(LayerCost(none));
}

// A saved block is keyed by its first region. It has their words of `seen`, then of the front.
void RankedBfs::save(WorkFileWriter& writer) const {
  runtime_.parallel_for((regions_ - 1) / kSavedRegions + 1, [&](std::size_t index, int) {
    runtime_.poll();
    const std::size_t first = index * kSavedRegions;
    const std::span<const Block> part(
        &blocks_[first * (kRegionRanks / kBlockRanks)],
        std::min(kSavedRegions, regions_ - first) * (kRegionRanks / kBlockRanks));
    if (std::ranges::all_of(part, [](const Block& block) { return block.seen == 0; })) return;
    std::vector<Word> words(2 * part.size());
    for (std::size_t at = 0; at < part.size(); ++at) {
      words[at] = part[at].seen;
      words[part.size() + at] = part[at].layers[front_];
    }
    writer.add(first, std::as_bytes(std::span(words)));
  });
}

RankedBfs::RankedBfs(const RankGraph& graph, const WorkFile& saved, Direction direction,
                     Runtime& runtime, Cluster* cluster)
    : RankedBfs(graph, direction, runtime, cluster) {
  runtime_.parallel_for(saved.blocks().size(), [&](std::size_t index, int thread) {
    runtime_.poll();
    std::vector<Word> words;
    saved.read(saved.blocks()[index], words);
    const std::size_t count = words.size() / 2;
    const std::uint64_t region = saved.blocks()[index].key;
    check_saved(region < regions_ && count * kBlockRanks <= (regions_ - region) * kRegionRanks);
    const Rank first = region * kRegionRanks;
    for (std::size_t at = 0; at < count; ++at) {
      Block& block = blocks_[first / kBlockRanks + at];
      const Word front = words[count + at];
      block.seen = words[at];
      block.layers[1 - front_] = front;
      if (front == 0) continue;
      check_saved(rank_at(first + at * kBlockRanks) + std::bit_width(front) <= graph.size());
      mark(first + at * kBlockRanks + std::countr_zero(front), workers_[thread]);
    }
  });
  Cost none;
  close_layer(LayerCost(none));
}

template <class Work>
void RankedBfs::for_each_block(int layer, std::size_t region, Work work) const {
  for (Word left = stretches(layer, region); left != 0; left &= left - 1) {
    const Rank begin = region * kRegionRanks + std::countr_zero(left) * kStretchRanks;
    for (Rank first = begin; first < begin + kStretchRanks; first += kBlockRanks) {
      work(blocks_[first / kBlockRanks], first);
    }
  }
}

void RankedBfs::for_each_region(const std::vector<std::size_t>& regions,
                                absl::FunctionRef<void(std::size_t, int)> work) const {
  if (front_size_ < kLeastSharedFront) {
    runtime_.poll();
    for (const std::size_t region : regions) work(region, 0);
    return;
  }
  runtime_.parallel_for(regions.size(), [&](std::size_t index, int thread) {
    runtime_.poll();
    work(regions[index], thread);
  });
}

void RankedBfs::scan_front(Visit visit) const {
  for_each_region(front_regions_, [&](std::size_t region, int thread) {
    std::array<Rank, kBatchRanks> batch;
    std::size_t count = 0;
    const Rank shift = rank_at(region * kRegionRanks) - region * kRegionRanks;
    for_each_block(front_, region, [&](const Block& block, Rank first) {
      for (Word bits = block.layers[front_]; bits != 0; bits &= bits - 1) {
        batch[count++] = shift + first + std::countr_zero(bits);
      }
      if (count + kBlockRanks > kBatchRanks) visit({batch.data(), std::exchange(count, 0)}, thread);
    });
    if (count != 0) visit({batch.data(), count}, thread);
  });
}

std::uint64_t RankedBfs::advance(Cost& cost) {
  const LayerCost layer_cost(cost);
  {
    const absl::Cleanup even_at_a_limit = [&] {
      for (Worker& worker : workers_) cost += std::exchange(worker.cost, {});
    };
    scan_front([&](std::span<const Rank> ranks, int thread) { expand(ranks, thread); });
    exchange_.finish_layer(runtime_.threads(), std::bind_front(&RankedBfs::mark_new, this));
  }
  return close_layer(layer_cost);
}

void RankedBfs::expand(std::span<const Rank> ranks, int thread) {
  Worker& worker = workers_[thread];
  worker.children.resize(kBatchRanks * graph_.most_neighbours());
  Rank* const begin = worker.children.data();
  const std::span children(begin, graph_.expand(ranks, direction_, begin));
  worker.cost += {ranks.size(), children.size()};
  if (exchange_.is_alone()) return mark_new(children, thread);

  const auto store = std::bind_front(&RankedBfs::mark_new, this);
  Rank* own = begin;
  for (const Rank child : children) {
    const Rank place = place_of(child);
    if (const int owner = owner_of(child); owner != exchange_.rank()) {
      exchange_.send(owner, {&place, 1}, thread, store);
    } else {
      *own++ = place;
    }
  }
  mark_new({begin, own}, thread);
  exchange_.keep_up(children.size(), thread, store);
}

// They are sifted without a branch, so that their cache misses overlap and only new ones pay for an
// atomic write.
void RankedBfs::mark_new(std::span<Rank> places, int thread) {
  Rank* const begin = places.data();
  Block* const blocks = blocks_;
  const int next = 1 - front_;
  Rank* end = begin;
  for (const Rank child : places) {
    Block& block = blocks[child / kBlockRanks];
    const Word known = block.seen | std::atomic_ref(block.layers[next]).load(kRelaxed);
    *end = child;
    end += ~known >> child % kBlockRanks & 1;
  }
  for (const Rank child : std::span(begin, end)) mark(child, workers_[thread]);
}

inline void RankedBfs::mark(Rank rank, Worker& worker) {
  const int next = 1 - front_;
  std::atomic_ref(blocks_[rank / kBlockRanks].layers[next])
      .fetch_or(Word{1} << rank % kBlockRanks, kRelaxed);

  const std::atomic_ref held(stretches(next, rank / kRegionRanks));
  const Word stretch = Word{1} << rank % kRegionRanks / kStretchRanks;
  if ((held.load(kRelaxed) & stretch) == 0 && held.fetch_or(stretch, kRelaxed) == 0) {
    worker.regions.push_back(rank / kRegionRanks);
  }
}

std::uint64_t RankedBfs::close_layer(LayerCost layer_cost) {
  // Neighbouring regions have their children in the same places.
  runtime_.parallel_for(front_size_ < kLeastSharedFront ? 0 : workers_.size(),
                        [&](std::size_t at, int) { std::ranges::sort(workers_[at].regions); });
  next_regions_.clear();
  for (Worker& worker : workers_) {
    next_regions_.insert(next_regions_.end(), worker.regions.begin(), worker.regions.end());
    worker.regions.clear();
  }
  const int next = 1 - front_;
  for_each_region(next_regions_, [&](std::size_t region, int thread) {
    std::uint64_t found = 0;
    for_each_block(next, region, [&](Block& block, Rank) {
      if (block.layers[next] == 0) return;
      block.seen |= block.layers[next];
      found += std::popcount(block.layers[next]);
    });
    workers_[thread].found += found;
  });
  std::uint64_t own = 0;
  for (Worker& worker : workers_) own += std::exchange(worker.found, 0);
  std::uint64_t found = own;
  std::uint64_t regions = next_regions_.size();
  layer_cost.add_up(exchange_, found, regions);
  if (regions == 0) return 0;

  for_each_region(front_regions_, [&](std::size_t region, int) {
    for_each_block(front_, region, [&](Block& block, Rank) { block.layers[front_] = 0; });
    stretches(front_, region) = 0;
  });
  front_ = next;
  std::swap(front_regions_, next_regions_);
  own_front_size_ = own;
  return front_size_ = found;
}

}  // namespace geodesic

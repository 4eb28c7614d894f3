#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/cluster/exchange.h"
#include "engine/model/outcome.h"
#include "engine/model/ranking.h"
#include "engine/runtime/runtime.h"
#include "engine/store/pages.h"

namespace geodesic {

class WorkFile;
class WorkFileWriter;

// A breadth-first search over ranks, in three bits each: seen, in the front, and in the next layer.
// Its work follows the layer, not the graph: a word for each region tells which stretches of it
// hold anything, and only regions that do are listed. The processes of a cluster take the regions
// in turn, and each answers only for its own.
class RankedBfs {
 public:
  using Visit = absl::FunctionRef<void(std::span<const Rank>, int thread)>;

  static double bytes_for(double ranks) {
    return 1.01 * (ranks + kRegionRanks) * sizeof(Block) /
           kBlockRanks;  // with the lists of regions
  }

  RankedBfs(const RankGraph& graph, std::span<const Rank> origins, Direction direction,
            Runtime& runtime, Cluster* cluster = nullptr);

  // Goes on from where save() left one.
  RankedBfs(const RankGraph& graph, const WorkFile& saved, Direction direction, Runtime& runtime,
            Cluster* cluster);

  // Finds the next layer and returns its size. If that is zero the front stays, for good.
  std::uint64_t advance(Cost& cost);

  std::uint64_t front_size() const { return front_size_; }
  const Exchange& exchange() const { return exchange_; }
  std::uint64_t own_front_size() const { return own_front_size_; }
  bool in_front(Rank rank) const {
    rank = place_of(rank);
    return (blocks_[rank / kBlockRanks].layers[front_] >> rank % kBlockRanks & 1) != 0;
  }

  // Visits the front in batches, in parallel.
  void scan_front(Visit visit) const;

  // Writes two bits of each rank: seen, and in the front.
  void save(WorkFileWriter& writer) const;

 private:
  static constexpr Rank kBlockRanks = 64;
  static constexpr Rank kStretchRanks = 8 * kBlockRanks;
  static constexpr Rank kRegionRanks = 64 * kStretchRanks;

  // Side by side, so that a child costs one cache miss.
  struct Block {
    Word seen;
    Word layers[2];
  };

  struct alignas(64) Worker {
    Cost cost;
    std::uint64_t found = 0;
    std::vector<Rank> children;
    std::vector<std::size_t> regions;  // those of the next layer that this thread reached first
  };

  RankedBfs(const RankGraph& graph, Direction direction, Runtime& runtime, Cluster* cluster);

  // Between a rank and its place among those of its owner.
  int owner_of(Rank rank) const {
    return static_cast<int>(rank / kRegionRanks % exchange_.ranks());
  }
  Rank place_of(Rank rank) const {
    return rank / kRegionRanks / exchange_.ranks() * kRegionRanks + rank % kRegionRanks;
  }
  Rank rank_at(Rank place) const {
    return (place / kRegionRanks * exchange_.ranks() + exchange_.rank()) * kRegionRanks +
           place % kRegionRanks;
  }

  Word& stretches(int layer, std::size_t region) const {
    return stretches_.data()[layer * regions_ + region];
  }
  template <class Work>
  void for_each_block(int layer, std::size_t region, Work work) const;
  void for_each_region(const std::vector<std::size_t>& regions,
                       absl::FunctionRef<void(std::size_t, int)> work) const;

  void expand(std::span<const Rank> ranks, int thread);
  void mark_new(std::span<Rank> places, int thread);
  void mark(Rank rank, Worker& worker);
  std::uint64_t close_layer(LayerCost layer_cost);

  const RankGraph& graph_;
  Direction direction_;
  Runtime& runtime_;
  Exchange exchange_;
  std::size_t regions_;
  Pages pages_;
  Block* blocks_;
  Pages stretches_;
  Reservation lists_memory_;

  int front_ = 0;  // which of the two layers it is
  std::uint64_t front_size_ = 0, own_front_size_ = 0;
  std::vector<std::size_t> front_regions_;
  std::vector<std::size_t> next_regions_;
  std::vector<Worker> workers_;
};

}  // namespace geodesic

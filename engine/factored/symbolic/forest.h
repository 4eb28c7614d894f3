#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <boost/container_hash/hash.hpp>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/factored/symbolic/charged_table.h"
#include "engine/runtime/runtime.h"
#include "engine/store/state_hash.h"

// Edge-valued decision diagrams: functions from states to distances, after Ciardo and Siminiceanu.
//
// There is a level for each variable, 0 at the bottom, and a node has an edge for each value of its
// variable to a node of the level below. A state's distance is the sum of the weights on its way
// down, or infinite if an edge is missing. The least weight out of a node is zero and no two nodes
// are alike, so functions that differ by a constant share a node.

namespace geodesic {

using NodeId = std::uint32_t;
constexpr NodeId kNoNode = 0;
constexpr NodeId kTerminal = 1;  // below level 0

// A fixed-width weight came too near its limit. The caller starts again with Integer weights.
struct WeightOverflow : std::exception {};

template <class Weight>
class Forest {
 public:
  struct Edge {
    Weight weight = 0;  // zero if there is no node
    NodeId node = kNoNode;

    explicit operator bool() const { return node != kNoNode; }
    bool operator==(const Edge&) const = default;
    Edge plus(const Weight& more) const { return *this ? Edge{weight + more, node} : Edge(); }
  };
  using Edges = absl::InlinedVector<Edge, 4>;

  // `ranges` is by level.
  Forest(std::vector<std::uint32_t> ranges, Runtime& runtime)
      : ranges_(std::move(ranges)),
        runtime_(runtime),
        memory_(runtime.memory()),
        gaps_(runtime.memory()),
        minima_(runtime.memory()) {
    unique_.reserve(ranges_.size());
    for (const std::uint32_t range : ranges_) {
      unique_.emplace_back(runtime.memory(), UniqueSet(0, Alike{this, range}, Alike{this, range}));
    }
  }

  int levels() const { return static_cast<int>(ranges_.size()); }
  std::uint32_t range(int level) const { return ranges_[level]; }
  std::uint64_t nodes() const { return nodes_; }

  std::span<const Edge> edges(int level, NodeId node) const { return {at(node), ranges_[level]}; }

  static void check(const Weight& weight) {
    if constexpr (std::is_integral_v<Weight>) {
      if (weight > kHeaviest) throw WeightOverflow();
    }
  }

  // The edge to the node with these edges, carrying their least weight.
  Edge make(int level, std::span<const Edge> edges) {
    const Edge* least = nullptr;
    for (const Edge& edge : edges) {
      if (edge && (least == nullptr || edge.weight < least->weight)) least = &edge;
    }
    if (least == nullptr) return {};
    const NodeId candidate = room_for(edges.size());
    Edge* stored = at(candidate);
    for (const Edge& edge : edges) {
      check(edge.weight);
      *stored++ = edge ? Edge{edge.weight - least->weight, edge.node} : Edge();
    }
    runtime_.spend(kLookUpEffort);
    const auto [node, is_new] = unique_[level].with_room().insert(candidate);
    if (is_new) {
      next_ += edges.size();
      ++nodes_;
    }
    return {least->weight, *node};
  }

  // The pointwise minimum of two functions of the levels up to `level`.
  Edge minimum(int level, const Edge& a, const Edge& b) {
    if (!a || !b) return a ? a : b;
    if (a.node == b.node) return a.weight <= b.weight ? a : b;
    if (a.node > b.node) return minimum(level, b, a);

    // The result depends on the offset, which can take exponentially many values. For nearly all of
    // them one side wins everywhere, and that is decided by the nodes alone.
    const Weight offset = b.weight - a.weight;
    const Gaps gaps = gaps_between(level, a.node, b.node);
    if (gaps.first_covers && gaps.first_excess <= offset) return a;
    if (gaps.second_covers && gaps.second_excess + offset <= 0) return b;

    const Weight least = std::min(a.weight, b.weight);
    const Merge merge{a.node, b.node, offset};
    runtime_.spend(kLookUpEffort);
    if (const auto known = minima_->find(merge); known != minima_->end()) {
      return {least, known->second};
    }
    Edges merged(ranges_[level]);
    for (std::size_t value = 0; value < merged.size(); ++value) {
      merged[value] = minimum(level - 1, at(a.node)[value].plus(a.weight - least),
                              at(b.node)[value].plus(b.weight - least));
    }
    const NodeId node = make(level, merged).node;
    minima_.with_room().emplace(merge, node);
    return {least, node};
  }

  static constexpr std::uint64_t kLookUpEffort = std::is_integral_v<Weight> ? 80 : 300;

 private:
  // Sums and differences of weights over Factoring::kMostVariables levels then still fit.
  static constexpr std::int64_t kHeaviest = std::int64_t{1} << 47;
  static constexpr std::size_t kChunkEdges = 1 << 12;

  // One function covers another if it is finite wherever the other is. Its excess is then the most
  // by which it lies above the other there.
  struct Gaps {
    Weight first_excess = 0, second_excess = 0;
    bool first_covers = true, second_covers = true;
  };

  struct Merge {
    NodeId first, second;
    Weight offset;

    bool operator==(const Merge&) const = default;
    template <class State>
    friend State AbslHashValue(State state, const Merge& merge) {
      return State::combine(std::move(state), Word{merge.first} << 32 | merge.second,
                            boost::hash<Weight>()(merge.offset));
    }
  };

  // Hashes and compares nodes of one level by their edges.
  struct Alike {
    const Forest* forest;
    std::uint32_t range;

    std::size_t operator()(NodeId node) const {
      Word hash = 0;
      for (const Edge& edge : std::span(forest->at(node), range)) {
        hash = hash_of(hash ^ Word{edge.node} << 32 ^ boost::hash<Weight>()(edge.weight));
        hash ^= hash >> 32;
      }
      return hash;
    }
    bool operator()(NodeId a, NodeId b) const {
      return std::equal(forest->at(a), forest->at(a) + range, forest->at(b));
    }
  };
  using UniqueSet = absl::flat_hash_set<NodeId, Alike, Alike>;

  // A node is named by the place of its first edge.
  Edge* at(NodeId node) const { return &chunks_[node / kChunkEdges][node % kChunkEdges]; }

  NodeId room_for(std::size_t edges) {
    if (next_ + edges > chunks_.size() * kChunkEdges) {
      if (next_ > UINT32_MAX - 2 * kChunkEdges) throw LimitReached(Limit::memory);
      next_ = std::max(next_, chunks_.size() * kChunkEdges);
      memory_.resize(memory_.bytes() + kChunkEdges * sizeof(Edge));
      chunks_.push_back(std::make_unique<Edge[]>(kChunkEdges));
    }
    return next_;
  }

  Gaps gaps_between(int level, NodeId a, NodeId b) {
    if (a == b) return {};
    if (a > b) {
      const Gaps turned = gaps_between(level, b, a);
      return {turned.second_excess, turned.first_excess, turned.second_covers, turned.first_covers};
    }
    // Both functions have zero as their least value, so neither excess is negative.
    Gaps gaps;
    for (std::size_t value = 0; value < ranges_[level]; ++value) {
      gaps.first_covers &= at(a)[value] || !at(b)[value];
      gaps.second_covers &= at(b)[value] || !at(a)[value];
    }
    if (!gaps.first_covers && !gaps.second_covers) return gaps;

    const Word pair = Word{a} << 32 | b;
    runtime_.spend(kLookUpEffort);
    if (const auto known = gaps_->find(pair); known != gaps_->end()) return known->second;
    for (std::size_t value = 0; value < ranges_[level]; ++value) {
      const Edge& first = at(a)[value];
      const Edge& second = at(b)[value];
      if (!first || !second) continue;
      const Gaps below = gaps_between(level - 1, first.node, second.node);
      const Weight difference = first.weight - second.weight;
      gaps.first_excess = std::max<Weight>(gaps.first_excess, below.first_excess + difference);
      gaps.second_excess = std::max<Weight>(gaps.second_excess, below.second_excess - difference);
      gaps.first_covers &= below.first_covers;
      gaps.second_covers &= below.second_covers;
      if (!gaps.first_covers && !gaps.second_covers) break;
    }
    gaps_.with_room().emplace(pair, gaps);
    return gaps;
  }

  std::vector<std::uint32_t> ranges_;
  Runtime& runtime_;
  Reservation memory_;
  std::vector<std::unique_ptr<Edge[]>> chunks_;
  std::size_t next_ = kTerminal + 1;
  std::uint64_t nodes_ = 0;
  std::vector<ChargedTable<UniqueSet>> unique_;
  ChargedTable<absl::flat_hash_map<Word, Gaps>> gaps_;
  ChargedTable<absl::flat_hash_map<Merge, NodeId>> minima_;
};

}  // namespace geodesic

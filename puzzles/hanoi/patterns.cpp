#include "puzzles/hanoi/patterns.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "engine/heuristic/pattern_tables.h"

namespace geodesic {
namespace {

using Distance = std::uint16_t;

// Leaves room to add a depth without reaching Heuristic::kDeadEnd.
constexpr std::int64_t kLargestEstimate = Heuristic::kDeadEnd / 4;

// Some disks alone on the pegs. A rank has each one's peg as a digit, the smallest disk's lowest.
class DiskGroup final : public RankGraph {
 public:
  DiskGroup(const Hanoi& hanoi, Rank size)
      : pegs_(hanoi.pegs.size()), size_(size), arcs_(hanoi.arcs.begin(), hanoi.arcs.end()) {}

  Rank size() const override { return size_; }
  std::size_t most_neighbours() const override { return arcs_.size(); }

  Rank* expand(std::span<const Rank> ranks, Direction direction, Rank* out) const override {
    for (const Rank rank : ranks) {
      std::array<Rank, Hanoi::kMostPegs> top;  // the weight of the smallest disk's digit
      top.fill(size_);
      for (Rank weight = 1, digits = rank; weight < size_; weight *= pegs_, digits /= pegs_) {
        top[digits % pegs_] = std::min(top[digits % pegs_], weight);
      }
      for (auto [from, to] : arcs_) {
        if (direction == Direction::backward) std::swap(from, to);
        *out = rank + (Rank{to} - from) * top[from];
        out += top[from] < top[to];
      }
    }
    return out;
  }

 private:
  Rank pegs_;
  Rank size_;
  std::vector<Hanoi::Arc> arcs_;
};

// The disks from `begin` up to `end`.
struct Disks {
  std::uint32_t begin, end;
};

// The largest disks, which have the most to gain, get the full groups.
std::vector<Disks> choose_groups(const Hanoi& hanoi, std::size_t most_entries) {
  const std::size_t pegs = hanoi.pegs.size();
  std::uint32_t size = 1;
  for (std::size_t entries = pegs * pegs; size < hanoi.disks(); ++size, entries *= pegs) {
    const std::size_t groups = (hanoi.disks() + size) / (size + 1);
    if (groups * entries > most_entries) break;
  }
  std::vector<Disks> groups;
  for (std::uint32_t end = hanoi.disks(); end > 0; end = groups.back().begin) {
    groups.push_back({end - std::min(end, size), end});
  }
  return groups;
}

std::vector<Pattern> patterns_of(const Hanoi& hanoi, const std::vector<Disks>& groups) {
  std::string board = absl::StrCat("hanoi ", hanoi.pegs.size(), " pegs, arcs");
  for (const auto& [from, to] : hanoi.arcs) absl::StrAppend(&board, " ", from, ">", to);

  std::vector<Pattern> patterns;
  for (const auto [begin, end] : groups) {
    const auto pegs = std::span(hanoi.goal).subspan(begin, end - begin);
    Rank size = 1;
    Rank goal = 0;
    for (const Peg peg : pegs) goal += peg * std::exchange(size, size * hanoi.pegs.size());
    patterns.push_back({.identity = absl::StrCat(board, ", goal ", absl::StrJoin(pegs, " ")),
                        .entries = size,
                        .entry = Pattern::Entry::two_bytes,
                        .abstraction = [&hanoi, size, goal] {
                          return Abstraction{std::make_shared<DiskGroup>(hanoi, size), goal};
                        }});
  }
  return patterns;
}

class DiskPatterns final : public Heuristic {
 public:
  DiskPatterns(const Hanoi& hanoi, std::size_t most_entries, Runtime& runtime)
      : pegs_(hanoi.pegs.size()),
        layout_(hanoi.disks(), pegs_),
        groups_(choose_groups(hanoi, most_entries)),
        tables_(patterns_of(hanoi, groups_), runtime) {}

  Estimate estimate(StateView state) const override {
    std::int64_t sum = 0;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      Rank rank = 0;
      for (std::uint32_t disk = groups_[group].end; disk-- > groups_[group].begin;) {
        rank = rank * pegs_ + layout_.get(state, disk);
      }
      const Distance distance = tables_.entries<Distance>(group)[rank];
      if (distance == kUnreachable<Distance>) return kDeadEnd;
      sum += distance;
    }
    return static_cast<Estimate>(std::min(sum, kLargestEstimate));
  }

 private:
  Peg pegs_;
  Layout layout_;
  std::vector<Disks> groups_;
  PatternTables tables_;
};

}  // namespace

HeuristicOffer offer_patterns(const Hanoi& hanoi, std::size_t most_entries) {
  constexpr std::uint64_t kEffortPerEntry = 50;
  const double entries = std::min<double>(most_entries, std::pow(hanoi.pegs.size(), hanoi.disks()));
  return {.name = "patterns",
          .build =
              [=](Runtime& runtime) {
                return std::make_shared<DiskPatterns>(hanoi, most_entries, runtime);
              },
          .build_effort = kEffortPerEntry * static_cast<std::uint64_t>(entries)};
}

}  // namespace geodesic

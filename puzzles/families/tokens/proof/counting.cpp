#include "puzzles/families/tokens/proof/proofs.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <queue>
#include <utility>
#include <vector>

#include "puzzles/graph/independence.h"

namespace geodesic {
namespace {

// A class is a number with these bits, and a union of classes has bit c for class c.
constexpr unsigned kInStart = 1;
constexpr unsigned kInGoal = 2;
constexpr unsigned kClasses = 4;
constexpr unsigned kUnions = 1 << kClasses;
using TokenCounts = std::array<std::uint32_t, kClasses>;

// Those within the start or within the goal.
constexpr unsigned kIndependentUnions[] = {0b0010, 0b0100, 0b1000, 0b1010, 0b1100};

bool contains(unsigned classes, unsigned each) { return (classes >> each & 1) != 0; }

std::uint32_t total(const TokenCounts& counts, unsigned classes) {
  std::uint32_t sum = 0;
  for (unsigned each = 0; each < kClasses; ++each)
    sum += contains(classes, each) ? counts[each] : 0;
  return sum;
}

class CountBounds {
 public:
  CountBounds(const Tokens& tokens, Runtime& runtime)
      : graph_(*tokens.graph), runtime_(runtime), degrees_(graph_.vertices()) {
    for (Vertex vertex = 0; vertex < graph_.vertices(); ++vertex) {
      const unsigned own = (tokens.start[vertex] != Tokens::kEmpty ? kInStart : 0) |
                           (tokens.goal[vertex] != Tokens::kEmpty ? kInGoal : 0);
      class_of_.push_back(own);
      ++sizes_[own];
      if ((own & kInStart) != 0) ++start_[own];
      if ((own & kInGoal) != 0) ++goal_[own];
      for (const Vertex neighbour : graph_.neighbours(vertex)) ++degrees_[neighbour][own];
    }
    runtime.spend(4 * graph_.edges());
    for (const unsigned blocked : kIndependentUnions) {
      for (unsigned blocking = 1; blocking < kUnions; ++blocking) {
        if ((blocking & blocked) == 0) crowdings_.push_back(crowding(blocking, blocked));
      }
    }
  }

  const TokenCounts& start() const { return start_; }
  const TokenCounts& goal() const { return goal_; }

  bool allow(const TokenCounts& counts) {
    for (const Crowding& each : crowdings_) {
      const std::uint32_t blockers = total(counts, each.blocking);
      if (blockers >= each.least_covered.size() ||
          total(counts, each.blocked) + each.least_covered[blockers] >
              total(sizes_, each.blocked)) {
        return false;
      }
    }
    for (unsigned classes = 1; classes < kUnions; ++classes) {
      // The start and the goal show what is possible without the cost of a bound.
      const std::uint32_t count = total(counts, classes);
      if (count <= std::max(total(start_, classes), total(goal_, classes))) continue;
      if (count > capacity(classes)) return false;
    }
    return true;
  }

 private:
  // n tokens on the blocking classes are beside at least least_covered[n] of the blocked vertices.
  struct Crowding {
    unsigned blocking, blocked;
    std::vector<std::uint32_t> least_covered;
  };

  // One of the n has at least the nth least degree. And they have at least the n least degrees'
  // sum of edges, which takes as many blocked vertices as the largest degrees need to reach it.
  Crowding crowding(unsigned blocking, unsigned blocked) {
    runtime_.spend(30 * std::uint64_t{graph_.vertices()});
    std::vector<std::uint32_t> sent;
    std::vector<std::uint32_t> received;
    for (Vertex vertex = 0; vertex < graph_.vertices(); ++vertex) {
      if (contains(blocking, class_of_[vertex])) sent.push_back(total(degrees_[vertex], blocked));
      if (contains(blocked, class_of_[vertex]))
        received.push_back(total(degrees_[vertex], blocking));
    }
    std::ranges::sort(sent);
    std::ranges::sort(received, std::greater());
    sent.resize(std::min<std::size_t>(sent.size(), total(start_, kUnions - 1)));
    Crowding result{blocking, blocked, {0}};
    std::int64_t edges_left = 0;
    std::uint32_t receivers = 0;
    for (const std::uint32_t degree : sent) {
      for (edges_left += degree; edges_left > 0; ++receivers) edges_left -= received[receivers];
      result.least_covered.push_back(std::max(degree, receivers));
    }
    return result;
  }

  std::size_t capacity(unsigned classes) {
    std::optional<std::size_t>& known = capacities_[classes];
    if (!known) {
      std::vector<bool> outside;
      outside.reserve(class_of_.size());
      for (const unsigned own : class_of_) outside.push_back(!contains(classes, own));
      known = independence_bound(graph_, outside, runtime_);
    }
    return *known;
  }

  const Graph& graph_;
  Runtime& runtime_;
  std::vector<std::uint8_t> class_of_;
  std::vector<TokenCounts> degrees_;  // of each vertex, into each class
  TokenCounts sizes_{}, start_{}, goal_{};
  std::vector<Crowding> crowdings_;
  std::array<std::optional<std::size_t>, kUnions> capacities_;
};

}  // namespace

std::optional<std::string> try_counting(const Tokens& tokens, Runtime& runtime) {
  constexpr std::size_t kMostCounts = 1 << 20;
  constexpr std::size_t kBytesPerCounts = 100;
  constexpr std::size_t kBytesPerCounted = 128;
  Reservation memory(runtime.memory(), kBytesPerCounted * tokens.start.size());
  CountBounds bounds(tokens, runtime);

  // Those with most tokens on the goal go first, so that it soon stops where there is no proof.
  std::priority_queue<std::pair<std::uint32_t, TokenCounts>> open;
  absl::flat_hash_set<TokenCounts> seen = {bounds.start()};
  for (open.emplace(0, bounds.start()); !open.empty();) {
    const TokenCounts counts = open.top().second;
    open.pop();
    if (counts == bounds.goal() || seen.size() > kMostCounts) return std::nullopt;
    runtime.spend(300);
    if (!bounds.allow(counts)) continue;
    for (unsigned from = 0; from < kClasses; ++from) {
      for (unsigned to = 0; to < kClasses && counts[from] != 0; ++to) {
        TokenCounts next = counts;
        --next[from];
        ++next[to];
        runtime.spend(50);
        if (!seen.insert(next).second) continue;
        memory.resize(memory.bytes() + kBytesPerCounts);
        open.emplace(next[kInGoal] + next[kInGoal | kInStart], next);
      }
    }
  }
  return "counting the tokens on the start's and the goal's vertices shows that there is no room "
         "to pass from one to the other";
}

}  // namespace geodesic

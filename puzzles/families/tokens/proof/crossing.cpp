#include "puzzles/families/tokens/proof/proofs.h"

#include <absl/container/flat_hash_set.h>
#include <absl/types/span.h>

#include <algorithm>
#include <memory_resource>
#include <queue>
#include <vector>

#include "puzzles/graph/groups.h"

namespace geodesic {
namespace {

// Marks one side of the component of `root`, and returns whether it is bipartite.
bool mark_side(const Graph& graph, Vertex root, std::vector<bool>& seen, std::vector<bool>& side) {
  seen[root] = true;
  for (std::vector<Vertex> waiting = {root}; !waiting.empty();) {
    const Vertex vertex = waiting.back();
    waiting.pop_back();
    for (const Vertex neighbour : graph.neighbours(vertex)) {
      if (seen[neighbour] && side[neighbour] == side[vertex]) return false;
      if (seen[neighbour]) continue;
      seen[neighbour] = true;
      side[neighbour] = !side[vertex];
      waiting.push_back(neighbour);
    }
  }
  return true;
}

// Of a bipartite component, the side with more of the start. Of any other, the start and what fits.
std::vector<bool> home_side(const Tokens& tokens) {
  const Graph& graph = *tokens.graph;
  std::vector<bool> home(graph.vertices());
  std::vector<bool> seen(graph.vertices());
  const auto is_home = [&](Vertex vertex) -> bool { return home[vertex]; };
  for (const std::vector<Vertex>& members : components(graph).members()) {
    if (mark_side(graph, members.front(), seen, home)) {
      std::int64_t lead = 0;
      for (const Vertex vertex : members) {
        if (tokens.start[vertex] != Tokens::kEmpty) lead += home[vertex] ? 1 : -1;
      }
      for (const Vertex vertex : members) home[vertex] = home[vertex] == (lead > 0);
      continue;
    }
    for (const Vertex vertex : members) home[vertex] = tokens.start[vertex] != Tokens::kEmpty;
    for (const Vertex vertex : members) {
      if (std::ranges::none_of(graph.neighbours(vertex), is_home)) home[vertex] = true;
    }
  }
  return home;
}

// Lists the sets, those most like the goal's first, so that it soon stops where there is no proof.
// A move between two vertices away from home is taken as a removal and then an addition. The set
// between them may lack room, and can then only be added to.
class CrossingSearch {
 public:
  CrossingSearch(const Tokens& tokens, Runtime& runtime)
      : tokens_(tokens),
        graph_(*tokens.graph),
        runtime_(runtime),
        memory_(runtime.memory()),
        home_(home_side(tokens)),
        home_degree_(graph_.vertices()),
        shared_(graph_.vertices()),
        is_covered_(graph_.vertices()) {
    for (Vertex vertex = 0; vertex < graph_.vertices(); ++vertex) {
      if (tokens.start[vertex] != Tokens::kEmpty) ++token_count_;
      if (home_[vertex]) {
        ++home_size_;
        for (const Vertex neighbour : graph_.neighbours(vertex)) ++home_degree_[neighbour];
      } else {
        away_.push_back(vertex);
      }
    }
    std::ranges::stable_sort(away_, {}, [&](Vertex vertex) { return home_degree_[vertex]; });
    runtime.spend(100 * std::uint64_t{graph_.vertices()} + 10 * graph_.edges());
  }

  Crossing run(std::uint64_t most_effort, std::size_t most_sets_kept) {
    const std::uint64_t last_effort = runtime_.effort() + most_effort;
    std::size_t distance = 0;
    std::size_t goal_size = 0;
    std::size_t largest = 0;
    for (Vertex vertex = 0; vertex < graph_.vertices(); ++vertex) {
      if (home_[vertex]) continue;
      const bool in_start = tokens_.start[vertex] != Tokens::kEmpty;
      if (in_start) child_.push_back(vertex);
      if (in_start != in_goal(vertex)) ++distance;
      if (in_goal(vertex)) ++goal_size;
    }
    for (record_child(distance); !open_.empty();) {
      const Entry entry = open_.top();
      open_.pop();
      if (entry.distance == 0) return {};
      largest = std::max(largest, entry.set.size());
      for (const Vertex vertex : changes_to(entry.set)) {
        // Once many can cross there is no narrow pass, and this is only a slow search.
        if (runtime_.effort() > last_effort) return {std::nullopt, 8 * largest < goal_size};
        child_.assign(entry.set.begin(), entry.set.end());
        const auto place = std::ranges::lower_bound(child_, vertex);
        const bool is_added = place == child_.end() || *place != vertex;
        is_added ? child_.insert(place, vertex) : child_.erase(place);
        record_child(is_added == in_goal(vertex) ? entry.distance - 1 : entry.distance + 1);
      }
    }
    Crossing crossing{
        "the tokens cannot cross from one side of the graph to the other, because those that "
        "go first leave too little room for the rest"};
    if (seen_.size() > most_sets_kept) return crossing;
    for (const Set set : seen_) crossing.sets.emplace_back(set.begin(), set.end());
    std::ranges::sort(crossing.sets);
    for (Vertex vertex = 0; vertex < home_.size(); ++vertex) {
      if (home_[vertex]) crossing.home.push_back(vertex);
    }
    return crossing;
  }

 private:
  using Set = absl::Span<const Vertex>;  // in increasing order

  struct Entry {
    std::size_t distance;  // the vertices in which it differs from the goal's set
    std::size_t number;
    Set set;

    bool operator<(const Entry& other) const {
      return std::tie(other.distance, number) < std::tie(distance, other.number);
    }
  };

  bool in_goal(Vertex vertex) const { return tokens_.goal[vertex] != Tokens::kEmpty; }

  void record_child(std::size_t distance) {
    constexpr std::size_t kBytesPerSet = 160;  // in the table and the queue, while they grow
    runtime_.spend(250 + 4 * child_.size());
    if (seen_.contains(Set(child_))) return;
    memory_.resize(memory_.bytes() + kBytesPerSet + 2 * sizeof(Vertex) * child_.size());
    auto* copy = std::pmr::polymorphic_allocator<Vertex>(&arena_).allocate(child_.size() + 1);
    std::ranges::copy(child_, copy);
    seen_.emplace(copy, child_.size());
    open_.push({distance, seen_.size(), Set(copy, child_.size())});
  }

  // The vertices that may leave the set or join it.
  std::vector<Vertex> changes_to(Set set) {
    std::vector<Vertex> covered;
    std::vector<Vertex> near;  // those that share a neighbour at home with the set
    std::uint64_t steps = 50;
    const auto cover = [&](Vertex vertex) {
      if (is_covered_[vertex]) return;
      is_covered_[vertex] = true;
      covered.push_back(vertex);
    };
    for (const Vertex member : set) {
      cover(member);
      std::ranges::for_each(graph_.neighbours(member), cover);
      steps += graph_.neighbours(member).size();
    }
    std::int64_t room = home_size_ - (token_count_ - std::ssize(set));
    for (const Vertex vertex : covered) {
      if (!home_[vertex]) continue;
      --room;
      for (const Vertex neighbour : graph_.neighbours(vertex)) {
        if (shared_[neighbour]++ == 0) near.push_back(neighbour);
      }
      steps += graph_.neighbours(vertex).size();
    }

    std::vector<Vertex> changes;
    if (room >= 0) changes.assign(set.begin(), set.end());
    if (std::ssize(set) < token_count_) {
      const auto fits = [&](Vertex vertex) {
        return !is_covered_[vertex] && home_degree_[vertex] - shared_[vertex] <= room + 1;
      };
      std::ranges::copy_if(near, std::back_inserter(changes), fits);
      for (const Vertex vertex : away_) {
        if (home_degree_[vertex] > room + 1) break;
        if (shared_[vertex] == 0 && fits(vertex)) changes.push_back(vertex);
        ++steps;
      }
    }
    for (const Vertex vertex : covered) is_covered_[vertex] = false;
    for (const Vertex vertex : near) shared_[vertex] = 0;
    runtime_.spend(8 * steps);
    return changes;
  }

  const Tokens& tokens_;
  const Graph& graph_;
  Runtime& runtime_;
  Reservation memory_;
  std::vector<bool> home_;
  std::int64_t home_size_ = 0;
  std::int64_t token_count_ = 0;
  std::vector<std::int32_t> home_degree_;
  std::vector<Vertex> away_;  // by home degree

  std::pmr::monotonic_buffer_resource arena_;
  absl::flat_hash_set<Set> seen_;
  std::priority_queue<Entry> open_;

  // Scratch.
  std::vector<Vertex> child_;
  std::vector<std::int32_t> shared_;
  std::vector<bool> is_covered_;
};

}  // namespace

Crossing try_crossing(const Tokens& tokens, std::uint64_t most_effort, Runtime& runtime,
                      std::size_t most_sets_kept) {
  return CrossingSearch(tokens, runtime).run(most_effort, most_sets_kept);
}

}  // namespace geodesic

// The steps that rest on how many tokens a part of the graph has room for.

#include <absl/container/flat_hash_set.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "puzzles/certificate/check/check.h"

namespace geodesic {
namespace {

using Tally =
    std::array<std::int64_t, 4>;  // by class: 1 if in the start, and 2 more if in the goal

std::int64_t sum_over(unsigned classes, const Tally& tally) {
  std::int64_t sum = 0;
  for (unsigned each = 0; each < tally.size(); ++each) sum += (classes >> each & 1) * tally[each];
  return sum;
}

// Any n of the senders are beside at least result[n] receivers: as many as the nth least degree,
// and enough to take the n least degrees' edges.
std::vector<std::int64_t> least_blocked(std::vector<std::int64_t> senders,
                                        std::vector<std::int64_t> receivers) {
  std::ranges::sort(senders);
  std::ranges::sort(receivers, std::greater());
  std::partial_sum(receivers.begin(), receivers.end(), receivers.begin());
  receivers.insert(receivers.begin(), 0);
  std::vector<std::int64_t> least{0};
  std::int64_t edges = 0;
  for (const std::int64_t degree : senders) {
    edges += degree;
    least.push_back(
        std::max(degree, std::ranges::lower_bound(receivers, edges) - receivers.begin()));
  }
  return least;
}

}  // namespace

std::int64_t checked_room(const nlohmann::json& evidence, const Graph& graph,
                          std::vector<bool> is_there) {
  std::vector<std::set<Vertex>> beside(graph.vertices());
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    for (const Vertex other : graph.neighbours(vertex)) {
      if (is_there[vertex] && is_there[other]) beside[vertex].insert(other);
    }
  }
  const auto named = [&](const nlohmann::json& names) {
    std::vector<Vertex> vertices;
    for (const std::string& name : names.get<std::vector<std::string>>()) {
      const std::optional<Vertex> vertex = graph.names().find(name);
      insist(vertex && is_there[*vertex], "it names a vertex that is not there");
      vertices.push_back(*vertex);
    }
    insist(!vertices.empty(), "a list is empty");
    return vertices;
  };
  const auto drop = [&](Vertex vertex) {
    for (const Vertex other : std::exchange(beside[vertex], {})) beside[other].erase(vertex);
    is_there[vertex] = false;
  };

  std::int64_t room = 0;
  for (const nlohmann::json& names : evidence.at("shrinks")) {
    const std::vector<Vertex> some = named(names);
    std::set<Vertex>& near = beside[some[0]];
    if (some.size() == 2) {  // a token on the second could as well be on the first
      const auto is_shared = [&](Vertex other) {
        return other == some[1] || beside[some[1]].contains(other);
      };
      insist(near.contains(some[1]) && std::ranges::all_of(near, is_shared),
             "a vertex cannot stand in for another");
      drop(some[1]);
      continue;
    }
    insist(some.size() <= 3 && std::ranges::is_permutation(near, std::span(some).subspan(1)),
           "a vertex has other neighbours");
    ++room;
    std::set<Vertex> merged;  // a fold holds one token, or two if its new vertex holds one
    for (const Vertex vertex : some) merged.insert(beside[vertex].begin(), beside[vertex].end());
    std::ranges::for_each(some, drop);
    std::erase_if(merged, [&](Vertex other) { return !is_there[other]; });
    for (const Vertex other : merged) beside[other].insert(some[0]);
    near = merged;
    is_there[some[0]] = some.size() == 3;
  }
  for (const bool is_cycle : {false, true}) {
    for (const nlohmann::json& names : evidence.at(is_cycle ? "cycles" : "cliques")) {
      const std::vector<Vertex> part = named(names);
      for (std::size_t at = 0; at < part.size(); ++at) {
        const auto is_joined = [&](Vertex other) { return beside[part[at]].contains(other); };
        insist(is_cycle ? is_joined(part[(at + 1) % part.size()])
                        : std::ranges::all_of(std::span(part).first(at), is_joined),
               "an edge of a clique or a cycle is missing");
      }
      room += is_cycle ? std::ssize(part) / 2 : 1;
      std::ranges::for_each(part, drop);
    }
  }
  return room + std::ranges::count(is_there, true);
}

// Follows only the numbers of tokens on four classes of vertices. A move takes one from a class to
// a class.
bool follow_counts(const nlohmann::json& step, const Claim& claim) {
  const Tokens& tokens = *claim.tokens;
  const Graph& graph = *tokens.graph;
  std::vector<unsigned> classes;
  std::vector<Tally> degrees(graph.vertices());
  Tally start{}, goal{};
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    const unsigned own = classes.emplace_back((tokens.start[vertex] != Tokens::kEmpty ? 1 : 0) +
                                              (tokens.goal[vertex] != Tokens::kEmpty ? 2 : 0));
    start[own] += own % 2, goal[own] += own / 2;
    for (const Vertex other : graph.neighbours(vertex)) ++degrees[other][own];
  }
  const auto degrees_between = [&](unsigned from, unsigned to) {
    std::vector<std::int64_t> list;
    for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
      if ((from >> classes[vertex] & 1) != 0) list.push_back(sum_over(to, degrees[vertex]));
    }
    return list;
  };

  // Each is true of every position. A union of classes has a bit for each.
  std::vector<std::function<bool(const Tally&)>> laws;
  for (unsigned some = 1; some < 16; ++some) {
    std::vector<bool> is_in(classes.size());
    for (Vertex vertex = 0; vertex < classes.size(); ++vertex)
      is_in[vertex] = (some >> classes[vertex] & 1) != 0;
    const std::int64_t room = checked_room(step.at("rooms").at(some - 1), graph, is_in);
    laws.emplace_back([=](const Tally& tally) { return sum_over(some, tally) <= room; });
    for (unsigned others = 1; others < 16; ++others) {
      if ((some & others) != 0) continue;
      claim.poll();
      const std::vector<std::int64_t> receivers = degrees_between(others, some);
      laws.emplace_back([=, size = std::ssize(receivers),
                         least = least_blocked(degrees_between(some, others), receivers)](
                            const Tally& tally) {
        const std::int64_t blockers = sum_over(some, tally);
        return blockers < std::ssize(least) && sum_over(others, tally) + least[blockers] <= size;
      });
    }
  }
  absl::flat_hash_set<Tally> met{start};
  for (std::vector<Tally> waiting{start}; !waiting.empty();) {
    claim.poll();
    const Tally tally = waiting.back();
    waiting.pop_back();
    insist(tally != goal, "the numbers allow a way to the goal");
    insist(met.size() <= 2 * kMostCertified, "the numbers are too many to follow");
    if (!std::ranges::all_of(laws, [&](const auto& law) { return law(tally); })) continue;
    for (unsigned move = 0; move < 16; ++move) {
      Tally next = tally;
      ++next[move % 4];
      if (--next[move / 4] >= 0 && met.insert(next).second) waiting.push_back(next);
    }
  }
  return true;
}

}  // namespace geodesic

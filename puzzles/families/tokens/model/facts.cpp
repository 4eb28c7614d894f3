#include <algorithm>
#include <numeric>

#include "engine/runtime/runtime.h"
#include "puzzles/families/tokens/model/facts.h"
#include "puzzles/families/tokens/model/lattice.h"

namespace geodesic {
namespace {

// Calls visit(vertex, colour) for the tokens of `pattern`, moved so that the first is on `anchor`.
// Returns whether they all fit the lattice and are accepted.
template <class Visit>
bool all_translated(const GoalPattern& pattern, Vertex anchor, const Lattice& lattice,
                    Visit visit) {
  return std::ranges::all_of(pattern, [&](const auto& token) {
    const LatticeCell shift = lattice.cell(anchor) - lattice.cell(pattern.front().first);
    const auto vertex = lattice.vertex_at(lattice.cell(token.first) + shift);
    return vertex && visit(*vertex, token.second);
  });
}

bool holds(const GoalPattern& pattern, StateView state, const Layout& layout) {
  return std::ranges::all_of(
      pattern, [&](const auto& token) { return layout.get(state, token.first) == token.second; });
}

// The first place of a translate of `pattern` that the state has.
std::optional<Vertex> first_anchor(const GoalPattern& pattern, StateView state,
                                   const TokensDomain& domain) {
  const auto has = [&](Vertex vertex, Colour colour) {
    return domain.layout().get(state, vertex) == colour;
  };
  std::optional<Vertex> first;
  domain.for_each_token(state, [&](Vertex anchor, Colour) {
    if (!first && all_translated(pattern, anchor, *domain.tokens().lattice, has)) first = anchor;
  });
  return first;
}

// Visits every state that has `pattern`. Returns false if it is told to stop.
bool list_completions(const GoalPattern& pattern, const TokensDomain& domain,
                      const StateVisitor& visit, Runtime& runtime, ListShare share = {}) {
  const Tokens& tokens = domain.tokens();
  const Graph& graph = domain.blocking_graph();
  State fixed(domain.words());
  std::vector<bool> barred(graph.vertices());
  std::vector<std::int64_t> left(tokens.colours.size() + 1);
  for (const Colour colour : tokens.start) ++left[colour];
  for (const auto& [vertex, colour] : pattern) {
    domain.layout().set(fixed, vertex, colour);
    --left[colour];
    barred[vertex] = true;
    for (const Vertex neighbour : graph.neighbours(vertex)) barred[neighbour] = true;
  }

  const std::optional<Cliques> tight =
      pattern.empty() && tokens.is_plain() ? token_cliques(tokens) : std::nullopt;
  const Cliques cliques = tight ? *tight : greedy_cliques(graph, barred);
  bool goes_on = true;
  const auto place = [&](std::vector<Colour> colours) {
    bool fits = false;
    const auto visit_colourings = [&](const std::vector<Vertex>& set) {
      fits = true;
      State state = fixed;
      domain.set_count(state, pattern.size() + set.size());
      do {
        for (std::size_t at = 0; at < set.size(); ++at)
          domain.layout().set(state, set[at], colours[at]);
        goes_on = visit(state);
      } while (goes_on && std::ranges::next_permutation(colours).found);
      return goes_on;
    };
    for_each_independent_set(graph, cliques, colours.size(), share, runtime, visit_colourings);
    return fits;
  };
  if (tokens.rule == Tokens::Movement::add_remove) {
    // Only a whole listing tells that no more tokens fit.
    if (std::exchange(share, {}).share != 0) return true;
    std::vector<Colour> added(
        tokens.threshold - std::min<std::size_t>(tokens.threshold, pattern.size()), 1);
    while (goes_on && place(added)) added.push_back(1);
  } else {
    std::vector<Colour> others;
    for (Colour colour = 1; colour < left.size(); ++colour)
      others.insert(others.end(), left[colour], colour);
    place(others);
  }
  return goes_on;
}

// A state that has several translates of a partial goal is listed with the first.
void list_goals(const TokensDomain& domain, const StateVisitor& visit, Runtime& runtime) {
  const Tokens& tokens = domain.tokens();
  for_each_goal_pattern(tokens, [&](const GoalPattern& pattern) {
    const auto visit_once = [&](StateView state) {
      const bool is_repeat =
          tokens.anywhere && first_anchor(pattern, state, domain) != pattern.front().first;
      return is_repeat || visit(state);
    };
    return list_completions(pattern, domain, visit_once, runtime);
  });
}

}  // namespace

GoalPattern pattern_of(const std::vector<Colour>& position) {
  GoalPattern pattern;
  for (Vertex vertex = 0; vertex < position.size(); ++vertex) {
    if (position[vertex] != Tokens::kEmpty) pattern.emplace_back(vertex, position[vertex]);
  }
  return pattern;
}

void for_each_goal_pattern(const Tokens& tokens,
                           absl::FunctionRef<bool(const GoalPattern&)> visit) {
  const GoalPattern written = pattern_of(tokens.goal);
  if (!tokens.anywhere) {
    visit(written);
    return;
  }
  for (Vertex anchor = 0; anchor < tokens.lattice->size(); ++anchor) {
    GoalPattern moved;
    const auto keep = [&](Vertex vertex, Colour colour) {
      moved.emplace_back(vertex, colour);
      return true;
    };
    if (all_translated(written, anchor, *tokens.lattice, keep) && !visit(moved)) return;
  }
}

void add_goals(const std::shared_ptr<const TokensDomain>& domain, Problem& problem) {
  const Tokens& tokens = domain->tokens();
  const Lattice::Extent extent = tokens.lattice ? tokens.lattice->extent() : Lattice::Extent::board;
  if (extent == Lattice::Extent::board) {
    problem.known.list_share = [domain](ListShare share) {
      return [=](const StateVisitor& visit, Runtime& runtime) {
        list_completions({}, *domain, visit, runtime, share);
      };
    };
    problem.list_states = problem.known.list_share({});
  }

  // A search back from the goal would miss the ways that leave a window, so none is invited.
  const bool may_search_back = extent != Lattice::Extent::window;
  if (may_search_back && tokens.has_one_goal()) {
    problem.goal = domain->pack(tokens.goal);
    return;
  }
  const GoalPattern pattern = pattern_of(tokens.goal);
  problem.is_goal = [domain, pattern](StateView state) {
    return domain->tokens().anywhere ? first_anchor(pattern, state, *domain).has_value()
                                     : holds(pattern, state, domain->layout());
  };
  if (!may_search_back) return;
  problem.list_goals = [domain](const StateVisitor& visit, Runtime& runtime) {
    list_goals(*domain, visit, runtime);
  };
  if (tokens.anywhere || tokens.colours.size() >= Rule::kLargestRange) return;
  problem.goal_tests.emplace();
  for (const auto& [vertex, colour] : pattern)
    problem.goal_tests->push_back({vertex, Word{1} << colour});
}

Cliques greedy_cliques(const Graph& graph, std::vector<bool> taken) {
  Cliques cliques;
  for (Vertex first = 0; first < graph.vertices(); ++first) {
    if (taken[first]) continue;
    std::vector<Vertex>& clique = cliques.emplace_back(1, first);
    taken[first] = true;
    for (const Vertex next : graph.neighbours(first)) {
      const auto is_joined = [&](Vertex member) { return graph.joined(member, next); };
      if (taken[next] || !std::ranges::all_of(clique, is_joined)) continue;
      clique.push_back(next);
      taken[next] = true;
    }
  }
  return cliques;
}

// A clique holds at most one token, so a branch ends when fewer cliques than tokens are left.
void for_each_independent_set(const Graph& graph, const Cliques& cliques, std::size_t size,
                              ListShare& share, Runtime& runtime,
                              absl::FunctionRef<bool(const std::vector<Vertex>&)> visit) {
  if (size == 0 && !share.takes_next()) return;
  std::vector<Vertex> order;
  std::vector<std::size_t> cliques_left;  // from each place in the order on
  for (std::size_t index = 0; index < cliques.size(); ++index) {
    order.insert(order.end(), cliques[index].begin(), cliques[index].end());
    cliques_left.resize(order.size(), cliques.size() - index);
  }
  std::vector<std::uint32_t> covers(graph.vertices());
  std::vector<std::size_t> places;
  std::vector<Vertex> set;
  for (std::size_t next = 0;; ++next) {
    runtime.poll();
    if (set.size() == size && !visit(set)) return;
    if (set.size() == size || next == order.size() || set.size() + cliques_left[next] < size) {
      if (set.empty()) return;
      for (const Vertex neighbour : graph.neighbours(set.back())) --covers[neighbour];
      next = places.back();
      places.pop_back();
      set.pop_back();
    } else if (covers[order[next]] == 0 &&
               (set.size() + 1 != std::min<std::size_t>(size, 2) || share.takes_next())) {
      places.push_back(next);
      set.push_back(order[next]);
      for (const Vertex neighbour : graph.neighbours(set.back())) ++covers[neighbour];
    }
  }
}

}  // namespace geodesic

#include "puzzles/tokens/variants/goals.h"

#include <algorithm>

#include "engine/runtime/runtime.h"
#include "puzzles/tokens/placements.h"
#include "puzzles/tokens/variants/lattice.h"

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
                                   const VariantDomain& domain) {
  const auto has = [&](Vertex vertex, Colour colour) {
    return domain.layout().get(state, vertex) == colour;
  };
  std::optional<Vertex> first;
  domain.for_each_token(state, [&](Vertex anchor, Colour) {
    if (!first && all_translated(pattern, anchor, *domain.variant().lattice, has)) first = anchor;
  });
  return first;
}

// Visits every state that has `pattern`. Returns false if it is told to stop.
bool list_completions(const GoalPattern& pattern, const VariantDomain& domain,
                      const StateVisitor& visit, Runtime& runtime) {
  const Variant& variant = domain.variant();
  const Graph& graph = domain.blocking_graph();
  State fixed(domain.words());
  std::vector<bool> barred(graph.vertices());
  std::vector<std::int64_t> left(variant.colours.size() + 1);
  for (const Colour colour : variant.start) ++left[colour];
  for (const auto& [vertex, colour] : pattern) {
    domain.layout().set(fixed, vertex, colour);
    --left[colour];
    barred[vertex] = true;
    for (const Vertex neighbour : graph.neighbours(vertex)) barred[neighbour] = true;
  }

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
    for_each_independent_set(graph, barred, colours.size(), runtime, visit_colourings);
    return fits;
  };
  if (variant.rule == Variant::Rule::add_remove) {
    std::vector<Colour> added(
        variant.threshold - std::min<std::size_t>(variant.threshold, pattern.size()), 1);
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
void list_goals(const VariantDomain& domain, const StateVisitor& visit, Runtime& runtime) {
  const Variant& variant = domain.variant();
  for_each_goal_pattern(variant, [&](const GoalPattern& pattern) {
    const auto visit_once = [&](StateView state) {
      const bool is_repeat =
          variant.goal.anywhere && first_anchor(pattern, state, domain) != pattern.front().first;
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

void for_each_goal_pattern(const Variant& variant,
                           absl::FunctionRef<bool(const GoalPattern&)> visit) {
  const GoalPattern written = pattern_of(variant.goal.colours);
  if (!variant.goal.anywhere) {
    visit(written);
    return;
  }
  for (Vertex anchor = 0; anchor < variant.lattice->size(); ++anchor) {
    GoalPattern moved;
    const auto keep = [&](Vertex vertex, Colour colour) {
      moved.emplace_back(vertex, colour);
      return true;
    };
    if (all_translated(written, anchor, *variant.lattice, keep) && !visit(moved)) return;
  }
}

void add_goals(const std::shared_ptr<const VariantDomain>& domain, Problem& problem) {
  const Variant& variant = domain->variant();
  const Lattice::Extent extent =
      variant.lattice ? variant.lattice->extent() : Lattice::Extent::board;
  if (extent == Lattice::Extent::board) {
    problem.list_states = [domain](const StateVisitor& visit, Runtime& runtime) {
      list_completions({}, *domain, visit, runtime);
    };
  }

  // A search back from the goal would miss the ways that leave a window, so none is invited.
  const bool may_search_back = extent != Lattice::Extent::window;
  if (may_search_back && variant.has_one_goal()) {
    problem.goal = domain->pack(variant.goal.colours);
    return;
  }
  const GoalPattern pattern = pattern_of(variant.goal.colours);
  problem.is_goal = [domain, pattern](StateView state) {
    return domain->variant().goal.anywhere ? first_anchor(pattern, state, *domain).has_value()
                                           : holds(pattern, state, domain->layout());
  };
  if (!may_search_back) return;
  problem.list_goals = [domain](const StateVisitor& visit, Runtime& runtime) {
    list_goals(*domain, visit, runtime);
  };
  if (variant.goal.anywhere || variant.colours.size() >= Rule::kLargestRange) return;
  problem.goal_tests.emplace();
  for (const auto& [vertex, colour] : pattern)
    problem.goal_tests->push_back({vertex, Word{1} << colour});
}

}  // namespace geodesic

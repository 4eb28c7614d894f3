#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <utility>

#include "puzzles/families/tokens/model/facts.h"
#include "puzzles/families/tokens/reduce/reduce.h"
#include "puzzles/graph/groups.h"

namespace geodesic {
namespace {

// One reduction can open the way for another, so they take turns. Only a graph that gives up a few
// vertices at each turn comes to these limits, and it is then searched as it stands.
constexpr std::uint64_t kMostPasses = 32;
constexpr std::uint64_t kLeastWork = 1'000'000;

std::uint64_t size_of(const Tokens& tokens) {
  return 10 * std::uint64_t{tokens.graph->vertices()} + tokens.graph->edges();
}

bool is_an_end(const Tokens& tokens, Vertex vertex) {
  return tokens.start[vertex] != Tokens::kEmpty || tokens.goal[vertex] != Tokens::kEmpty;
}

const std::string& name_of(const Tokens& tokens, Vertex vertex) {
  return tokens.graph->names()[vertex];
}

// Each step returns whether it has dealt with the part: by a proof, or by queueing what is left.
//
// A jump that is not a slide lands on a vertex with no token beside it, which shows that there is
// room for one more token. Where there is never such room, a part's rule is set to sliding.
class Reducer {
 public:
  explicit Reducer(Runtime& runtime) : runtime_(runtime) {}

  ReducedTokens run(const Tokens& whole) {
    constexpr std::uint64_t kEffortPerElement = 20;
    const std::uint64_t most_work = kMostPasses * size_of(whole) + kLeastWork;
    std::uint64_t work = 0;
    for (waiting_ = {whole}; !waiting_.empty() && !result_.proof; waiting_.pop_front()) {
      Tokens& part = waiting_.front();
      runtime_.spend(kEffortPerElement * size_of(part));
      work += size_of(part);
      if (part.start == part.goal) {
        result_.settled += part.graph->vertices();
      } else if (work > most_work || !step(part)) {
        part.rule = whole.rule;
        result_.parts.push_back(std::move(part));
      }
    }
    if (result_.proof) result_.parts.clear();
    std::ranges::stable_sort(result_.parts, {},
                             [](const Tokens& part) { return part.graph->vertices(); });
    return std::move(result_);
  }

 private:
  enum class End { start, goal };

  bool step(Tokens& part) {
    return drop_twins(part) || drop_frozen(part, End::start) || drop_frozen(part, End::goal) ||
           confine_to_cliques(part) || separate(part);
  }

  // A token on a vertex could as well be on its twin: reading the one for the other turns a
  // solution into one that is no longer. The twins that the start and the goal use must stay.
  bool drop_twins(const Tokens& part) {
    const Groups classes = twin_classes(*part.graph);
    std::vector<bool> is_kept(classes.count);
    for (Vertex vertex = 0; vertex < classes.of.size(); ++vertex) {
      if (is_an_end(part, vertex)) is_kept[classes.of[vertex]] = true;
    }
    std::vector<bool> spare(classes.of.size());
    for (Vertex vertex = 0; vertex < classes.of.size(); ++vertex) {
      spare[vertex] = is_kept[classes.of[vertex]] && !is_an_end(part, vertex);
      is_kept[classes.of[vertex]] = true;
    }
    return drop(part, spare, result_.twins);
  }

  // No token ever stands beside a frozen one. Frozen tokens cannot jump either, if the rest of the
  // graph has no room for a token more than it holds.
  bool drop_frozen(const Tokens& part, End end) {
    runtime_.poll();
    const std::vector<Colour>& position = end == End::start ? part.start : part.goal;
    const std::vector<Vertex> frozen = frozen_tokens(*part.graph, position);
    if (frozen.empty()) return false;
    std::vector<bool> removed(position.size());
    for (const Vertex token : frozen) {
      removed[token] = true;
      for (const Vertex neighbour : part.graph->neighbours(token)) removed[neighbour] = true;
    }
    Tokens rest = without(part, removed, runtime_);
    if (part.rule == Tokens::Movement::jump) {
      Tokens seen = rest;
      seen.start = seen.goal = end == End::start ? rest.start : rest.goal;
      if (!token_cliques(seen)) return false;
    }
    for (const Vertex token : frozen) {
      if (part.start[token] == part.goal[token]) continue;
      return refute(end == End::start
                        ? absl::StrCat("the token on ", name_of(part, token),
                                       " is frozen, and the goal needs it to move")
                        : absl::StrCat("the goal's token on ", name_of(part, token),
                                       " is frozen, so no move can have brought it there"));
    }
    result_.frozen += frozen.size();
    result_.unreachable += position.size() - rest.start.size() - frozen.size();
    rest.rule = Tokens::Movement::slide;
    waiting_.push_back(std::move(rest));
    return true;
  }

  // A solution uses only vertices that can be reached both from the start and from the goal.
  bool confine_to_cliques(Tokens& part) {
    runtime_.poll();
    const auto cliques = token_cliques(part);
    if (!cliques) return false;
    part.rule = Tokens::Movement::slide;
    for (const std::vector<Vertex>& clique : *cliques) {
      const Vertex from =
          *std::ranges::max_element(clique, {}, [&](Vertex vertex) { return part.start[vertex]; });
      const Vertex to =
          *std::ranges::max_element(clique, {}, [&](Vertex vertex) { return part.goal[vertex]; });
      if (part.start[from] == part.goal[to]) continue;
      return refute(absl::StrCat("the token on ", name_of(part, from),
                                 " can never leave its clique, where the goal has another colour"));
    }
    std::vector<bool> removed = out_of_reach(*part.graph, part.start, *cliques);
    const std::vector<bool> from_goal = out_of_reach(*part.graph, part.goal, *cliques);
    for (Vertex vertex = 0; vertex < removed.size(); ++vertex) {
      if (removed[vertex] && part.goal[vertex] != Tokens::kEmpty) {
        return refute("no token can reach the goal's vertex " + name_of(part, vertex));
      }
      if (from_goal[vertex] && part.start[vertex] != Tokens::kEmpty) {
        return refute("no state that leads to the goal has a token on " + name_of(part, vertex));
      }
      if (from_goal[vertex]) removed[vertex] = true;
    }
    return drop(part, removed, result_.unreachable);
  }

  // Sliding tokens stay in their components, and do not hinder those in others.
  bool separate(const Tokens& part) {
    if (part.rule != Tokens::Movement::slide) return false;
    runtime_.poll();
    Groups groups = components(*part.graph);
    if (groups.count == 1) return false;
    std::uint32_t unsettled = 0;
    for (const std::vector<Vertex>& members : groups.members()) {
      const auto differs = [&](Vertex vertex) { return part.start[vertex] != part.goal[vertex]; };
      const bool is_settled = std::ranges::none_of(members, differs);
      if (!is_settled && is_unbalanced(part, members)) return true;
      if (is_settled) result_.settled += members.size();
      for (const Vertex vertex : members)
        groups.of[vertex] = is_settled ? Groups::kNone : unsettled;
      if (!is_settled) ++unsettled;
    }
    groups.count = unsettled;
    std::ranges::move(split(part, groups, runtime_), std::back_inserter(waiting_));
    return true;
  }

  bool is_unbalanced(const Tokens& part, const std::vector<Vertex>& component) {
    absl::flat_hash_map<Colour, std::pair<std::size_t, std::size_t>> counts;
    for (const Vertex vertex : component) {
      ++counts[part.start[vertex]].first;
      ++counts[part.goal[vertex]].second;
    }
    for (const Vertex vertex : component) {
      for (const Colour colour : {part.start[vertex], part.goal[vertex]}) {
        const auto [has, needs] = counts[colour];
        if (colour == Tokens::kEmpty || has == needs) continue;
        return refute(absl::StrCat("no token can enter or leave the region around ",
                                   name_of(part, vertex), ", which holds ", has,
                                   part.coloured() ? " " : "", part.colours[colour - 1],
                                   has == 1 ? " token" : " tokens", " and needs ", needs));
      }
    }
    return false;
  }

  bool drop(const Tokens& part, const std::vector<bool>& removed, std::size_t& tally) {
    const std::size_t count = std::count(removed.begin(), removed.end(), true);
    if (count == 0) return false;
    tally += count;
    waiting_.push_back(without(part, removed, runtime_));
    return true;
  }

  bool refute(std::string proof) {
    result_.proof = std::move(proof);
    return true;
  }

  Runtime& runtime_;
  std::deque<Tokens> waiting_;
  ReducedTokens result_;
};

}  // namespace

std::string ReducedTokens::summary() const {
  std::size_t left = 0;
  for (const Tokens& part : parts) left += part.graph->vertices();
  std::string line = absl::StrCat("reduced to ", left, " vertices");
  if (parts.size() > 1) absl::StrAppend(&line, " in ", parts.size(), " independent parts");
  std::vector<std::string> reasons;
  for (const auto& [count, reason] : {std::pair{twins, twins == 1 ? " twin" : " twins"},
                                      {frozen, " frozen"},
                                      {unreachable, " out of reach"},
                                      {settled, " already as in the goal"}}) {
    if (count != 0) reasons.push_back(absl::StrCat(count, reason));
  }
  if (!reasons.empty()) absl::StrAppend(&line, "; left out ", absl::StrJoin(reasons, ", "));
  return line;
}

ReducedTokens reduce(const Tokens& tokens, Runtime& runtime) {
  return Reducer(runtime).run(tokens);
}

std::vector<Tokens> split(const Tokens& tokens, const Groups& groups, const Runtime& runtime) {
  std::vector<Graph> graphs = subgraphs(*tokens.graph, groups, [&] { runtime.poll(); });
  std::vector<Tokens> parts;
  for (const std::vector<Vertex>& members : groups.members()) {
    runtime.poll();
    Tokens part;
    part.graph = std::make_shared<const Graph>(std::move(graphs[parts.size()]));
    part.rule = tokens.rule;
    part.colours.clear();
    absl::flat_hash_map<Colour, Colour> renumbered;
    const auto in_part = [&](Colour colour) {
      if (colour == Tokens::kEmpty) return colour;
      const auto [entry, is_new] = renumbered.try_emplace(colour, part.colours.size() + 1);
      if (is_new) part.colours.push_back(tokens.colours[colour - 1]);
      return entry->second;
    };
    for (const Vertex vertex : members) {
      part.start.push_back(in_part(tokens.start[vertex]));
      part.goal.push_back(in_part(tokens.goal[vertex]));
    }
    if (part.colours.empty()) part.colours = {tokens.colours.front()};
    parts.push_back(std::move(part));
  }
  return parts;
}

Tokens without(const Tokens& tokens, const std::vector<bool>& removed, const Runtime& runtime) {
  Groups kept{{}, 1};
  for (const bool is_removed : removed) kept.of.push_back(is_removed ? Groups::kNone : 0);
  return std::move(split(tokens, kept, runtime).front());
}

Tokens reversed(Tokens tokens) {
  std::swap(tokens.start, tokens.goal);
  return tokens;
}

}  // namespace geodesic

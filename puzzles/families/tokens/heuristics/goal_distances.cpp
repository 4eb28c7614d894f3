#include "puzzles/families/tokens/heuristics/goal_distances.h"

#include <algorithm>

#include "engine/model/heuristic.h"

namespace geodesic {
namespace {

constexpr Vertex kNoComponent = UINT32_MAX;
constexpr std::size_t kBytesPerVertex = 16;
constexpr std::size_t kBytesPerToken = 120;
constexpr std::uint64_t kEffortPerEntry = 8;

class Flood {
 public:
  Flood(const Graph& graph, Runtime& runtime)
      : graph_(graph), runtime_(runtime), rounds_(graph.vertices()) {}

  // Calls visit(vertex, distance) in breadth-first order. Stopping as soon as `most` vertices are
  // found spares nearly all the edges of a dense graph.
  template <class Visit>
  void run(std::span<const Vertex> sources, std::size_t most, Visit visit) {
    ++round_;
    queue_.clear();
    const auto find = [&](Vertex vertex, std::size_t distance) {
      runtime_.poll();  // a visit may touch a fresh page, which a virtual machine is slow to give
      rounds_[vertex] = round_;
      queue_.push_back(vertex);
      visit(vertex, distance);
    };
    for (const Vertex source : sources) find(source, 0);
    std::uint64_t arcs = 0;
    for (std::size_t at = 0, distance = 1; at < queue_.size(); ++distance) {
      for (const std::size_t end = queue_.size(); at < end; ++at) {
        if (queue_.size() == most) continue;
        arcs += graph_.neighbours(queue_[at]).size();
        for (const Vertex neighbour : graph_.neighbours(queue_[at])) {
          if (rounds_[neighbour] != round_) find(neighbour, distance);
        }
      }
    }
    runtime_.spend(arcs);
  }

 private:
  const Graph& graph_;
  Runtime& runtime_;
  std::uint32_t round_ = 0;
  std::vector<std::uint32_t> rounds_;  // the last that found each vertex
  std::vector<Vertex> queue_;
};

std::size_t count_tokens(const Tokens& tokens) {
  return tokens.goal.size() - std::ranges::count(tokens.goal, Tokens::kEmpty);
}

}  // namespace

GoalDistances::GoalDistances(const Tokens& tokens, To to, Runtime& runtime)
    : memory_(runtime.memory(),
              tokens.goal.size() * kBytesPerVertex + count_tokens(tokens) * kBytesPerToken),
      places_(tokens.goal.size(), {kNoComponent, 0}) {
  Flood flood(*tokens.graph, runtime);
  std::vector<Vertex> sizes;  // of the components that have a goal
  for (Vertex goal = 0; goal < places_.size(); ++goal) {
    if (tokens.goal[goal] == Tokens::kEmpty) continue;
    if (places_[goal].component == kNoComponent) {
      const Vertex component = sizes.size();
      Vertex& size = sizes.emplace_back();
      flood.run({&goal, 1}, places_.size(), [&](Vertex vertex, std::size_t) {
        places_[vertex] = {component, size++};
      });
    }
    const auto [number, is_new] =
        team_numbers_.try_emplace({places_[goal].component, tokens.goal[goal]}, teams_.size());
    if (is_new) teams_.emplace_back();
    teams_[number->second].goals.push_back(goal);
  }

  const auto vertices_of = [&](const Team& team) {
    return sizes[places_[team.goals[0]].component];
  };
  std::size_t entries = 0;
  for (Team& team : teams_) {
    team.offset = entries;
    team.columns = to == To::each_goal ? team.goals.size() : 1;
    entries += team.columns * vertices_of(team);
  }
  table_ = Pages(runtime.memory(), entries * sizeof(Distance) / sizeof(Word) + 1);

  const std::size_t farthest =
      std::min<std::size_t>(UINT16_MAX, Heuristic::kDeadEnd / 2 / (count_tokens(tokens) + 1));
  for (const Team& team : teams_) {
    for (std::size_t column = 0; column < team.columns; ++column) {
      const std::span goals(team.goals);
      flood.run(to == To::each_goal ? goals.subspan(column, 1) : goals, vertices_of(team),
                [&](Vertex vertex, std::size_t distance) {
                  row(vertex, team)[column] = std::min(distance, farthest);
                });
    }
  }
}

std::uint64_t GoalDistances::effort(const Tokens& tokens, To to) {
  const std::size_t columns = to == To::each_goal ? count_tokens(tokens) : tokens.colours.size();
  return kEffortPerEntry * columns * tokens.goal.size();
}

}  // namespace geodesic

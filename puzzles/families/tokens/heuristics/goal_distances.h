#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/runtime/runtime.h"
#include "engine/store/pages.h"
#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/graph/graph.h"

namespace geodesic {

// Distances in the graph from each vertex to goal vertices. A sliding token stays in its component,
// so the goals of one colour in one component form a team, and the teams have nothing in common.
class GoalDistances {
 public:
  // Distances are cut off so that they fit this, and their sum over the tokens fits an Estimate.
  using Distance = std::uint16_t;

  enum class To { nearest_goal, each_goal };

  GoalDistances(const Tokens& tokens, To to, Runtime& runtime);

  // What the constructor takes beyond the effort that it reports, at most.
  static std::uint64_t effort(const Tokens& tokens, To to);

  std::size_t teams() const { return teams_.size(); }
  const std::vector<Vertex>& goals(std::size_t team) const { return teams_[team].goals; }

  // Nothing if a token there can reach no goal of its colour.
  std::optional<std::size_t> team_of(Vertex vertex, Colour colour) const {
    const auto found = team_numbers_.find(std::pair(places_[vertex].component, colour));
    return found == team_numbers_.end() ? std::nullopt : std::optional(found->second);
  }

  // One distance, or one for each of the team's goals, from a vertex of the team's component.
  const Distance* from(Vertex vertex, std::size_t team) const { return row(vertex, teams_[team]); }

 private:
  struct Place {
    Vertex component;
    Vertex index;  // in the component
  };

  struct Team {
    std::vector<Vertex> goals;
    std::size_t offset = 0;
    std::size_t columns = 0;
  };

  Distance* row(Vertex vertex, const Team& team) const {
    return reinterpret_cast<Distance*>(table_.data()) + team.offset +
           places_[vertex].index * team.columns;
  }

  Reservation memory_;
  std::vector<Place> places_;
  std::vector<Team> teams_;
  absl::flat_hash_map<std::pair<Vertex, Colour>, std::size_t> team_numbers_;
  Pages table_;
};

}  // namespace geodesic

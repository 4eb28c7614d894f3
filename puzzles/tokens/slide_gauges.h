#pragma once

#include <memory>
#include <vector>

#include "puzzles/tokens/assignment.h"
#include "puzzles/tokens/gauge.h"
#include "puzzles/tokens/goal_distances.h"

namespace geodesic {

// The sum of the distances from each token to the nearest goal vertex of its colour.
class NearestGauge final : public Gauge {
 public:
  static constexpr GoalDistances::To kDistances = GoalDistances::To::nearest_goal;

  explicit NearestGauge(std::shared_ptr<const GoalDistances> distances)
      : distances_(std::move(distances)) {}

  void lift(Vertex vertex, Colour colour) override { sum_ -= cost(vertex, colour); }
  void put(Vertex vertex, Colour colour) override { sum_ += cost(vertex, colour); }
  Estimate estimate() const override;
  bool changes_by(Estimate change, Vertex from, Vertex to, Colour colour) override;

 private:
  std::int64_t cost(Vertex vertex, Colour colour) const;

  std::shared_ptr<const GoalDistances> distances_;
  std::int64_t sum_ = 0;
};

// The least sum of distances when each token is given a goal vertex of its own, of its colour.
class MatchingGauge final : public Gauge {
 public:
  static constexpr GoalDistances::To kDistances = GoalDistances::To::each_goal;

  explicit MatchingGauge(std::shared_ptr<const GoalDistances> distances);

  void lift(Vertex vertex, Colour colour) override;
  void put(Vertex vertex, Colour colour) override;
  Estimate estimate() const override { return strays_.empty() ? sum_ : Heuristic::kDeadEnd; }
  bool changes_by(Estimate change, Vertex from, Vertex to, Colour colour) override;
  std::size_t bytes() const override;

 private:
  // A token for which no goal is left.
  struct Stray {
    Vertex vertex;
    std::optional<std::size_t> team;
  };

  void assign(Vertex vertex, std::size_t team);

  std::shared_ptr<const GoalDistances> distances_;
  std::vector<Assignment> assignments_;  // by team
  std::vector<Stray> strays_;
  Estimate sum_ = 0;
};

}  // namespace geodesic

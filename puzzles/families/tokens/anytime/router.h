#pragma once

#include <optional>
#include <span>
#include <vector>

#include "puzzles/families/tokens/anytime/schedule.h"

namespace geodesic {

// Finds a route for one token among those that are laid, by A* over intervals: the times in which
// the same tokens are on or beside a vertex. Waiting is free, and running into a token has a price.
class Router {
 public:
  static constexpr int kMoveCost = 16;

  struct Target {
    const GoalBalls::Ball* ball;
    int further_moves;  // that taking this goal is thought to cause
  };

  Router(const SlideBoard& board, const Schedule& schedule, Rng& rng, Runtime& runtime)
      : sixteenths(schedule.routes.size(), 16),
        surcharges(schedule.routes.size()),
        board_(board),
        schedule_(schedule),
        rng_(rng),
        runtime_(runtime),
        memory_(runtime.memory()),
        cells_(board.vertices()) {}

  // Writes the route and returns its target's number, if one has at most `most_moves`, counting the
  // further ones.
  std::optional<std::size_t> plan(Route& route, std::span<const Target> targets, int most_moves);

  // Whether times have come too close together to be told apart, since the last call.
  bool take_crowding() { return std::exchange(is_crowded_, false); }

  // Running into a token costs so many sixteenths of the price, and its surcharge.
  int price = 0;
  std::vector<int> sixteenths, surcharges;

 private:
  struct Interval {
    double from, until;
    double earliest;  // arrival so far
    int price;        // of all the tokens in it
    int rise;         // over the one before
  };
  struct Cell {
    std::uint32_t estimated_in = 0, split_in = 0;  // the last search that did so
    int estimate = 0;
    std::uint32_t first = 0, end = 0;  // of its intervals
  };
  struct Label {
    Vertex vertex;
    std::uint32_t interval;  // or, at the end of a route, the target
    int cost, moves;
    std::uint32_t parent;
    bool is_end;
    double time;
  };

  int estimate(Vertex vertex);
  const Cell& split(Vertex vertex);
  void open(const Label& label, int estimate);
  void expand(std::uint32_t number);
  bool trace(std::uint32_t last, Route& route);

  const SlideBoard& board_;
  const Schedule& schedule_;
  Rng& rng_;
  Runtime& runtime_;
  Reservation memory_;
  std::vector<Cell> cells_;
  bool is_crowded_ = false;

  std::uint32_t search_ = 0;
  Colour colour_ = 0;
  std::span<const Target> targets_;
  int most_moves_ = 0, first_estimate_ = 0;
  std::vector<Interval> intervals_;
  std::vector<Label> labels_;
  std::vector<std::uint64_t> heap_;
  std::vector<std::pair<double, int>> changes_;
  std::vector<std::pair<double, double>> windows_;
};

}  // namespace geodesic

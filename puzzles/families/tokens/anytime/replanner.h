#pragma once

#include <optional>
#include <vector>

#include "puzzles/families/tokens/anytime/router.h"

namespace geodesic {

// Rips up routes and lays them again. Tokens of one colour that are up may trade their goals.
class Replanner {
 public:
  // No token is laid yet. Each is bound for the goal that the relaxation gives it.
  Replanner(const SlideBoard& board, const Relaxation& relaxed, Rng& rng, Runtime& runtime);

  // Routes one of the tokens that are `up`, and lists whom it hits. The caller rips those up, and
  // lays it. The schedule's moves, and the least that the others need, must stay within
  // `most_moves`. `noise` blurs the choice of a goal.
  std::optional<Token> route_one(int most_moves, std::uint32_t noise);

  // Lays what is sound of an Encoding's draft. The other tokens are up, each with a goal.
  void follow_draft(const Transfers& draft);

  // Routes a token that is not laid to this goal, and lists whom it hits. Returns whether it could.
  bool route_to(Token token, Vertex goal, int most_moves) {
    const Router::Target target{&balls_.around(goal), 0};
    if (!router.plan(schedule.routes[token], {&target, 1}, most_moves)) return false;
    schedule.find_hits(token, hits);
    return true;
  }

  void rip_up(Token token) {
    schedule.lift(token);
    up.push_back(token);
  }

  Vertex start_of(Token token) const { return schedule.routes[token].steps.front().vertex; }
  Colour colour_of(Token token) const { return board_.start_on(start_of(token)); }
  Vertex& goal_of(Token token) { return schedule.routes[token].goal; }
  int distance(Token token, Vertex goal) {
    return balls_.around(goal).distance_from(start_of(token));
  }

  Schedule schedule;
  Router router;
  std::vector<Token> up, hits;

 private:
  static constexpr std::size_t kMostGoals = 5;

  const SlideBoard& board_;
  Rng& rng_;
  Reservation memory_;
  GoalBalls balls_;
  std::vector<std::pair<int, Token>> partners_;
};

}  // namespace geodesic

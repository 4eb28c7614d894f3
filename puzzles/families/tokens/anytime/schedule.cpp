#include "puzzles/families/tokens/anytime/schedule.h"

#include <bit>
#include <tuple>

namespace geodesic {
namespace {

struct TimedMove {
  double time;
  Token token;
  std::uint32_t step;

  bool operator<(const TimedMove& other) const {
    return std::tie(time, token, step) < std::tie(other.time, other.token, other.step);
  }
};

template <class Test>
std::vector<TimedMove> moves_by_time(const std::vector<Route>& routes, Test counts) {
  std::vector<TimedMove> moves;
  for (Token token = 0; token < routes.size(); ++token) {
    for (std::uint32_t step = 1; counts(token) && step < routes[token].steps.size(); ++step) {
      moves.push_back({routes[token].steps[step].time, token, step});
    }
  }
  std::sort(moves.begin(), moves.end());
  return moves;
}

Transfer transfer_of(const TimedMove& move, const std::vector<Route>& routes) {
  const auto& steps = routes[move.token].steps;
  return {steps[move.step - 1].vertex, steps[move.step].vertex};
}

}  // namespace

Transfers moves_along(const std::vector<Route>& routes) {
  Transfers transfers;
  for (const TimedMove& move : moves_by_time(routes, [](Token) { return true; }))
    transfers.push_back(transfer_of(move, routes));
  return transfers;
}

void Schedule::lay(Token token) {
  const Route& route = routes[token];
  for (std::size_t step = 0; step < route.steps.size(); ++step) {
    stays_[route.steps[step].vertex].push_back({route.steps[step].time, route.until(step), token});
  }
  is_laid_[token] = true;
  moves_ += route.moves();
}

void Schedule::lift(Token token) {
  for (const Route::Step& step : routes[token].steps) {
    auto& stays = stays_[step.vertex];
    *std::ranges::find(stays, token, &Stay::token) = stays.back();
    stays.pop_back();
  }
  is_laid_[token] = false;
  moves_ -= routes[token].moves();
}

void Schedule::find_hits(Token token, std::vector<Token>& hits) const {
  hits.clear();
  const Route& route = routes[token];
  for (std::size_t step = 0; step < route.steps.size(); ++step) {
    for (const Vertex vertex : board_.near(route.steps[step].vertex)) {
      for (const Stay& stay : stays_[vertex]) {
        const bool overlaps =
            stay.from <= route.until(step) && route.steps[step].time <= stay.until;
        if (overlaps && std::ranges::find(hits, stay.token) == hits.end())
          hits.push_back(stay.token);
      }
    }
  }
}

void Schedule::follow(const Transfers& solution) {
  std::vector<Token> token_on(board_.vertices());
  for (Token token = 0; token < routes.size(); ++token) {
    if (is_laid(token)) lift(token);
    routes[token].steps.resize(1);
    token_on[routes[token].steps[0].vertex] = token;
  }
  double time = 0;
  for (const auto [from, to] : solution) {
    routes[token_on[to] = token_on[from]].steps.push_back({to, ++time / (solution.size() + 1)});
  }
  for (Token token = 0; token < routes.size(); ++token) {
    routes[token].goal = routes[token].steps.back().vertex;
    lay(token);
  }
}

// Each move gets a random duration. Its new time is a blend of its earliest and its latest.
void Schedule::retime(Rng& rng, Runtime& runtime) {
  std::vector<TimedMove> moves = moves_by_time(routes, [&](Token token) { return is_laid(token); });
  std::vector<double> durations(moves.size());
  for (double& duration : durations)
    duration = 0.001 + static_cast<double>(rng.exponential()) / Rng::kUnit;
  const auto longest_chains = [&](auto order) {
    std::vector<double> chains(moves.size());
    std::vector<double> last(board_.vertices());
    for (const std::size_t at : order) {
      const auto [from, to] = transfer_of(moves[at], routes);
      for (const Vertex end : {from, to}) {
        for (const Vertex vertex : board_.near(end))
          chains[at] = std::max(chains[at], last[vertex]);
      }
      last[from] = last[to] = chains[at] += durations[at];
    }
    return chains;
  };
  const auto all = std::views::iota(std::size_t{0}, moves.size());
  const std::vector<double> before = longest_chains(all);
  const std::vector<double> after = longest_chains(std::views::reverse(all));
  const bool blends = rng.one_in(2);
  const double share = rng.fraction();
  for (const std::size_t at : all) {
    moves[at].time = blends ? share * before[at] - (1 - share) * after[at]
                            : before[at] / (before[at] + after[at]);
  }
  std::sort(moves.begin(), moves.end());

  std::vector<Token> laid;
  for (Token token = 0; token < routes.size(); ++token) {
    if (is_laid(token)) lift(laid.emplace_back(token));
  }
  for (const std::size_t at : all) {
    routes[moves[at].token].steps[moves[at].step].time =
        (at + 0.3 + 0.4 * rng.fraction()) / moves.size();
  }
  for (const Token token : laid) lay(token);
  runtime.spend(250 * moves.size() + 2 * board_.vertices());
}

const GoalBalls::Ball& GoalBalls::grow(Vertex goal) {
  constexpr std::size_t kTokensInBall = 64;
  const Colour colour = board_.goal_on(goal);
  Ball& ball =
      *(balls_[goal] = std::make_unique<Ball>(Ball{relaxed_.potentials[colour].data(), goal, {}}));
  const std::size_t tokens = board_.goals(colour).size();
  if (tokens == 1 && !suits_slots(board_)) return ball;

  const std::size_t wanted =
      std::min<std::size_t>(board_.vertices(), kTokensInBall * board_.vertices() / tokens);
  const std::size_t size = std::bit_ceil(2 * wanted);
  memory_.resize(memory_.bytes() + size * sizeof(std::uint32_t));
  ball.table.resize(size);
  ball.shift = 32 - std::countr_zero(size);
  std::vector<std::uint32_t> queue;
  const auto reach = [&](Vertex vertex, std::uint32_t distance) {
    std::size_t at = ball.home_of(vertex);
    for (; ball.table[at] != 0; at = (at + 1) & (size - 1)) {
      if (ball.table[at] >> kDistanceBits == vertex) return;
    }
    queue.push_back(ball.table[at] = vertex << kDistanceBits | (distance + 1));
  };
  reach(goal, 0);
  ball.beyond = board_.vertices();
  for (std::size_t at = 0; at < queue.size(); ++at) {
    const Vertex vertex = queue[at] >> kDistanceBits;
    const std::uint32_t next = queue[at] % (1 << kDistanceBits);
    if (next + 1 == 1 << kDistanceBits ||
        queue.size() + board_.arcs(vertex).size() >= size * 3 / 4) {
      ball.beyond = static_cast<int>(next);
      break;
    }
    for (const SlideBoard::Arc back : board_.arcs(vertex)) {
      if (board_.carries(board_.opposite(back), colour)) reach(board_.head(back), next);
    }
  }
  runtime_.spend(30 * queue.size());
  return ball;
}

}  // namespace geodesic

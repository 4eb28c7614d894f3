#include "puzzles/families/tokens/anytime/replanner.h"

#include <algorithm>
#include <array>
#include <bit>

namespace geodesic {
namespace {

std::vector<Route> bare_routes(const SlideBoard& board, const Relaxation& relaxed) {
  std::vector<Route> routes;
  for (Colour colour = 1; colour < board.colours(); ++colour) {
    for (const Vertex start : board.starts(colour))
      routes.push_back({{{start, 0}}, relaxed.ends[start]});
  }
  return routes;
}

}  // namespace

Replanner::Replanner(const SlideBoard& board, const Relaxation& relaxed, Rng& rng, Runtime& runtime)
    : schedule(board, bare_routes(board, relaxed)),
      router(board, schedule, rng, runtime),
      board_(board),
      rng_(rng),
      memory_(runtime.memory(), 120 * std::size_t{board.vertices()} + 200 * relaxed.base),
      balls_(board, relaxed, runtime) {}

void Replanner::follow_draft(const Transfers& draft) {
  std::vector<Route>& routes = schedule.routes;
  std::vector<Token> starters(board_.vertices());
  for (Token token = 0; token < routes.size(); ++token) {
    schedule.lift(token);
    routes[token].steps.resize(1);
    starters[start_of(token)] = token;
  }
  double time = 0;
  for (const auto [start, to] : draft)
    routes[starters[start]].steps.push_back({to, ++time / (draft.size() + 1)});

  std::vector<bool> is_taken(board_.vertices());
  std::vector<Token> lost;
  for (Token token = 0; token < routes.size(); ++token) {
    const auto& steps = routes[token].steps;
    if (steps.size() == 2 && steps[0].vertex == steps[1].vertex) {
      lost.push_back(up.emplace_back(token));
      continue;
    }
    is_taken[goal_of(token) = steps.back().vertex] = true;
    schedule.find_hits(token, hits);
    hits.empty() ? schedule.lay(token) : up.push_back(token);
  }
  for (const Token token : lost) {
    auto free = board_.goals(colour_of(token)) |
                std::views::filter([&](Vertex goal) { return !is_taken[goal]; });
    is_taken[goal_of(token) = std::ranges::min(
                 free, {}, [&](Vertex goal) { return distance(token, goal); })] = true;
  }
}

// It may take the goal of one of its best few partners. For each such goal, the others are shared
// among the partners in the cheapest way, by dynamic programming over the subsets.
std::optional<Token> Replanner::route_one(int most_moves, std::uint32_t noise) {
  std::swap(up[rng_.below(up.size())], up.back());
  const Token token = up.back();
  std::int64_t room = most_moves - schedule.moves();
  partners_.clear();
  for (const Token other : std::span(up).first(up.size() - 1)) {
    room -= distance(other, goal_of(other));
    if (colour_of(other) == colour_of(token)) partners_.emplace_back(0, other);
  }
  if (partners_.size() >= kMostGoals) {
    for (auto& [key, other] : partners_) {
      key = 64 * (distance(token, goal_of(other)) + distance(other, goal_of(token)) -
                  distance(other, goal_of(other))) +
            rng_.below(64);
    }
    std::ranges::sort(partners_);
    partners_.resize(kMostGoals - 1);
  }

  const std::size_t count = partners_.size() + 1;
  std::array<Vertex, kMostGoals> goals{goal_of(token)};
  for (std::size_t at = 1; at < count; ++at) {
    goals[at] = goal_of(partners_[at - 1].second);
    room += distance(partners_[at - 1].second, goals[at]);
  }
  // In 64ths of a move, so that chance can break ties.
  std::array<std::array<int, kMostGoals>, kMostGoals> costs{};
  for (std::size_t partner = 0; partner + 1 < count; ++partner) {
    for (std::size_t goal = 0; goal < count; ++goal) {
      costs[partner][goal] = 64 * std::min<int>(distance(partners_[partner].second, goals[goal]),
                                                Graph::kMostVertices) +
                             rng_.below(8);
    }
  }
  const unsigned all = (1U << count) - 1;
  std::array<std::pair<int, unsigned>, 1 << kMostGoals>
      best{};  // the cost, and the last partner's goal
  for (unsigned set = 1; set < all; ++set) {
    best[set] = {INT32_MAX, 0};
    for (unsigned rest = set; rest != 0; rest &= rest - 1) {
      const unsigned goal = std::countr_zero(rest);
      best[set] = std::min(
          best[set], {best[set ^ 1U << goal].first + costs[std::popcount(set) - 1][goal], goal});
    }
  }
  std::array<Router::Target, kMostGoals> targets{};
  for (std::size_t goal = 0; goal < count; ++goal) {
    targets[goal] = {&balls_.around(goals[goal]),
                     best[all ^ 1U << goal].first / 64 +
                         static_cast<int>(count > 1 ? rng_.below(noise + 1) : 0)};
  }

  const auto taken = router.plan(schedule.routes[token], std::span(targets).first(count),
                                 static_cast<int>(std::clamp<std::int64_t>(room, -1, 1 << 28)));
  if (!taken) return std::nullopt;
  for (unsigned set = all ^ 1U << *taken; set != 0; set ^= 1U << best[set].second) {
    goal_of(partners_[std::popcount(set) - 1].second) = goals[best[set].second];
  }
  up.pop_back();
  schedule.find_hits(token, hits);
  return token;
}

}  // namespace geodesic

#include "puzzles/families/tokens/anytime/improver.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <cmath>

#include "puzzles/families/tokens/anytime/replanner.h"

// Large neighbourhood search under annealing. A try rips up a wasteful token and some others, and
// lays them again. Tokens that they hit are ripped up in turn, and cost more to hit again. The try
// is undone if the chain goes on too long, or adds more moves than the temperature allows.

namespace geodesic {
namespace {

// Lays the tokens that are up, and those that they hit, until none is. Returns whether it could.
bool lay_until_clear(Replanner& planner, std::uint64_t last_effort, Rng& rng, Runtime& runtime) {
  constexpr int kPrice = 24;
  planner.router.price = kPrice;
  std::vector<int>& surcharges = planner.router.surcharges;
  absl::flat_hash_map<Token, int> rips;
  for (std::uint64_t tries = 1; !planner.up.empty() && runtime.effort() < last_effort; ++tries) {
    runtime.spend(300 + 60 * planner.up.size());
    if (planner.router.take_crowding() || tries % (50 + surcharges.size()) == 0)
      planner.schedule.retime(rng, runtime);
    const std::optional<Token> routed = planner.route_one(INT32_MAX, tries > 30 ? 2 : 0);
    if (!routed) continue;
    for (const Token hit : planner.hits) {
      planner.rip_up(hit);
      surcharges[hit] = static_cast<int>(rng.below(kPrice)) + ++rips[hit] * kPrice / 2;
    }
    planner.schedule.lay(*routed);
    if (tries % 2000 != 0) continue;
    for (auto& [token, count] : rips) surcharges[token] = (count /= 4) * kPrice / 2;
  }
  for (const auto& [token, count] : rips) surcharges[token] = 0;
  return std::exchange(planner.up, {}).empty();
}

// A bandit picks the recipe for each try, by its recent gain for its effort.
class Recipes {
 public:
  struct Recipe {
    int price;  // of hitting a token
    int longest_chain;
    std::uint32_t partners;  // that are ripped up with the first token, at most
    bool trades_goals;       // in place of that, round a cycle
    double gain = 1, effort = 1e6;
  };

  explicit Recipes(bool can_trade) {
    for (const auto& [price, chain] : {std::pair(10, 20), {30, 10}, {120, 4}}) {
      for (const std::uint32_t partners : {0, 1, 3})
        all_.push_back({price, chain, partners, false});
      if (can_trade) all_.push_back({price, 10, 0, true});
    }
  }

  // Shares of the effort go by the square of the rate of gain, beyond a floor for all.
  Recipe& pick(Rng& rng) {
    constexpr double kFloor = 0.25;
    constexpr double kTradeFactor = 40;  // trades gain seldom, but nothing else can mend the goals
    if (picks_++ % 16 == 0) {
      const auto merit = [](const Recipe& recipe) {
        return std::pow(recipe.gain / recipe.effort, 2);
      };
      double merits = 0;
      for (const Recipe& recipe : all_) merits += merit(recipe);
      sums_.assign(1, 0);
      for (const Recipe& recipe : all_) {
        const double share = kFloor * (recipe.trades_goals ? kTradeFactor : 1) / all_.size() +
                             (1 - kFloor) * merit(recipe) / merits;
        sums_.push_back(sums_.back() + share / recipe.effort);
      }
    }
    return all_[std::lower_bound(sums_.begin() + 1, sums_.end() - 1,
                                 rng.fraction() * sums_.back()) -
                sums_.begin() - 1];
  }

  static void reward(Recipe& recipe, double gain, double effort) {
    constexpr double kMemory = 0.995;
    recipe.gain = kMemory * recipe.gain + gain + 1e-4;
    recipe.effort = kMemory * recipe.effort + effort;
  }

 private:
  std::vector<Recipe> all_;
  std::vector<double> sums_;
  std::uint64_t picks_ = 0;
};

class Annealer {
 public:
  Annealer(const SlideBoard& board, const Relaxation& relaxed, std::uint64_t seed, Bounds& bounds,
           Runtime& runtime)
      : board_(board),
        relaxed_(relaxed),
        bounds_(bounds),
        runtime_(runtime),
        rng_(seed),
        planner_(board, relaxed, rng_, runtime),
        tokens_(routes_.size()),
        recipes_(tokens_ >= board.colours()),
        notes_(tokens_),
        owners_(board.vertices()) {}

  // Nobody knows when it will be stopped, so it cools again and again, each time more slowly.
  void run() {
    constexpr double kHot = 0.3;
    constexpr double kCold = 0.15;
    const double scale = board_.sides() ? 1 : 0.6;  // waste comes in twos on a bipartite graph
    const std::uint64_t fewest_tries = 50 * std::uint64_t{tokens_};
    lay_first_solution();
    for (std::uint64_t tries = fewest_tries; goes_on(); tries *= 2) {
      for (std::uint64_t at = 0; at < tries && goes_on(); ++at) {
        if (bounds_.advice.has_value() && at >= fewest_tries / 5) break;
        try_change(scale * std::lerp(kHot, kCold, 1.0 * at / tries));
      }
      if (bounds_.advice.has_value()) {
        advice_ = std::any_cast<Advice>(std::exchange(bounds_.advice, {}));
        if (advice_.draft) try_draft(*advice_.draft, scale * kCold);
        tries = fewest_tries / 2;
      } else if (const auto shared = bounds_.shared; shared && shared->size() < bounds_.length) {
        schedule_.follow(*shared);
        begin_anew();
      }
    }
  }

 private:
  using Recipe = Recipes::Recipe;

  struct CheapGoal {
    Vertex goal;
    int waste;      // at least
    int cost = -1;  // as last tried
  };
  struct Note {
    int rips = 0;             // in this try
    bool is_unsaved = false;  // its route differs from the best solution's
    std::vector<CheapGoal> cheap_goals;
    // Of the search for a cycle.
    std::uint64_t search = 0;
    int cost = 0;
    Token taker = 0;  // of its goal
  };

  bool goes_on() const {
    constexpr std::uint64_t kPatience = 200'000'000;
    const bool has_stalled = runtime_.effort() > last_gain_ + last_gain_ / 2 + kPatience;
    return bounds_.length > bounds_.lower && (!has_stalled || bounds_.is_close(bounds_.length));
  }

  void lay_first_solution() {
    if (board_.only_colour()) {
      schedule_.follow(push_until_ends_meet(board_, relaxed_, rng_, runtime_));
    } else {
      std::vector<Token> order(tokens_);
      for (Token token = 0; token < tokens_; ++token)
        std::swap(order[token] = token, order[rng_.below(token + 1)]);
      for (const Token token : order) {
        planner_.up = {token};
        lay_until_clear(planner_, UINT64_MAX, rng_, runtime_);
      }
    }
    begin_anew();
  }

  // A prover's model has the tokens' goals about right, which local search is slow to find. It is
  // mended and shortened, and kept if it then comes near the best.
  void try_draft(const Transfers& draft, double temperature) {
    planner_.follow_draft(draft);
    const bool is_mended = lay_until_clear(
        planner_, runtime_.effort() + 5'000'000 + 100'000 * std::uint64_t{tokens_}, rng_, runtime_);
    if (is_mended) {
      begin_anew();
      for (std::uint64_t left = 10 * std::uint64_t{tokens_};
           left > 0 && bounds_.length > bounds_.lower; --left)
        try_change(temperature);
    }
    if (is_mended && schedule_.moves() - bounds_.length <= (bounds_.length - bounds_.lower) / 2)
      return;
    schedule_.follow(bounds_.moves());
    begin_anew();
  }

  void begin_anew() {
    for (Token token = 0; token < tokens_; ++token) owners_[routes_[token].goal] = token;
    for (Token token = 0; token < tokens_; ++token) note_change(token);
    save_if_best();
    retime();
  }

  void retime() {
    schedule_.retime(rng_, runtime_);
    for (Token token = 0; token < tokens_; ++token) note_change(token);
    find_suspects();
    routings_left_ = 20 + schedule_.moves() / (board_.only_colour() ? 1 : 4);
  }

  // The tokens that waste moves in a jam which has more waste than is proven necessary.
  void find_suspects() {
    suspects_.clear();
    if (advice_.jams.empty()) return;
    std::vector<std::pair<Token, Vertex>> wasters;
    absl::flat_hash_map<Vertex, int> wastes;
    for (Token token = 0; token < tokens_; ++token) {
      const auto& steps = routes_[token].steps;
      const auto& potentials = relaxed_.potentials[planner_.colour_of(token)];
      for (std::size_t step = 1; step < steps.size(); ++step) {
        const int wasted = 1 + potentials[steps[step - 1].vertex] - potentials[steps[step].vertex];
        if (wasted == 0) continue;
        wasters.emplace_back(token, advice_.jams[steps[suits_slots(board_) ? step - 1 : 0].vertex]);
        wastes[wasters.back().second] += wasted;
      }
    }
    for (const auto& [token, jam] : wasters) {
      if (wastes[jam] > advice_.least_wastes[jam]) suspects_.push_back(token);
    }
  }

  Token pick_token() {
    if (!suspects_.empty() && !rng_.one_in(3)) return suspects_[rng_.below(suspects_.size())];
    Token token = rng_.below(tokens_);
    for (int left = rng_.one_in(5) ? 0 : 30; left > 0 && waste(token) == 0; --left)
      token = rng_.below(tokens_);
    return token;
  }

  void note_change(Token token) {
    if (!std::exchange(notes_[token].is_unsaved, true)) unsaved_.push_back(token);
  }

  void save_if_best() {
    if (std::cmp_greater_equal(schedule_.moves(), bounds_.length)) return;
    best_->resize(tokens_);
    for (const Token token : unsaved_) {
      (*best_)[token] = routes_[token];
      notes_[token].is_unsaved = false;
    }
    unsaved_.clear();
    bounds_.length = schedule_.moves();
    last_gain_ = runtime_.effort();
    bounds_.moves = [best = best_] { return moves_along(*best); };
  }

  int waste(Token token, Vertex end, int moves) const {
    const auto& potentials = relaxed_.potentials[planner_.colour_of(token)];
    return moves - potentials[end] + potentials[planner_.start_of(token)];
  }
  int waste(Token token) const { return waste(token, routes_[token].goal, routes_[token].moves()); }

  void rip_up(Token token, const Recipe& recipe) {
    if (notes_[token].rips++ == 0) {
      if (old_routes_.size() == ripped_.size()) old_routes_.emplace_back();
      old_routes_[ripped_.size()] = routes_[token];
      ripped_.push_back(token);
    }
    planner_.rip_up(token);
    const int step = std::max(Router::kMoveCost, recipe.price);
    planner_.router.surcharges[token] =
        notes_[token].rips * step + static_cast<int>(rng_.below(step));
  }

  // Those that a random walk meets, often from where the token wastes a move.
  void rip_up_with_partners(Token token, const Recipe& recipe) {
    const auto& steps = routes_[token].steps;
    const auto& potentials = relaxed_.potentials[planner_.colour_of(token)];
    std::size_t step = rng_.below(steps.size());
    for (std::size_t left = rng_.one_in(2) ? steps.size() : 0; left > 0;
         --left, step = (step + 1) % steps.size()) {
      if (step + 1 < steps.size() &&
          potentials[steps[step + 1].vertex] <= potentials[steps[step].vertex])
        break;
    }
    Vertex vertex = steps[step].vertex;
    rip_up(token, recipe);
    const std::size_t wanted = 1 + rng_.below(recipe.partners + 1);
    for (int left = 30; left > 0 && ripped_.size() < wanted && !board_.arcs(vertex).empty();
         --left) {
      const auto stays = schedule_.stays_on(vertex);
      if (!stays.empty() && rng_.one_in(2)) rip_up(stays[rng_.below(stays.size())].token, recipe);
      vertex = board_.head(board_.arcs(vertex)[rng_.below(board_.arcs(vertex).size())]);
    }
  }

  // The goals that waste least, among the nearest few dozen.
  std::vector<CheapGoal>& cheap_goals(Token token) {
    constexpr std::size_t kSeen = 48;
    constexpr std::size_t kKept = 10;
    auto& goals = notes_[token].cheap_goals;
    if (!goals.empty()) return goals;
    const Colour colour = planner_.colour_of(token);
    const std::size_t wanted = std::min(kSeen, board_.goals(colour).size());
    std::vector<std::pair<Vertex, int>> queue{{planner_.start_of(token), 0}};
    absl::flat_hash_set<Vertex> seen{queue[0].first};
    for (std::size_t at = 0; at < queue.size() && goals.size() < wanted; ++at) {
      const auto [vertex, moves] = queue[at];
      if (board_.goal_on(vertex) == colour) goals.push_back({vertex, waste(token, vertex, moves)});
      for (const SlideBoard::Arc arc : board_.arcs(vertex)) {
        if (board_.carries(arc, colour) && seen.insert(board_.head(arc)).second)
          queue.emplace_back(board_.head(arc), moves + 1);
      }
    }
    runtime_.spend(40 * queue.size());
    std::ranges::stable_sort(goals, {}, &CheapGoal::waste);
    goals.resize(std::min(goals.size(), kKept));
    goals.shrink_to_fit();
    return goals;
  }

  // In eighths of a move: the waste of a route to another's goal, and a price for each token hit.
  int try_goal(Token token, Vertex goal, int least_waste) {
    constexpr int kHitCost = 6;
    const Token owner = owners_[goal];
    schedule_.lift(token);
    schedule_.lift(owner);
    spare_route_ = routes_[token];
    const bool is_routed = planner_.route_to(token, goal, planner_.distance(token, goal) + 2);
    const int cost =
        is_routed ? 8 * waste(token) + kHitCost * std::ssize(planner_.hits) : 8 * (least_waste + 2);
    std::swap(routes_[token], spare_route_);
    schedule_.lay(token);
    schedule_.lay(owner);
    return cost;
  }

  // Looks for a cycle in which each token takes the goal of the next and little waste is added, by
  // Dijkstra's algorithm with noise, in eighths of a move. Returns the cycle's last token.
  std::optional<Token> find_trade(Token first, int slack) {
    constexpr int kMostSteps = 500;
    std::optional<Token> last;
    int bound = 8 * (waste(first) + slack) + 7;
    notes_[first].search = ++searches_;
    notes_[first].cost = 0;
    heap_.assign(1, {0, first});
    for (int steps = 0; steps < kMostSteps && !heap_.empty() && heap_.front().first < bound;
         ++steps) {
      std::ranges::pop_heap(heap_, std::greater());
      const auto [cost, token] = heap_.back();
      heap_.pop_back();
      if (cost > notes_[token].cost) continue;
      runtime_.spend(250);
      const int spent = token == first ? 0 : waste(token);
      if (token != first) {
        const Vertex goal = routes_[first].goal;
        const int least = waste(token, goal, planner_.distance(token, goal));
        if (cost + 8 * (least - spent) < bound && !rng_.one_in(4)) {
          const int closed = cost + std::max(try_goal(token, goal, least) - 8 * spent, 0);
          if (closed < bound) std::tie(bound, last) = std::pair(closed, token);
        }
      }
      for (auto& [goal, least, known] : cheap_goals(token)) {
        Note& next = notes_[owners_[goal]];
        if (cost + 8 * (least - spent) >= bound) break;
        if ((next.search == searches_ && next.cost <= cost) || rng_.one_in(10)) continue;
        if (known < 0 || rng_.one_in(50)) known = try_goal(token, goal, least);
        const int total = cost + std::max(known - 8 * spent, 0) + static_cast<int>(rng_.below(2));
        if (total >= bound || (next.search == searches_ && next.cost <= total)) continue;
        std::tie(next.search, next.cost, next.taker) = std::tuple(searches_, total, token);
        heap_.emplace_back(total, owners_[goal]);
        std::ranges::push_heap(heap_, std::greater());
      }
    }
    return last;
  }

  bool rip_up_trade(Token first, int slack, const Recipe& recipe) {
    if (board_.goals(planner_.colour_of(first)).size() == 1) return false;
    const std::optional<Token> last = find_trade(first, slack);
    if (!last) return false;
    Vertex goal = routes_[first].goal;
    for (Token token = *last;; token = notes_[token].taker) {
      rip_up(token, recipe);
      std::swap(goal, routes_[token].goal);
      if (token == first) return true;
    }
  }

  bool lay_again(int most_moves, const Recipe& recipe, std::size_t traded) {
    for (std::size_t left = recipe.longest_chain + 2 * traded; !planner_.up.empty(); --left) {
      if (left == 0 || planner_.up.size() > 8 + traded) return false;
      --routings_left_;
      runtime_.spend(500);
      const std::optional<Token> routed = planner_.route_one(most_moves, 0);
      if (!routed) return false;
      for (const Token hit : planner_.hits) rip_up(hit, recipe);
      schedule_.lay(*routed);
    }
    return true;
  }

  void undo() {
    for (std::size_t at = 0; at < ripped_.size(); ++at) {
      if (schedule_.is_laid(ripped_[at])) schedule_.lift(ripped_[at]);
      std::swap(routes_[ripped_[at]], old_routes_[at]);
      schedule_.lay(ripped_[at]);
    }
    planner_.up.clear();
  }

  void try_change(double temperature) {
    if (planner_.router.take_crowding() || routings_left_ <= 0) retime();
    const std::uint64_t effort = runtime_.effort();
    runtime_.spend(400);
    ++bounds_.cost.expanded;
    Recipe& recipe = recipes_.pick(rng_);
    planner_.router.price = recipe.price;
    const Token token = pick_token();

    const int before = schedule_.moves();
    const int slack = static_cast<int>(-temperature * std::log(rng_.fraction()));
    const bool trades = recipe.trades_goals && rip_up_trade(token, slack, recipe);
    if (!trades) rip_up_with_partners(token, recipe);
    const bool is_kept = lay_again(before + slack, recipe, trades ? ripped_.size() : 0);
    if (!is_kept) undo();
    for (const Token ripped : ripped_) {
      if (is_kept) note_change(owners_[routes_[ripped].goal] = ripped);
      notes_[ripped].rips = 0;
      planner_.router.surcharges[ripped] = 0;
      planner_.router.sixteenths[ripped] = 8 + static_cast<int>(rng_.below(32));
    }
    if (is_kept) save_if_best();
    // A change that gains nothing still opens new ways.
    constexpr double kChange = 0.01;
    const double gain =
        std::max(before - schedule_.moves(), 0) + (is_kept ? kChange * (ripped_.size() - 1) : 0);
    Recipes::reward(recipe, gain, runtime_.effort() - effort);
    ripped_.clear();
  }

  const SlideBoard& board_;
  const Relaxation& relaxed_;
  Bounds& bounds_;
  Runtime& runtime_;
  Rng rng_;
  Replanner planner_;
  Schedule& schedule_ = planner_.schedule;
  std::vector<Route>& routes_ = schedule_.routes;
  Token tokens_;
  Recipes recipes_;
  std::vector<Note> notes_;
  std::vector<Token> owners_;  // by goal
  int routings_left_ = 0;      // until new times are drawn

  std::uint64_t last_gain_ = 0;  // the effort by then
  Advice advice_;
  std::vector<Token> suspects_;

  std::vector<Token> ripped_;
  std::vector<Route> old_routes_;  // of those
  std::shared_ptr<std::vector<Route>> best_ = std::make_shared<std::vector<Route>>();
  std::vector<Token> unsaved_;
  Route spare_route_;
  std::uint64_t searches_ = 0;
  std::vector<std::pair<int, Token>> heap_;
};

}  // namespace

void improve(const SlideBoard& board, const Relaxation& relaxed, std::uint64_t seed, Bounds& bounds,
             Runtime& runtime) {
  Annealer(board, relaxed, seed, bounds, runtime).run();
}

}  // namespace geodesic

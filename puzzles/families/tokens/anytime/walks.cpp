#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <map>

#include "puzzles/families/tokens/anytime/encoding.h"

// Each token has a literal for each *stop*: a vertex, and the waste on the way there. Those two fix
// how many moves it has made. Only the levels of waste that a core has called for exist; to go
// beyond them, a token pays for the next.
//
// The moves of a token are events. Where a model has two tokens stop on or beside one vertex, a
// clause is added: not both, or one leaves before the other comes.

namespace geodesic {
namespace {

class WalkEncoding final : public Encoding {
 public:
  WalkEncoding(const SlideBoard& board, const Relaxation& relaxed, const Transfers* witness,
               Runtime& runtime)
      : Encoding(board, relaxed, witness, runtime),
        memory_(runtime.memory(), 64 * std::size_t{board.vertices()}),
        unit_(board.sides() ? 2 : 1),
        stops_on_(board.vertices()),
        is_taken_(board.vertices(), kFalse) {
    for (Vertex vertex = 0; vertex < board.vertices(); ++vertex) {
      if (board.start_on(vertex) != Tokens::kEmpty)
        walks_.push_back({board.start_on(vertex), vertex});
    }
    known_ = stays_in(witness != nullptr ? *witness : Transfers());
    for (std::uint32_t token = 0; token < walks_.size(); ++token) add_level(token);
  }

 private:
  using StopNumber = std::uint32_t;

  struct Stop {
    std::uint32_t token;
    Vertex vertex;
    std::uint32_t level, moves;
    Literal is_made;
    Literal is_last = kFalse;
  };
  struct Walk {
    Colour colour;
    Vertex start;
    Clause wastes{kTrue};  // at least so many units
    absl::flat_hash_map<std::pair<Vertex, std::uint32_t>, StopNumber> stops = {};
    std::vector<StopNumber> open = {};  // those with a successor beyond the levels so far
    Clause has_moved = {};              // by the number of moves: any such stop
    std::vector<OrderTheory::Event> events = {};
  };

  // By token: the vertices that it stops on, and from when.
  using Stays = std::vector<std::vector<std::pair<Vertex, double>>>;

  Stays stays_in(const Transfers& solution) const {
    Stays stays;
    std::vector<std::uint32_t> token_on(board_.vertices());
    for (const Walk& walk : walks_) {
      token_on[walk.start] = stays.size();
      stays.push_back({{walk.start, -1}});
    }
    double time = 0;
    for (const auto [from, to] : solution)
      stays[token_on[to] = token_on[from]].emplace_back(to, time++);
    return stays;
  }

  // In units. Nothing if the token cannot go that way.
  std::optional<std::uint32_t> waste_of(const Walk& walk, SlideBoard::Arc arc) const {
    const auto& potentials = relaxed_.potentials[walk.colour];
    const Relaxation::Potential to = potentials[board_.head(arc)];
    if (!board_.carries(arc, walk.colour) || to == Relaxation::kDead) return std::nullopt;
    return (1 + potentials[board_.tail(arc)] - to) / unit_;
  }

  int moves_without_waste(const Walk& walk, Vertex vertex) const {
    return relaxed_.potentials[walk.colour][vertex] - relaxed_.potentials[walk.colour][walk.start];
  }

  void add_level(std::uint32_t token) {
    Walk& walk = walks_[token];
    const std::uint32_t level = walk.wastes.size() - 1;
    const auto known_waste =
        std::ssize(known_[token]) - 1 - moves_without_waste(walk, known_[token].back().first);
    const Literal wastes_more =
        walk.wastes.emplace_back(solver_.add_variable(known_waste > level * unit_));
    solver_.add_clause({~wastes_more, walk.wastes[level]});

    const StopNumber first = stops_.size();
    const std::size_t old = walk.open.size();
    if (level == 0) add_stop(token, walk.start, 0);
    for (std::size_t at = 0; at < walk.open.size(); ++at) {
      const Stop stop = stops_[walk.open[at]];
      for (const SlideBoard::Arc arc : board_.arcs(stop.vertex)) {
        if (waste_of(walk, arc) == level - stop.level) add_stop(token, board_.head(arc), level);
      }
    }
    Clause endings{~walk.wastes[level], wastes_more};
    for (StopNumber number = first; number < first + walk.open.size() - old; ++number) {
      Stop& stop = stops_[number];
      if (stop.moves > 0) require_predecessor(stop);
      if (board_.goal_on(stop.vertex) == walk.colour) endings.push_back(add_ending(stop));
    }
    solver_.add_clause(endings);
    std::erase_if(walk.open,
                  [&](StopNumber stop) { return require_successor(stops_[stop], level); });
    costs_.add_cost(wastes_more, unit_, walk.start, [=, this] { add_level(token); });
  }

  void add_stop(std::uint32_t token, Vertex vertex, std::uint32_t level) {
    Walk& walk = walks_[token];
    if (!walk.stops.try_emplace({vertex, level}, stops_.size()).second) return;
    const std::uint32_t moves = moves_without_waste(walk, vertex) + level * unit_;
    const Literal is_made = moves == 0 ? kTrue
                                       : solver_.add_variable(moves < known_[token].size() &&
                                                              known_[token][moves].first == vertex);
    solver_.add_clause({~is_made, walk.wastes[level]});
    if (walk.has_moved.size() < moves + 2) walk.has_moved.resize(moves + 2, kFalse);
    walk.has_moved[moves] = solver_.add_exclusive(walk.has_moved[moves], is_made);
    walk.open.push_back(stops_.size());
    stops_on_[vertex].push_back(stops_.size());
    stops_.push_back({token, vertex, level, moves, is_made});
  }

  Literal stop_at(const Walk& walk, Vertex vertex, std::uint32_t level) const {
    const auto found = walk.stops.find(std::pair(vertex, level));
    return found == walk.stops.end() ? kFalse : stops_[found->second].is_made;
  }

  void require_predecessor(const Stop& stop) {
    const Walk& walk = walks_[stop.token];
    Clause options{~stop.is_made};
    for (const SlideBoard::Arc back : board_.arcs(stop.vertex)) {
      const auto waste = waste_of(walk, board_.opposite(back));
      if (waste && *waste <= stop.level)
        options.push_back(stop_at(walk, board_.head(back), stop.level - *waste));
    }
    solver_.add_clause(options);
  }

  // Returns whether all its successors exist.
  bool require_successor(const Stop& stop, std::uint32_t level) {
    const Walk& walk = walks_[stop.token];
    Clause options{~stop.is_made, stop.is_last};
    bool is_closed = true;
    for (const SlideBoard::Arc arc : board_.arcs(stop.vertex)) {
      const auto waste = waste_of(walk, arc);
      if (!waste) continue;
      is_closed = is_closed && stop.level + *waste <= level;
      options.push_back(stop.level + *waste <= level
                            ? stop_at(walk, board_.head(arc), stop.level + *waste)
                            : walk.wastes[level + 1]);
    }
    solver_.add_clause(options);
    return is_closed;
  }

  Literal add_ending(Stop& stop) {
    const Walk& walk = walks_[stop.token];
    stop.is_last = solver_.add_variable(solver_.witness(stop.is_made) &&
                                        stop.moves + 1 == known_[stop.token].size());
    for (const Literal implied :
         {stop.is_made, ~walk.wastes[stop.level + 1], ~walk.has_moved[stop.moves + 1]}) {
      solver_.add_clause({~stop.is_last, implied});
    }
    if (board_.goals(walk.colour).size() > 1)
      is_taken_[stop.vertex] = solver_.add_exclusive(is_taken_[stop.vertex], stop.is_last);
    return stop.is_last;
  }

  // Move 0 stands for the start.
  OrderTheory::Event event(std::uint32_t token, std::uint32_t move) {
    std::vector<OrderTheory::Event>& events = walks_[token].events;
    const auto& known = known_[token];
    for (std::size_t next = events.size(); next <= move; ++next) {
      const double time = next < known.size()
                              ? known[next].second
                              : kNever + static_cast<double>(next * walks_.size() + token);
      events.push_back(
          order_.add_event(time, next == 0 ? std::nullopt : std::optional(events.back())));
    }
    return events[move];
  }

  // That one token's move comes before another's.
  Literal precedes(std::uint32_t token, std::uint32_t move, std::uint32_t other,
                   std::uint32_t other_move) {
    if (move == 0 || other_move == 0) return other_move == 0 ? kFalse : kTrue;
    if (token > other) return ~precedes(other, other_move, token, move);
    auto& orders = orders_[std::pair(token, other)];
    const auto [place, is_new] = orders.try_emplace({move, other_move});
    if (!is_new) return place->second;
    const Literal order = place->second =
        order_.add_order({event(token, move), event(other, other_move)});
    // It implies those of an earlier move and a later one. The nearest of them imply the rest.
    std::uint32_t nearest = UINT32_MAX;
    for (const auto& [moves, weaker] :
         std::ranges::subrange(orders.begin(), orders.lower_bound({move + 1, 0})) |
             std::views::reverse) {
      if (weaker == order || moves.second < other_move || moves.second >= nearest) continue;
      nearest = moves.second;
      solver_.add_clause({~order, weaker});
    }
    nearest = 0;
    for (const auto& [moves, stronger] :
         std::ranges::subrange(orders.lower_bound({move, 0}), orders.end())) {
      if (stronger == order || moves.second > other_move || moves.second <= nearest) continue;
      nearest = moves.second;
      solver_.add_clause({~stronger, order});
    }
    return order;
  }

  void keep_apart(StopNumber first, StopNumber second) {
    if (!apart_.insert(std::minmax(first, second)).second) return;
    const Stop a = stops_[first];
    const Stop b = stops_[second];
    const Literal a_leaves = precedes(a.token, a.moves + 1, b.token, b.moves);
    const Literal b_leaves = precedes(b.token, b.moves + 1, a.token, a.moves);
    solver_.add_clause({~a.is_made, ~b.is_made, a_leaves, b_leaves});
    solver_.add_clause({~a.is_last, ~b.is_made, b_leaves});
    solver_.add_clause({~b.is_last, ~a.is_made, a_leaves});
  }

  // From all the stops of the other token, which would be its next tries.
  void keep_apart_from(StopNumber stop, std::uint32_t token) {
    for (const Vertex vertex : board_.near(stops_[stop].vertex)) {
      for (const StopNumber other : stops_on_[vertex]) {
        if (stops_[other].token == token) keep_apart(stop, other);
      }
    }
  }

  Clause literals_of(const Transfers& solution) override {
    const Stays stays = stays_in(solution);
    const auto time_of = [&](const Stop& stop) { return stays[stop.token][stop.moves].second; };
    std::vector<std::vector<StopNumber>> made_on(board_.vertices());
    Clause literals;
    for (StopNumber number = 0; number < stops_.size(); ++number) {
      const Stop& stop = stops_[number];
      const auto& own = stays[stop.token];
      if (stop.moves >= own.size() || own[stop.moves].first != stop.vertex) continue;
      literals.push_back(stop.is_made);
      if (stop.moves + 1 == own.size()) literals.push_back(stop.is_last);
      for (const Vertex vertex : board_.near(stop.vertex)) {
        for (const StopNumber other : made_on[vertex]) {
          if (stops_[other].token == stop.token) continue;
          keep_apart(other, number);
          const auto [first, second] =
              std::minmax(stop, stops_[other],
                          [&](const Stop& a, const Stop& b) { return time_of(a) < time_of(b); });
          literals.push_back(precedes(first.token, first.moves + 1, second.token, second.moves));
        }
      }
      made_on[stop.vertex].push_back(number);
    }
    return literals;
  }

  std::optional<Transfers> refine() override {
    std::vector<std::vector<StopNumber>> made_on(board_.vertices());
    std::vector<StopNumber> made;
    std::size_t has_ended = 0;
    std::vector<std::pair<StopNumber, StopNumber>> meetings;
    for (StopNumber stop = 0; stop < stops_.size(); ++stop) {
      if (!solver_.is_true(stops_[stop].is_made)) continue;
      for (const Vertex vertex : board_.near(stops_[stop].vertex)) {
        for (const StopNumber other : made_on[vertex]) {
          if (stops_[other].token != stops_[stop].token && !apart_.contains(std::pair(other, stop)))
            meetings.emplace_back(other, stop);
        }
      }
      made_on[stops_[stop].vertex].push_back(made.emplace_back(stop));
      has_ended += solver_.is_true(stops_[stop].is_last) ? 1 : 0;
      solver_.runtime().spend(300);
    }
    for (const auto& [first, second] : meetings) {
      keep_apart_from(first, stops_[second].token);
      keep_apart_from(second, stops_[first].token);
    }
    if (!meetings.empty() || has_ended != walks_.size()) return std::nullopt;

    std::ranges::sort(made, {}, [&](StopNumber stop) {
      return std::pair(stops_[stop].token, stops_[stop].moves);
    });
    std::vector<std::pair<OrderTheory::Event, Transfer>> moves;
    for (std::size_t at = 0; at < made.size(); ++at) {
      const Stop& stop = stops_[made[at]];
      if (stop.moves > 0)
        moves.push_back(
            {event(stop.token, stop.moves), {stops_[made[at - 1]].vertex, stop.vertex}});
    }
    return in_order(std::move(moves));
  }

  using NumberPair = std::pair<std::uint32_t, std::uint32_t>;

  Reservation memory_;
  std::uint32_t unit_;  // of waste
  std::vector<Walk> walks_;
  Stays known_;  // of the witness
  std::vector<Stop> stops_;
  std::vector<std::vector<StopNumber>> stops_on_;  // by vertex
  Clause is_taken_;                                // by goal: that a token ends there
  absl::flat_hash_map<NumberPair, std::map<NumberPair, Literal>> orders_;  // by tokens, then moves
  absl::flat_hash_set<NumberPair> apart_;
};

}  // namespace

std::unique_ptr<Encoding> encode_walks(const SlideBoard& board, const Relaxation& relaxed,
                                       const Transfers* witness, Runtime& runtime) {
  return std::make_unique<WalkEncoding>(board, relaxed, witness, runtime);
}

}  // namespace geodesic

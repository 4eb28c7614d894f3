#include <algorithm>
#include <array>
#include <cmath>

#include "puzzles/families/tokens/anytime/improver.h"

// Both the start and the goal move, the goal backwards in time. A flow from the one to the other is
// kept, which each slide changes by one on one edge. Its weighted size is the energy of a
// Metropolis search, and an edge that resists gains weight. A slide first pushes its blockers away.

namespace geodesic {
namespace {

// The moves of one end. One that takes back its token's last move cancels that, unless another
// token has come near since.
class MoveLog {
 public:
  explicit MoveLog(const SlideBoard& board, Runtime& runtime)
      : board_(board), memory_(runtime.memory()), last_entries_(board.vertices()) {}

  void add(Transfer move) {
    const std::uint32_t last = last_entries_[move.from];
    const auto is_undisturbed = [&](Vertex vertex) { return last_entries_[vertex] <= last; };
    if (last != 0 && entries_[last].move.from == move.to &&
        std::ranges::all_of(board_.near(move.to), is_undisturbed)) {
      entries_[last].is_cancelled = true;
      last_entries_[move.from] = entries_[last].before;
      return;
    }
    memory_.make_room(entries_);
    entries_.push_back({move, std::exchange(last_entries_[move.to], entries_.size())});
  }

  Transfers moves() const {
    Transfers kept;
    for (const Entry& entry : entries_) {
      if (!entry.is_cancelled) kept.push_back(entry.move);
    }
    return kept;
  }

 private:
  struct Entry {
    Transfer move;
    std::uint32_t before;  // the last entry into the same vertex
    bool is_cancelled = false;
  };

  const SlideBoard& board_;
  Reservation memory_;
  std::vector<Entry> entries_{{{}, 0, true}};
  std::vector<std::uint32_t> last_entries_;  // by vertex
};

class Meeting {
 public:
  Meeting(const SlideBoard& board, const Relaxation& relaxed, Rng& rng, Runtime& runtime)
      : board_(board),
        rng_(rng),
        runtime_(runtime),
        flow_(relaxed.flow),
        weights_(flow_.size(), 4),
        places_(flow_.size(), kNowhere),
        cells_(board.vertices()) {
    for (const Vertex vertex : board.starts(*board.only_colour())) flip(0, vertex);
    for (const Vertex vertex : board.goals(*board.only_colour())) flip(1, vertex);
    for (Arc arc = 0; arc < board.arc_count(); ++arc) note_flow(arc);
  }

  // Gives up once it has made so many moves.
  std::optional<Transfers> run(std::uint64_t most_moves) {
    std::array<MoveLog, 2> logs{MoveLog(board_, runtime_), MoveLog(board_, runtime_)};
    for (std::uint64_t made = 0; differences_ != 0; made += slides_.size()) {
      if (made > most_moves) return std::nullopt;
      take_step();
      for (const Arc arc : slides_) {
        note_flow(arc);
        note_flow(board_.opposite(arc));
        logs[end_].add({board_.tail(arc), board_.head(arc)});
      }
    }
    Transfers moves = logs[0].moves();
    const Transfers from_goal = logs[1].moves();
    for (const auto [from, to] : std::views::reverse(from_goal)) moves.push_back({to, from});
    for (std::size_t before = SIZE_MAX; moves.size() < std::exchange(before, moves.size());) {
      MoveLog log(board_, runtime_);
      for (const Transfer move : moves) log.add(move);
      runtime_.spend(20 * moves.size());
      moves = log.moves();
    }
    return moves;
  }

 private:
  using Arc = SlideBoard::Arc;
  static constexpr std::uint32_t kNowhere = UINT32_MAX;

  struct Cell {
    std::array<bool, 2> has_token{};  // by end
    bool is_locked = false;           // by a push that is under way
  };

  bool has_token(Vertex vertex) const { return cells_[vertex].has_token[end_]; }
  // The flow that a slide of this end would cancel.
  int pull(Arc arc) const { return end_ == 0 ? flow_[arc] : -flow_[arc]; }
  Arc random_arc(Vertex tail) { return board_.arcs(tail)[rng_.below(board_.arcs(tail).size())]; }

  void flip(int end, Vertex vertex) {
    auto& has = cells_[vertex].has_token;
    has[end] = !has[end];
    differences_ += has[0] != has[1] ? 1 : -1;
  }

  void note_flow(Arc arc) {
    if ((flow_[arc] > 0) == (places_[arc] != kNowhere)) return;
    if (flow_[arc] > 0) {
      places_[arc] = flowing_.size();
      flowing_.push_back(arc);
      return;
    }
    places_[flowing_[places_[arc]] = flowing_.back()] = places_[arc];
    places_[arc] = kNowhere;
    flowing_.pop_back();
  }

  void slide(Arc arc) {
    flip(end_, board_.tail(arc));
    flip(end_, board_.head(arc));
    energy_change_ += pull(arc) > 0 ? -weights_[arc] : weights_[arc];
    flow_[arc] += end_ == 0 ? -1 : 1;
    flow_[board_.opposite(arc)] = -flow_[arc];
  }

  void take_back(std::size_t kept) {
    for (; slides_.size() > kept; slides_.pop_back()) slide(board_.opposite(slides_.back()));
  }

  bool push(Arc arc) {
    const Vertex from = board_.tail(arc);
    const Vertex to = board_.head(arc);
    runtime_.spend(40);
    if (cells_[to].is_locked || --fuel_ < 0 ||
        !board_.carries(end_ == 0 ? arc : board_.opposite(arc), *board_.only_colour()))
      return false;
    const std::size_t before = slides_.size();
    const auto is_clear = [&](Vertex vertex) { return vertex == from || !has_token(vertex); };
    // A token on the target itself must be free to go.
    cells_[from].is_locked = true;
    bool is_free = is_clear(to) || push_away(to);
    cells_[to].is_locked = true;
    for (const Vertex vertex : board_.near(to))
      is_free = is_free && (is_clear(vertex) || push_away(vertex));
    cells_[from].is_locked = cells_[to].is_locked = false;
    if (!is_free || !std::ranges::all_of(board_.near(to), is_clear)) {
      take_back(before);
      return false;
    }
    slide(slides_.emplace_back(arc));
    return true;
  }

  // Mostly along the flow, if it can.
  bool push_away(Vertex vertex) {
    if (cells_[vertex].is_locked) return false;
    const auto arcs = board_.arcs(vertex);
    const std::size_t first = rng_.below(arcs.size());
    for (std::size_t at = rng_.one_in(4) ? arcs.size() : 0; at < 2 * arcs.size() && fuel_ > 0;
         ++at) {
      const Arc arc = arcs[(first + at) % arcs.size()];
      if ((at >= arcs.size() || pull(arc) > 0) && push(arc)) return true;
    }
    return false;
  }

  // Where flowing arcs far outnumber the tokens, chance would seldom find a token. So one that has
  // just gained goes on.
  void take_step() {
    if (!slides_.empty() && energy_change_ < 0 &&
        flowing_.size() > 32 * board_.starts(*board_.only_colour()).size()) {
      for (const Arc arc : board_.arcs(board_.head(slides_.back()))) {
        if (pull(arc) > 0) return try_slides(arc, false);
      }
    }
    end_ = static_cast<int>(rng_.below(2));
    const Arc arc = flowing_[rng_.below(flowing_.size())];
    try_slides(end_ == 0 ? arc : board_.opposite(arc), rng_.one_in(3));
  }

  void try_slides(Arc arc, bool strays) {
    constexpr double kTemperature = 0.1;  // times the weight of the edge
    runtime_.spend(80);
    slides_.clear();
    energy_change_ = 0;
    const int weight = weights_[arc];
    Vertex vertex = board_.tail(arc);
    if (has_token(vertex) && rng_.one_in(50)) weights_[board_.opposite(arc)] = ++weights_[arc];
    if (!has_token(vertex) || strays) {
      do {
        vertex = board_.head(random_arc(vertex));
      } while (!rng_.one_in(4) && (!has_token(vertex) || rng_.one_in(2)));
      if (!has_token(vertex)) return;
      arc = random_arc(vertex);
    }
    // A token that has not gained yet may go on.
    for (fuel_ = kFuel; push(arc) && energy_change_ >= 0 && rng_.one_in(2); fuel_ = kFuel) {
      const Arc back = board_.opposite(arc);
      if (board_.arcs(board_.tail(back)).size() < 2) break;
      do {
        arc = random_arc(board_.tail(back));
      } while (arc == back);
    }
    if (energy_change_ > 0 && energy_change_ > -kTemperature * weight * std::log(rng_.fraction()))
      take_back(0);
  }

  static constexpr int kFuel = 200;  // pushes for one slide

  const SlideBoard& board_;
  Rng& rng_;
  Runtime& runtime_;
  std::vector<std::int32_t> flow_, weights_;
  std::vector<Arc> flowing_;
  std::vector<std::uint32_t> places_;  // of the arcs among those
  std::vector<Cell> cells_;
  int differences_ = 0;
  int end_ = 0;  // that is moving: 0 for the start
  std::vector<Arc> slides_;
  std::int64_t energy_change_ = 0;
  int fuel_ = 0;
};

}  // namespace

// One-way edges can trap an end, so it begins again at ever longer intervals.
Transfers push_until_ends_meet(const SlideBoard& board, const Relaxation& relaxed, Rng& rng,
                               Runtime& runtime) {
  const Reservation memory(runtime.memory(),
                           16 * (std::size_t{board.arc_count()} + board.vertices()));
  for (std::uint64_t most_moves = 100'000 + 1000 * relaxed.base;; most_moves += most_moves / 2) {
    if (auto moves = Meeting(board, relaxed, rng, runtime).run(most_moves))
      return std::move(*moves);
  }
}

}  // namespace geodesic

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <algorithm>

#include "puzzles/families/tokens/anytime/board.h"

namespace geodesic {
namespace {

using Potential = Relaxation::Potential;

// Dijkstra's algorithm for small whole costs.
class CheapestWays {
 public:
  static constexpr Potential kNoWay = INT32_MAX;

  CheapestWays(const SlideBoard& board, Runtime& runtime) : board_(board), runtime_(runtime) {}

  // cost(tail, arc) is kNoWay for an arc that may not be taken.
  template <class Cost>
  const std::vector<Potential>& from(std::span<const Vertex> sources, Cost cost) {
    costs_.assign(board_.vertices(), kNoWay);
    std::size_t waiting = 0;
    const auto reach = [&](Vertex vertex, Potential total) {
      costs_[vertex] = total;
      if (std::ssize(buckets_) <= total) buckets_.resize(total + 1);
      buckets_[total].push_back(vertex);
      ++waiting;
    };
    for (const Vertex source : sources) reach(source, 0);
    for (Potential total = 0; waiting > 0; buckets_[total++].clear()) {
      for (std::size_t at = 0; at < buckets_[total].size(); ++at, --waiting) {
        const Vertex vertex = buckets_[total][at];
        if (costs_[vertex] != total) continue;
        for (const SlideBoard::Arc arc : board_.arcs(vertex)) {
          if (costs_[board_.head(arc)] <= total) continue;
          const Potential step = cost(vertex, arc);
          if (step < costs_[board_.head(arc)] - total) reach(board_.head(arc), total + step);
        }
      }
    }
    runtime_.spend(6 * board_.arc_count());
    return costs_;
  }

 private:
  const SlideBoard& board_;
  Runtime& runtime_;
  std::vector<Potential> costs_;
  std::vector<absl::InlinedVector<Vertex, 4>> buckets_;
};

// The primal-dual method. On a bipartite graph it keeps every waste even.
class ColourFlow {
 public:
  ColourFlow(const SlideBoard& board, Colour colour, Runtime& runtime)
      : potentials(board.vertices()),
        flow(board.arc_count()),
        board_(board),
        colour_(colour),
        runtime_(runtime),
        surplus_(board.vertices()) {
    if (board.sides()) potentials.assign(board.sides()->begin(), board.sides()->end());
    for (const Vertex start : board.starts(colour)) ++surplus_[start];
    for (const Vertex goal : board.goals(colour)) --surplus_[goal];
  }

  bool solve(CheapestWays& ways) {
    for (std::vector<Vertex> sources = board_.starts(colour_);;) {
      std::erase_if(sources, [&](Vertex start) { return surplus_[start] == 0; });
      if (sources.empty()) return true;
      const auto& costs = ways.from(
          sources, [&](Vertex tail, SlideBoard::Arc arc) { return reduced_cost(tail, arc); });
      Potential most = 0;
      for (const Potential cost : costs)
        most = std::max(most, cost == CheapestWays::kNoWay ? 0 : cost);
      for (Vertex vertex = 0; vertex < costs.size(); ++vertex)
        potentials[vertex] += std::min(costs[vertex], most);
      if (!augment(sources)) return false;
      while (augment(sources)) {
      }
    }
  }

  // First in, first out along the flow, so that a queue of tokens shifts and none overtakes.
  void assign_ends(std::vector<Vertex>& ends) const {
    std::vector<Vertex> order;
    for (Vertex vertex = 0; vertex < board_.vertices(); ++vertex) {
      const auto is_used = [&](SlideBoard::Arc arc) { return flow[arc] != 0; };
      if (board_.start_on(vertex) == colour_ || std::ranges::any_of(board_.arcs(vertex), is_used))
        order.push_back(vertex);
    }
    const auto by_potential = [&](Vertex vertex) { return std::pair(potentials[vertex], vertex); };
    std::ranges::sort(order, {}, by_potential);
    absl::flat_hash_map<Vertex, std::vector<Vertex>> arrived;
    for (const Vertex vertex : order) {
      std::vector<Vertex> here = std::move(arrived[vertex]);
      if (board_.start_on(vertex) == colour_) here.push_back(vertex);
      std::ranges::sort(here, {}, by_potential);
      auto next = here.begin();
      if (board_.goal_on(vertex) == colour_) ends[*next++] = vertex;
      for (const SlideBoard::Arc arc : board_.arcs(vertex)) {
        for (int unit = 0; unit < flow[arc]; ++unit) arrived[board_.head(arc)].push_back(*next++);
      }
      runtime_.spend(100 + 20 * here.size());
    }
  }

  // Shifts each connected piece of the flow while that levels the potentials. That leaves fewer
  // slides without waste, and so the prover's cores smaller.
  void level() {
    std::vector<std::vector<Vertex>> pieces;
    std::vector<std::uint32_t> piece_of(board_.vertices(), UINT32_MAX);
    for (Vertex root = 0; root < board_.vertices(); ++root) {
      if (piece_of[root] != UINT32_MAX) continue;
      piece_of[root] = pieces.size();
      std::vector<Vertex>& piece = pieces.emplace_back(1, root);
      for (std::size_t at = 0; at < piece.size(); ++at) {
        for (const SlideBoard::Arc arc : board_.arcs(piece[at])) {
          if (flow[arc] == 0 || piece_of[board_.head(arc)] != UINT32_MAX) continue;
          piece_of[piece.emplace_back(board_.head(arc))] = piece_of[root];
        }
      }
    }
    constexpr int kMostPasses = 50;
    for (int pass = 0, shifts = 1; pass < kMostPasses && std::exchange(shifts, 0) > 0; ++pass) {
      for (const std::vector<Vertex>& piece : pieces) {
        for (const int shift : {-1, 1}) {
          if (!levels_by(shift, piece, piece_of)) continue;
          for (const Vertex vertex : piece) potentials[vertex] += shift;
          ++shifts;
        }
      }
      runtime_.spend(10 * board_.arc_count());
    }
  }

  std::vector<Potential> potentials;
  std::vector<std::int32_t> flow;

 private:
  Potential reduced_cost(Vertex tail, SlideBoard::Arc arc) const {
    if (flow[arc] >= 0 && !board_.carries(arc, colour_)) return CheapestWays::kNoWay;
    return (flow[arc] < 0 ? -1 : 1) + potentials[tail] - potentials[board_.head(arc)];
  }

  // Along disjoint paths that cost nothing. Returns whether it found one.
  bool augment(const std::vector<Vertex>& sources) {
    std::vector<bool> is_seen(board_.vertices());
    std::vector<std::pair<Vertex, std::uint32_t>>
        path;  // each with how many of its arcs were tried
    const auto last_tried = [&](auto step) { return board_.arcs(step.first)[step.second - 1]; };
    bool has_grown = false;
    for (const Vertex source : sources) {
      if (surplus_[source] == 0 || is_seen[source]) continue;
      is_seen[source] = true;
      for (path = {{source, 0}}; !path.empty() && surplus_[path.back().first] >= 0;) {
        runtime_.spend(8);
        auto& [vertex, tried] = path.back();
        if (tried++ == board_.arcs(vertex).size()) {
          path.pop_back();
          continue;
        }
        const SlideBoard::Arc arc = last_tried(path.back());
        if (is_seen[board_.head(arc)] || reduced_cost(vertex, arc) != 0) continue;
        is_seen[board_.head(arc)] = true;
        path.emplace_back(board_.head(arc), 0);
      }
      if (path.empty()) continue;
      --surplus_[source];
      ++surplus_[path.back().first];
      for (const auto& step : std::span(path).first(path.size() - 1)) {
        ++flow[last_tried(step)];
        --flow[board_.opposite(last_tried(step))];
      }
      has_grown = true;
    }
    return has_grown;
  }

  bool levels_by(int shift, const std::vector<Vertex>& piece,
                 const std::vector<std::uint32_t>& piece_of) const {
    std::int64_t gain = 0;
    for (const Vertex vertex : piece) {
      for (const SlideBoard::Arc arc : board_.arcs(vertex)) {
        if (piece_of[board_.head(arc)] == piece_of[vertex]) continue;
        const Potential rise = potentials[board_.head(arc)] - potentials[vertex];
        if (std::abs(rise - shift) > 1) return false;
        gain += std::abs(rise) - std::abs(rise - shift);
      }
    }
    return gain > 0;
  }

  const SlideBoard& board_;
  Colour colour_;
  Runtime& runtime_;
  std::vector<std::int8_t> surplus_;
};

// Takes from each potential the least waste on the way to a goal.
void lower(std::vector<Potential>& potentials, const SlideBoard& board, Colour colour,
           CheapestWays& ways) {
  const auto& wastes = ways.from(board.goals(colour), [&](Vertex head, SlideBoard::Arc back) {
    return board.carries(board.opposite(back), colour)
               ? 1 + potentials[board.head(back)] - potentials[head]
               : CheapestWays::kNoWay;
  });
  for (Vertex vertex = 0; vertex < wastes.size(); ++vertex) {
    potentials[vertex] = wastes[vertex] == CheapestWays::kNoWay
                             ? Relaxation::kDead
                             : potentials[vertex] - wastes[vertex];
  }
}

}  // namespace

std::optional<Relaxation> Relaxation::of(const SlideBoard& board, Runtime& runtime) {
  Relaxation relaxed;
  relaxed.memory =
      Reservation(runtime.memory(),
                  sizeof(Potential) * ((board.colours() + std::size_t{16}) * board.vertices() +
                                       2 * std::size_t{board.arc_count()}));
  relaxed.potentials.resize(board.colours());
  relaxed.ends.resize(board.vertices());
  CheapestWays ways(board, runtime);
  for (Colour colour = 1; colour < board.colours(); ++colour) {
    const std::vector<Vertex>& starts = board.starts(colour);
    std::vector<Potential>& potentials = relaxed.potentials[colour];
    if (starts.size() != board.goals(colour).size()) return std::nullopt;
    if (starts.empty()) continue;
    if (starts.size() == 1 && !board.only_colour()) {
      potentials.resize(board.vertices());
      relaxed.ends[starts.front()] = board.goals(colour).front();
    } else {
      ColourFlow flow(board, colour, runtime);
      if (!flow.solve(ways)) return std::nullopt;
      flow.assign_ends(relaxed.ends);
      if (suits_slots(board) && !board.sides()) flow.level();
      potentials = std::move(flow.potentials);
      if (board.only_colour()) relaxed.flow = std::move(flow.flow);
    }
    if (!suits_slots(board)) lower(potentials, board, colour, ways);
    for (const Vertex start : starts) {
      if (potentials[start] == kDead) return std::nullopt;
      relaxed.base += potentials[relaxed.ends[start]] - potentials[start];
    }
  }
  return relaxed;
}

}  // namespace geodesic

#include <algorithm>

#include "engine/sat/flow_theory.h"
#include "puzzles/families/tokens/anytime/encoding.h"

// Tokens that are all alike have no identity here. Each vertex has slots for its first visits, in
// the order of time, and each slot has an event for entering and one for leaving. Visits beyond the
// last slot are unconstrained; if a model has one, the vertex gets another slot.
//
// The visits to the two ends of an edge alternate. Of two such visits, the first either slides
// straight into the second, or has left before the second enters. That is the whole of the rule.

namespace geodesic {
namespace {

class VisitEncoding final : public Encoding {
 public:
  VisitEncoding(const SlideBoard& board, const Relaxation& relaxed, const Transfers* witness,
                Runtime& runtime)
      : Encoding(board, relaxed, witness, runtime),
        memory_(runtime.memory(),
                400 * std::size_t{board.vertices()} + 200 * std::size_t{board.arc_count()}),
        slots_(board.vertices()),
        arcs_(board.arc_count()) {
    if (witness != nullptr) visits_ = visits_in(*witness);
    build_network();
    const std::vector<Vertex> order = find_bridges();
    for (const Vertex vertex : order) {
      for (const Arc arc : board.arcs(vertex)) charge(arc, 1);
      while (is_overfull(vertex)) add_slot(vertex);
    }
    close_slots();
  }

 private:
  using Arc = SlideBoard::Arc;
  enum Way : std::uint8_t { out, in };  // of a slide, seen from an arc's tail

  struct Slot {
    OrderTheory::Event enter, leave;
    std::vector<std::array<Literal, 2>> ways;  // by arc and way
  };
  // Of a slot at an arc's tail and one at its head.
  struct Pair {
    Literal is_first;  // the tail's is entered first; slots that are not used come last
    Literal slides;    // from the tail's slot into the head's
  };
  struct ArcState {
    std::vector<std::vector<Pair>> pairs;  // by the tail's slot and the head's
    std::array<Clause, 2>
        counts;            // by way: that 1, 2... of the tail's slots take it along this edge
    bool is_open = false;  // the tail's slots must be told of a new one
  };
  struct Visit {
    double enter, leave;
    std::array<Vertex, 2> other{UINT32_MAX, UINT32_MAX};  // by way
  };

  bool is_start(Vertex vertex) const { return board_.start_on(vertex) != Tokens::kEmpty; }
  bool is_goal(Vertex vertex) const { return board_.goal_on(vertex) != Tokens::kEmpty; }

  // The network has a node for entering each vertex and one for leaving it. Its arcs are numbered
  // as the board's, and then one through each vertex.
  FlowTheory::Arc through(Vertex vertex) const { return board_.arc_count() + vertex; }
  bool is_overfull(Vertex vertex) const {
    return flow_.flow(through(vertex)) + is_start(vertex) > slots_[vertex].size();
  }

  Literal is_used(Vertex vertex, std::size_t slot) {
    return flow_.at_least(through(vertex), slot + 1 - is_start(vertex));
  }
  Literal is_left(Vertex vertex, std::size_t slot) {
    return is_used(vertex, slot + is_goal(vertex));
  }
  // That a visit beyond the last slot slides this way.
  Literal overflows(Vertex vertex, Way way) {
    return way == in ? is_used(vertex, slots_[vertex].size())
                     : is_left(vertex, slots_[vertex].size());
  }

  std::vector<std::vector<Visit>> visits_in(const Transfers& solution) const {
    std::vector<std::vector<Visit>> visits(board_.vertices());
    for (const Vertex start : board_.starts(*board_.only_colour()))
      visits[start].push_back({-1, kNever});
    double time = 0;
    for (const auto [from, to] : solution) {
      visits[to].push_back({time++, kNever, {UINT32_MAX, from}});
      visits[from].back().leave = time++;
      visits[from].back().other[out] = to;
    }
    return visits;
  }

  std::size_t visit_count(Vertex vertex) const {
    return visits_.empty() ? 0 : visits_[vertex].size();
  }
  Visit visit(Vertex vertex, std::size_t slot) const {
    return slot < visit_count(vertex) ? visits_[vertex][slot]
                                      : Visit{kNever + 2 * slot + 1, kNever + 2 * slot + 2};
  }

  void build_network() {
    for (Arc arc = 0; arc < board_.arc_count(); ++arc) {
      const Vertex tail = board_.tail(arc);
      std::uint32_t uses = 0;
      for (std::size_t slot = 0; slot < visit_count(tail); ++slot)
        uses += visit(tail, slot).other[out] == board_.head(arc);
      flow_.add_arc(2 * tail + 1, 2 * board_.head(arc), std::max(relaxed_.flow[arc], 0), uses);
      if (!board_.carries(arc, *board_.only_colour()))
        solver_.add_clause({~flow_.at_least(arc, 1)});
      solver_.runtime().spend(50);
    }
    for (Vertex vertex = 0; vertex < board_.vertices(); ++vertex) {
      std::uint32_t entries = 0;
      for (const Arc arc : board_.arcs(vertex)) entries += flow_.flow(board_.opposite(arc));
      flow_.add_arc(2 * vertex, 2 * vertex + 1, entries, visit_count(vertex) - is_start(vertex));
      if (is_goal(vertex)) solver_.add_clause({is_used(vertex, 0)});
    }
  }

  // By Tarjan's method. Returns the vertices in depth-first order, which keeps neighbours together.
  std::vector<Vertex> find_bridges() {
    std::vector<Vertex> order;
    std::vector<std::uint32_t> number(board_.vertices()), lowest(board_.vertices());
    struct Frame {
      Vertex vertex;
      Arc back;
      std::uint32_t tried = 0;
    };
    std::vector<Frame> stack;
    const auto enter = [&](Vertex vertex, Arc back) {
      order.push_back(vertex);
      number[vertex] = lowest[vertex] = order.size();
      stack.push_back({vertex, back});
    };
    for (Vertex root = 0; root < board_.vertices(); ++root) {
      if (number[root] == 0) enter(root, UINT32_MAX);
      while (!stack.empty()) {
        const auto [vertex, back, tried] = stack.back();
        if (stack.back().tried++ < board_.arcs(vertex).size()) {
          const Arc arc = board_.arcs(vertex)[tried];
          if (number[board_.head(arc)] == 0) {
            enter(board_.head(arc), board_.opposite(arc));
          } else if (arc != back) {
            lowest[vertex] = std::min(lowest[vertex], number[board_.head(arc)]);
          }
          continue;
        }
        stack.pop_back();
        if (stack.empty()) break;
        lowest[board_.head(back)] = std::min(lowest[board_.head(back)], lowest[vertex]);
        if (lowest[vertex] == number[vertex])
          bridges_.emplace_back(relaxed_.flow[back] >= 0 ? back : board_.opposite(back), 0);
      }
    }
    return order;
  }

  void charge(Arc arc, std::uint32_t use) {
    const Colour colour = *board_.only_colour();
    const auto& potentials = relaxed_.potentials[colour];
    const int waste = 1 + potentials[board_.tail(arc)] - potentials[board_.head(arc)];
    if (waste == 0 || !board_.carries(arc, colour)) return;
    costs_.add_cost(flow_.at_least(arc, use), waste, board_.tail(arc),
                    [=, this] { charge(arc, use + 1); });
  }

  void add_slot(Vertex vertex) {
    std::vector<Slot>& slots = slots_[vertex];
    const std::size_t slot = slots.size();
    const Visit known = visit(vertex, slot);
    const auto enter =
        order_.add_event(known.enter, slot == 0 ? std::nullopt : std::optional(slots.back().leave));
    slots.push_back({enter,
                     order_.add_event(known.leave, enter),
                     {board_.arcs(vertex).size(), {kFalse, kFalse}}});
    for (const Way way : {out, in}) {
      if (way == in && slot == 0 && is_start(vertex)) continue;
      const Literal happens = way == in ? is_used(vertex, slot) : is_left(vertex, slot);
      Clause options;
      for (const Arc arc : board_.arcs(vertex)) {
        const Literal taken = solver_.add_variable(known.other[way] == board_.head(arc));
        slots.back().ways[options.size()][way] = taken;
        options.push_back(taken);
        solver_.add_clause({~taken, happens});
        count(arc, way, taken);
        if (slot == (way == in && is_start(vertex) ? 1 : 0)) {
          solver_.add_clause(
              {~flow_.at_least(way == out ? arc : board_.opposite(arc), 1), happens});
        }
      }
      at_most_one(options);
      options.push_back(~happens);
      solver_.add_clause(options);
    }
    for (const Arc arc : board_.arcs(vertex)) {
      arcs_[arc].pairs.emplace_back();
      for (std::size_t other = 0; other < slots_[board_.head(arc)].size(); ++other)
        add_pair(arc, slot, other);
      for (const Arc end : {arc, board_.opposite(arc)}) {
        if (!std::exchange(arcs_[end].is_open, true)) open_.push_back(end);
      }
    }
  }

  void at_most_one(const Clause& literals) {
    constexpr std::size_t kMostInPairs = 8;
    Literal any = kFalse;
    for (std::size_t at = 0; at < literals.size(); ++at) {
      if (literals.size() > kMostInPairs) {
        any = solver_.add_exclusive(any, literals[at]);
        continue;
      }
      for (const Literal other : std::span(literals).first(at))
        solver_.add_clause({~literals[at], ~other});
    }
  }

  // A unary counter ties the slots' ways to the flow along the edge.
  void count(Arc arc, Way way, Literal taken) {
    Clause& counts = arcs_[arc].counts[way];
    Literal fewer = kTrue;
    counts.push_back(kFalse);
    for (std::size_t at = 0; at < counts.size(); ++at) {
      const Literal before = counts[at];
      Literal now = taken;
      if (counts.size() > 1) {
        now = solver_.add_variable(solver_.witness(before) ||
                                   (solver_.witness(fewer) && solver_.witness(taken)));
        solver_.add_clause({~before, now});
        solver_.add_clause({~fewer, ~taken, now});
        solver_.add_clause({~now, before, taken});
        solver_.add_clause({~now, fewer});
      }
      solver_.add_clause({~now, flow_.at_least(way == out ? arc : board_.opposite(arc), at + 1)});
      counts[at] = now;
      fewer = before;
    }
  }

  Literal way_of(Arc arc, std::size_t slot, Way way) const {
    const Vertex tail = board_.tail(arc);
    return slots_[tail][slot].ways[arc - board_.arcs(tail).front()][way];
  }

  void add_pair(Arc arc, std::size_t slot, std::size_t other) {
    // One literal serves both ends. Where neither slot is used, the lower vertex counts as second.
    if (board_.tail(arc) > board_.head(arc)) {
      add_pair(board_.opposite(arc), other, slot);
      return;
    }
    const Vertex tail = board_.tail(arc);
    const Vertex head = board_.head(arc);
    Literal is_first = slot == 0 && is_start(tail) ? kTrue : kFalse;
    if (is_first == kFalse && (other != 0 || !is_start(head))) {
      const bool known =
          slot < visit_count(tail) && visit(tail, slot).enter < visit(head, other).enter;
      is_first = order_.add_following(known, {slots_[tail][slot].enter, slots_[head][other].enter});
    }
    solver_.add_clause({~is_first, is_used(tail, slot)});
    solver_.add_clause({is_first, ~is_used(tail, slot), is_used(head, other)});
    add_half(arc, slot, other, is_first);
    add_half(board_.opposite(arc), other, slot, ~is_first);
  }

  // What follows if the tail's slot comes first.
  void add_half(Arc arc, std::size_t slot, std::size_t other, Literal is_first) {
    const Vertex tail = board_.tail(arc);
    const Vertex head = board_.head(arc);
    const Slot& from = slots_[tail][slot];
    const Slot& to = slots_[head][other];
    Literal slides = kFalse;
    if (is_first != kFalse) {
      const Literal both = is_used(head, other);
      const bool known = solver_.witness(is_first) && solver_.witness(both);
      const bool is_known_slide = known && visit(tail, slot).leave > visit(head, other).enter;
      slides = order_.add_implying(is_known_slide, {from.enter, to.enter}, {to.enter, from.leave});
      const Literal has_left =
          order_.add_implying(known && !is_known_slide, {from.leave, to.enter});
      solver_.add_clause({~is_first, ~both, slides, has_left});
      solver_.add_clause({~slides, way_of(arc, slot, out)});
      solver_.add_clause({~slides, way_of(board_.opposite(arc), other, in)});
      solver_.add_clause({~slides, is_first});
      for (const Literal implied : {is_first, both, ~slides})
        solver_.add_clause({~has_left, implied});
      if (is_goal(tail)) solver_.add_clause({~is_first, ~both, is_left(tail, slot)});
    }
    // The order is a staircase, and a slide joins two slots with none between them.
    std::vector<std::vector<Pair>>& pairs = arcs_[arc].pairs;
    if (slot > 0) {
      solver_.add_clause({~is_first, pairs[slot - 1][other].is_first});
      solver_.add_clause({~is_first, ~pairs[slot - 1][other].slides});
    }
    if (other > 0) solver_.add_clause({~slides, ~pairs[slot][other - 1].is_first});
    pairs[slot].push_back({is_first, slides});
  }

  // The clauses that speak of all the slots of a vertex, and so escape by its overflow.
  void close_slots() {
    for (const Arc arc : std::exchange(open_, {})) {
      arcs_[arc].is_open = false;
      const Vertex tail = board_.tail(arc);
      if (slots_[tail].empty()) continue;
      const Arc back = board_.opposite(arc);
      for (const Way way : {out, in}) {
        for (std::size_t slot = 0; slot < slots_[tail].size(); ++slot) {
          Clause partners{~way_of(arc, slot, way),
                          overflows(board_.head(arc), way == out ? in : out)};
          for (std::size_t other = 0; other < slots_[board_.head(arc)].size(); ++other) {
            partners.push_back(way == out ? arcs_[arc].pairs[slot][other].slides
                                          : arcs_[back].pairs[other][slot].slides);
          }
          solver_.add_clause(partners);
        }
        const Clause& counts = arcs_[arc].counts[way];
        for (std::size_t at = 0; at <= counts.size(); ++at) {
          solver_.add_clause({~flow_.at_least(way == out ? arc : back, at + 1),
                              at < counts.size() ? counts[at] : kFalse, overflows(tail, way)});
        }
      }
    }
    // Each crossing of a bridge beyond its net flow is paired with one back.
    for (auto& [arc, tied] : bridges_) {
      const std::uint32_t net = relaxed_.flow[arc];
      for (; tied <= flow_.highest(board_.opposite(arc)) || net + tied <= flow_.highest(arc);
           ++tied) {
        const Literal there = flow_.at_least(arc, net + tied);
        const Literal back = flow_.at_least(board_.opposite(arc), tied);
        solver_.add_clause({~there, back});
        solver_.add_clause({there, ~back});
      }
    }
  }

  // Returns false if the token gets lost among visits that have no slot.
  bool follow(Vertex start, std::vector<std::pair<OrderTheory::Event, Transfer>>& moves) const {
    for (auto [vertex, slot] = std::pair(start, std::size_t{0});;) {
      const auto& ways = slots_[vertex][slot].ways;
      const auto way =
          std::ranges::find_if(ways, [&](auto both) { return solver_.is_true(both[out]); });
      if (way == ways.end()) return true;
      const Arc arc = board_.arcs(vertex)[way - ways.begin()];
      const std::vector<Pair>& pairs = arcs_[arc].pairs[slot];
      slot = std::ranges::find_if(pairs, [&](Pair pair) { return solver_.is_true(pair.slides); }) -
             pairs.begin();
      if (slot == pairs.size()) return false;
      vertex = board_.head(arc);
      moves.push_back({slots_[vertex][slot].enter, {start, vertex}});
    }
  }

  // Overflow is the easy way out of a jam, so most models take it. Here it is forbidden, and only
  // vertices that a core blames get a slot.
  std::optional<Transfers> seek_solution(std::uint64_t most_conflicts) override {
    constexpr std::size_t kGrownPerCore = 20;
    const std::uint64_t last = solver_.conflicts() + most_conflicts;
    for (std::uint64_t cores = 0; solver_.conflicts() + 50 * cores < last; ++cores) {
      Clause assumptions;
      absl::flat_hash_map<std::uint32_t, Vertex> vertices;
      for (Vertex vertex = 0; vertex < board_.vertices(); ++vertex)
        vertices[assumptions.emplace_back(~overflows(vertex, in)).variable()] = vertex;
      std::ranges::copy(costs_.assumptions(), std::back_inserter(assumptions));
      const std::optional<Clause> core =
          solver_.find_core(assumptions, {last - solver_.conflicts(), UINT64_MAX});
      if (!core) return solver_.has_model() ? refine() : std::nullopt;
      std::vector<Vertex> blamed;
      for (const Literal literal : *core) {
        if (const auto found = vertices.find(literal.variable()); found != vertices.end())
          blamed.push_back(found->second);
      }
      if (blamed.empty()) break;
      std::ranges::stable_sort(blamed, {}, [&](Vertex vertex) { return slots_[vertex].size(); });
      for (const Vertex vertex : blamed | std::views::take(kGrownPerCore)) add_slot(vertex);
      close_slots();
    }
    return std::nullopt;
  }

  Clause literals_of(const Transfers& solution) override {
    const std::vector<std::vector<Visit>> visits = visits_in(solution);
    for (Vertex vertex = 0; vertex < board_.vertices(); ++vertex) {
      while (slots_[vertex].size() < visits[vertex].size()) add_slot(vertex);
    }
    close_slots();
    Clause literals;
    for (Vertex vertex = 0; vertex < board_.vertices(); ++vertex) {
      if (!slots_[vertex].empty()) literals.push_back(~is_used(vertex, visits[vertex].size()));
      for (std::size_t slot = 0; slot < visits[vertex].size(); ++slot) {
        for (const Arc arc : board_.arcs(vertex)) {
          const Vertex head = board_.head(arc);
          for (const Way way : {out, in}) {
            if (visits[vertex][slot].other[way] == head) literals.push_back(way_of(arc, slot, way));
          }
          for (std::size_t other = 0; other < visits[head].size(); ++other) {
            if (visits[vertex][slot].enter > visits[head][other].enter) continue;
            const auto [is_first, slides] = arcs_[arc].pairs[slot][other];
            literals.insert(
                literals.end(),
                {is_first,
                 visits[vertex][slot].leave > visits[head][other].enter ? slides : ~slides});
          }
        }
      }
    }
    return literals;
  }

  std::optional<Transfers> draft() override {
    std::vector<std::pair<OrderTheory::Event, Transfer>> moves;
    for (const Vertex start : board_.starts(*board_.only_colour())) {
      const std::size_t before = moves.size();
      if (follow(start, moves)) continue;
      moves.resize(before);
      moves.push_back({slots_[start][0].enter, {start, start}});
    }
    return in_order(std::move(moves));
  }

  std::optional<Transfers> refine() override {
    std::vector<Vertex> overfull;
    std::vector<std::pair<OrderTheory::Event, Transfer>> moves;
    for (Vertex vertex = 0; vertex < board_.vertices(); ++vertex) {
      if (is_overfull(vertex)) overfull.push_back(vertex);
      for (const Slot& slot : slots_[vertex]) {
        for (std::size_t at = 0; at < slot.ways.size(); ++at) {
          if (solver_.is_true(slot.ways[at][in]))
            moves.push_back({slot.enter, {board_.head(board_.arcs(vertex)[at]), vertex}});
        }
      }
    }
    if (overfull.empty()) return in_order(std::move(moves));
    for (const Vertex vertex : overfull) add_slot(vertex);
    close_slots();
    return std::nullopt;
  }

  Reservation memory_;
  FlowTheory flow_{solver_, 2 * std::size_t{board_.vertices()}};
  std::vector<std::vector<Slot>> slots_;
  std::vector<ArcState> arcs_;
  std::vector<Arc> open_;
  std::vector<std::pair<Arc, std::uint32_t>>
      bridges_;                             // along the net flow, with the uses tied so far
  std::vector<std::vector<Visit>> visits_;  // of the witness
};

}  // namespace

std::unique_ptr<Encoding> encode_visits(const SlideBoard& board, const Relaxation& relaxed,
                                        const Transfers* witness, Runtime& runtime) {
  return std::make_unique<VisitEncoding>(board, relaxed, witness, runtime);
}

}  // namespace geodesic

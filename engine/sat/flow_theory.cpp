#include "engine/sat/flow_theory.h"

#include <absl/cleanup/cleanup.h>

namespace geodesic {

FlowTheory::Arc FlowTheory::add_arc(std::uint32_t tail, std::uint32_t head, std::uint32_t flow,
                                    std::uint32_t witness) {
  const Arc arc = arcs_.size();
  arcs_.push_back({flow});
  ends_.push_back({tail, head});
  witness_.push_back(witness);
  literals_.emplace_back();
  nodes_[tail].links.push_back({head, arc, true});
  nodes_[head].links.push_back({tail, arc, false});
  return arc;
}

Literal FlowTheory::at_least(Arc arc, std::uint32_t amount) {
  auto& literals = literals_[arc];
  while (literals.size() < amount) {
    const Literal more = solver_.add_variable(witness_[arc] > literals.size(), this);
    if (!literals.empty()) solver_.add_clause({~more, literals.back()});
    literals.push_back(more);
    bounds_.resize(more.variable());
    bounds_.push_back({arc, highest(arc)});
  }
  return amount == 0 ? kTrue : literals[amount - 1];
}

bool FlowTheory::assume(Literal literal, std::size_t position, Clause& /*conflict*/) {
  const auto [arc, amount] = bounds_[literal.variable()];
  auto& [flow, least, most] = arcs_[arc];
  if (literal.is_negative() ? most < amount : least >= amount) return true;
  changes_.push_back({position, arc, least, most});
  if (literal.is_negative()) {
    most = amount - 1;
  } else {
    least = amount;
  }
  if (flow < least || flow > most) broken_.push_back(arc);
  return true;
}

bool FlowTheory::is_consistent(Clause& conflict) {
  while (!broken_.empty()) {
    const auto [flow, least, most] = arcs_[broken_.back()];
    if (least <= flow && flow <= most) {
      broken_.pop_back();
    } else if (!repair(broken_.back(), conflict)) {
      return false;
    }
  }
  return true;
}

void FlowTheory::backtrack(std::size_t position) {
  for (; !changes_.empty() && changes_.back().position >= position; changes_.pop_back()) {
    const Change& change = changes_.back();
    arcs_[change.arc].least = change.least;
    arcs_[change.arc].most = change.most;
  }
}

std::optional<bool> FlowTheory::preference(std::uint32_t variable) const {
  return flow(bounds_[variable].arc) >= bounds_[variable].amount;
}

// Moves the arc's flow one unit towards its bounds, round a residual cycle. It searches from both
// ends, so that it costs no more than twice the smaller side of a cut.
bool FlowTheory::repair(Arc arc, Clause& conflict) {
  const bool rises = arcs_[arc].flow < arcs_[arc].least;
  search_ += 2;
  for (const int side : {0, 1}) {
    queues_[side].assign(1, ends_[arc][rises != (side == 1)]);
    nodes_[queues_[side][0]].search = search_ + side;
  }
  std::array<std::size_t, 2> done{};
  const absl::Cleanup count = [&] { effort_ += 70 * (done[0] + done[1]); };
  solver_.runtime().spend(std::exchange(effort_, 0));
  for (int side = 0; done[side] < queues_[side].size(); side = 1 - side) {
    const std::uint32_t from = queues_[side][done[side]++];
    for (const Link link : nodes_[from].links) {
      State& state = arcs_[link.arc];
      const bool adds = link.leaves != side;
      if (adds ? state.flow >= state.most : state.flow <= state.least) continue;
      Node& node = nodes_[link.other];
      if (node.search == search_ + side) continue;
      if (node.search == search_ + 1 - side) {
        state.flow += adds ? 1 : -1;
        arcs_[arc].flow += rises ? 1 : -1;
        augment(from, side);
        augment(link.other, 1 - side);
        return true;
      }
      node.search = search_ + side;
      node.reached_by = {from, link.arc, link.leaves};
      queues_[side].push_back(link.other);
    }
  }
  explain_cut(done[0] > done[1] ? 1 : 0, conflict);
  return false;
}

void FlowTheory::explain_cut(int side, Clause& conflict) {
  conflict.clear();
  for (const std::uint32_t node : queues_[side]) {
    for (const Link link : nodes_[node].links) {
      if (nodes_[link.other].search == search_ + side) continue;
      const State& state = arcs_[link.arc];
      if (link.leaves != side) {
        conflict.push_back(literals_[link.arc][state.most]);
      } else if (state.least > 0) {
        conflict.push_back(~literals_[link.arc][state.least - 1]);
      }
    }
  }
}

void FlowTheory::augment(std::uint32_t node, int side) {
  for (; node != queues_[side].front(); node = nodes_[node].reached_by.other) {
    const Link link = nodes_[node].reached_by;
    arcs_[link.arc].flow += link.leaves != side ? 1 : -1;
  }
}

}  // namespace geodesic

#include "engine/sat/order_theory.h"

#include <algorithm>
#include <stdexcept>

namespace geodesic {

OrderTheory::Event OrderTheory::add_event(double time, std::optional<Event> previous) {
  solver_.reset();
  const Event event = nodes_.size();
  nodes_.push_back({event, time});
  if (!previous) return event;
  if (!holds_in_witness({*previous, event}))
    throw std::logic_error("an order rules out a known solution");
  // Arcs that are assumed leave from the back of these lists.
  nodes_[*previous].later.insert(nodes_[*previous].later.begin(), {event, kTrue});
  nodes_[event].earlier.push_back(*previous);
  return event;
}

Literal OrderTheory::add_order(Precedence precedence) {
  return add_atom(holds_in_witness(precedence), {Kind::order, {precedence}});
}

Literal OrderTheory::add_implying(bool witness, Precedence first, Precedence second) {
  if (witness && !(holds_in_witness(first) && holds_in_witness(second))) {
    throw std::logic_error("an order rules out a known solution");
  }
  return add_atom(witness, {Kind::implying, {first, second}});
}

Literal OrderTheory::add_following(bool witness, Precedence precedence) {
  return add_atom(witness, {Kind::following, {precedence}});
}

bool OrderTheory::assume(Literal literal, std::size_t position, Clause& conflict) {
  const Atom& atom = atoms_[literal.variable()];
  if (atom.kind == Kind::following || (atom.kind == Kind::implying && literal.is_negative()))
    return true;
  for (Precedence precedence : atom.precedences) {
    auto& [earlier, later] = precedence;
    if (earlier == kNone) break;
    if (literal.is_negative()) std::swap(earlier, later);
    if (place(earlier) > place(later) && !reorder(precedence, literal, conflict)) return false;
    nodes_[earlier].later.push_back({later, literal});
    nodes_[later].earlier.push_back(earlier);
    assumed_.emplace_back(position, precedence);
  }
  return true;
}

void OrderTheory::backtrack(std::size_t position) {
  for (; !assumed_.empty() && assumed_.back().first >= position; assumed_.pop_back()) {
    nodes_[assumed_.back().second.earlier].later.pop_back();
    nodes_[assumed_.back().second.later].earlier.pop_back();
  }
}

std::optional<bool> OrderTheory::preference(std::uint32_t variable) const {
  const auto& [kind, precedences] = atoms_[variable];
  if (kind == Kind::implying) return std::nullopt;
  return place(precedences[0].earlier) < place(precedences[0].later);
}

Literal OrderTheory::add_atom(bool witness, const Atom& atom) {
  const Literal literal = solver_.add_variable(witness, this);
  atoms_.resize(literal.variable());
  atoms_.push_back(atom);
  return literal;
}

bool OrderTheory::holds_in_witness(Precedence precedence) const {
  return !solver_.has_witness() || precedence.earlier == kNone ||
         nodes_[precedence.earlier].time < nodes_[precedence.later].time;
}

// Of the events that lie between the two, those that must follow `later` go behind those that must
// precede `earlier`. The search is breadth-first, so that a cycle is a shortest one.
bool OrderTheory::reorder(Precedence precedence, Literal cause, Clause& conflict) {
  const auto [earlier, later] = precedence;
  nodes_[later].search = ++search_;
  ahead_.assign(1, later);
  for (std::size_t at = 0; at < ahead_.size(); ++at) {
    for (const Arc arc : nodes_[ahead_[at]].later) {
      Node& node = nodes_[arc.other];
      if (node.search == search_ || node.place > place(earlier)) continue;
      node.search = search_;
      node.reached_by = {ahead_[at], arc.cause};
      ahead_.push_back(arc.other);
      if (arc.other != earlier) continue;
      conflict.assign(1, ~cause);
      for (Event event = earlier; event != later; event = nodes_[event].reached_by.other) {
        conflict.push_back(~nodes_[event].reached_by.cause);
      }
      return false;
    }
  }
  behind_.assign(1, earlier);
  for (std::size_t at = 0; at < behind_.size(); ++at) {
    for (const Event event : nodes_[behind_[at]].earlier) {
      if (nodes_[event].search == search_ || place(event) < place(later)) continue;
      nodes_[event].search = search_;
      behind_.push_back(event);
    }
  }
  const auto place_of = [&](Event event) { return place(event); };
  std::ranges::sort(ahead_, {}, place_of);
  std::ranges::sort(behind_, {}, place_of);
  behind_.insert(behind_.end(), ahead_.begin(), ahead_.end());
  places_.resize(behind_.size());
  std::ranges::transform(behind_, places_.begin(), place_of);
  std::ranges::sort(places_);
  for (std::size_t at = 0; at < places_.size(); ++at) nodes_[behind_[at]].place = places_[at];
  solver_.runtime().spend(70 * places_.size());
  return true;
}

}  // namespace geodesic

#include "engine/sat/solver.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <stdexcept>

#include "engine/model/errors.h"

namespace geodesic {

SatSolver::SatSolver(Runtime& runtime, bool has_witness)
    : runtime_(runtime), memory_(runtime.memory()), has_witness_(has_witness) {
  assign(add_variable(true), kNoReason);
}

Literal SatSolver::add_variable(bool witness, Theory* theory) {
  const std::uint8_t number =
      theory == nullptr ? 0 : std::ranges::find(theories_, theory) - theories_.begin() + 1;
  variables_.push_back({.theory = number, .witness = witness});
  values_.resize(values_.size() + 2);
  watches_.resize(values_.size());
  active_.add_variable();
  if (variables_.size() % 1024 == 0) charge_memory();
  return Literal::of(variables_.size() - 1);
}

void SatSolver::add_clause(std::span<const Literal> literals) {
  reset();
  check(literals);
  runtime_.spend(60 + 10 * literals.size());
  added_.clear();
  for (const Literal literal : literals) {
    if (is_true(literal)) return;
    if (!is_false(literal)) added_.push_back(literal);
  }
  std::ranges::sort(added_);
  added_.erase(std::ranges::unique(added_).begin(), added_.end());
  if (std::ranges::adjacent_find(added_, {}, &Literal::variable) != added_.end()) return;
  if (added_.empty()) has_no_model_ = true;
  if (added_.size() == 1) assign(added_.front(), kNoReason);
  if (added_.size() > 1) store(added_, 0);
}

Literal SatSolver::add_exclusive(Literal any, Literal literal) {
  if (any == kFalse) return literal;
  if (literal == kFalse) return any;
  const Literal either = add_variable(witness(any) || witness(literal));
  add_clause({~any, ~literal});
  add_clause({~any, either});
  add_clause({~literal, either});
  add_clause({~either, any, literal});
  return either;
}

std::optional<Clause> SatSolver::find_core(std::span<const Literal> assumptions, Budget budget) {
  if (!begin_search()) return Clause();
  if (!std::ranges::all_of(assumptions, [&](Literal literal) { return assume(literal); }))
    return core_;
  const absl::Cleanup keep_place = [this, before = scanned_] { scanned_ = before; };
  for (const std::uint64_t last = conflicts_ + budget.conflicts;;) {
    if (!propagate()) {
      if (!resolve_conflict()) return core_;
      continue;
    }
    if (conflicts_ >= last || budget.decisions-- == 0) return std::nullopt;
    restart_if_due();
    has_model_ = !decide();
    if (has_model_) return std::nullopt;
  }
}

std::vector<Clause> SatSolver::sweep(std::span<const Literal> assumptions, std::uint64_t patience) {
  if (!begin_search()) return {Clause()};
  std::vector<Clause> cores;
  for (const Literal assumption : assumptions) {
    const std::size_t position = trail_.size();
    if (assume(assumption)) continue;
    cores.push_back(core_);
    retract(position);
  }
  forget_activity();
  const std::size_t assumed = trail_.size();
  const std::uint64_t end_of_turn = scanned_ + variables_.size();
  bool is_partial = !cores.empty();
  for (std::uint64_t farthest = 0; !is_partial || scanned_ < end_of_turn;
       farthest = std::max(farthest, scanned_)) {
    if (!propagate()) {
      const bool has_core = !resolve_conflict();
      if (has_core) cores.push_back(core_);
      if (!has_core && conflicts_ <= region_began_ + patience) continue;
      backtrack(1);
      retract(assumed);
      leave_region();
      scanned_ = std::max(farthest, scanned_) + 1;
      is_partial = true;
    } else if (conflicts_ >= next_forgetting_) {
      backtrack(1);
      forget_clauses();
    } else {
      restart_if_due();
      if (!decide()) break;
    }
  }
  has_model_ = !is_partial;
  return cores;
}

void SatSolver::steer(std::span<const Literal> literals) {
  if (!begin_search()) return;
  for (const Literal literal : literals) {
    const std::size_t position = trail_.size();
    if (!is_false(literal) && !assume(literal)) retract(position);
  }
  reset();
}

void SatSolver::reset() {
  has_model_ = false;
  backtrack(0);
  for (; !units_.empty(); units_.pop_back()) {
    has_no_model_ = has_no_model_ || is_false(units_.back());
    if (!is_assigned(units_.back().variable())) assign(units_.back(), kNoReason);
  }
}

// Returns false if there is no model.
bool SatSolver::begin_search() {
  reset();
  ++search_;
  has_no_model_ = has_no_model_ || !propagate();
  open_level();
  return !has_no_model_;
}

void SatSolver::check(std::span<const Literal> clause) const {
  if (has_witness_ &&
      std::ranges::none_of(clause, [&](Literal literal) { return witness(literal); })) {
    throw std::logic_error("a clause rules out a known solution");
  }
}

// It covers the theories' data too, and the moment in which a vector that grows exists twice.
void SatSolver::charge_memory() {
  constexpr std::size_t kBytesPerVariable = 320;
  if (arena_.size() >= 1U << 30) throw LimitReached(Limit::memory);
  memory_.resize(kBytesPerVariable * variables_.size() + 4 * sizeof(Literal) * arena_.size());
}

SatSolver::Reference SatSolver::store(std::span<const Literal> clause, std::uint32_t clause_glue) {
  const Reference stored = arena_.size();
  arena_.insert(arena_.end(), {Literal(clause.size()), Literal(clause_glue), Literal(conflicts_)});
  arena_.insert(arena_.end(), clause.begin(), clause.end());
  watches_[clause[0].code()].push_back({clause[1], stored, clause.size() == 2});
  watches_[clause[1].code()].push_back({clause[0], stored, clause.size() == 2});
  if (stored >> 14 != arena_.size() >> 14) charge_memory();
  return stored;
}

void SatSolver::assign(Literal literal, Reference reason) {
  values_[literal.code()] = 1;
  values_[(~literal).code()] = -1;
  variable_of(literal).level = levels_.size();
  variable_of(literal).reason = reason;
  trail_.push_back(literal);
}

void SatSolver::backtrack(std::size_t level) {
  if (levels_.size() <= level) return;
  retract(levels_[level].position);
  levels_.resize(level);
}

// Within a level, this may leave clauses that are unit. Their conflicts are still found.
void SatSolver::retract(std::size_t position) {
  for (Theory* theory : theories_) theory->backtrack(position);
  for (const Literal literal : std::span(trail_).subspan(position)) {
    values_[literal.code()] = values_[(~literal).code()] = 0;
    variable_of(literal).phase = !literal.is_negative();
    active_.insert(literal.variable());
  }
  trail_.resize(position);
  propagated_ = std::min(propagated_, position);
  told_to_theories_ = std::min(told_to_theories_, position);
}

bool SatSolver::propagate() {
  while (propagated_ < trail_.size()) {
    if (!propagate_clauses(~trail_[propagated_++])) return false;
  }
  for (; told_to_theories_ < trail_.size(); ++told_to_theories_) {
    const Literal literal = trail_[told_to_theories_];
    const std::size_t theory = variable_of(literal).theory;
    if (theory != 0 && !theories_[theory - 1]->assume(literal, told_to_theories_, conflict_))
      return false;
  }
  return std::ranges::all_of(theories_,
                             [&](Theory* theory) { return theory->is_consistent(conflict_); });
}

bool SatSolver::propagate_clauses(Literal falsified) {
  auto& watches = watches_[falsified.code()];
  Watch* kept = watches.data();
  Watch* const end = kept + watches.size();
  std::uint64_t effort = 70 + 6 * watches.size();
  bool is_sound = true;
  for (const Watch* next = kept; next != end;) {
    Watch& watch = *kept++ = *next++;
    if (is_true(watch.blocker) || !is_sound) continue;
    if (!watch.is_binary) {
      const std::span<Literal> clause = literals(watch.clause);
      if (clause[0] == falsified) std::swap(clause[0], clause[1]);
      watch.blocker = clause[0];
      effort += 25;
      if (is_true(watch.blocker)) continue;
      std::size_t other = 2;
      while (other < clause.size() && is_false(clause[other])) ++other;
      effort += other;
      if (other < clause.size()) {
        std::swap(clause[1], clause[other]);
        watches_[clause[1].code()].push_back(*--kept);
        continue;
      }
    }
    is_sound = !is_false(watch.blocker);
    if (is_sound) {
      assign(watch.blocker, watch.clause);
    } else {
      conflict_.assign(literals(watch.clause).begin(), literals(watch.clause).end());
      last_use(watch.clause) = conflicts_;
    }
  }
  watches.erase(watches.begin() + (kept - watches.data()), watches.end());
  runtime_.spend(effort);
  return is_sound;
}

// If it returns false, it has found a core.
bool SatSolver::assume(Literal assumption) {
  if (is_true(assumption)) return true;
  if (is_false(assumption)) {
    conflict_ = {assumption};
    trace_core();
    core_.push_back(assumption);
    return false;
  }
  assign(assumption, kNoReason);
  if (propagate()) return true;
  check(conflict_);
  trace_core();
  return false;
}

// The assumptions that make the conflict false.
void SatSolver::trace_core() {
  core_.clear();
  marked_.clear();
  const auto reach = [&](std::span<const Literal> clause) {
    for (const Literal literal : clause) {
      Variable& variable = variable_of(literal);
      if (variable.level == 0 || variable.mark != Mark::none) continue;
      variable.mark = Mark::seen;
      marked_.push_back(literal);
    }
  };
  reach(conflict_);
  for (std::size_t done = 0; done < marked_.size();) {  // it grows meanwhile
    const Literal literal = marked_[done++];
    const Reference reason = variable_of(literal).reason;
    reason == kNoReason ? core_.push_back(~literal) : reach(literals(reason));
  }
  for (const Literal literal : marked_) {
    variable_of(literal).mark = Mark::none;
    active_.bump(literal.variable());
  }
  runtime_.spend(40 * marked_.size());
}

// If it returns false, it has found a core.
bool SatSolver::resolve_conflict() {
  constexpr std::size_t kLevelsToRescan = 64;
  check(conflict_);
  ++conflicts_;
  quiet_decisions_ = 0;
  std::uint32_t level = 0;
  for (const Literal literal : conflict_) level = std::max(level, variable_of(literal).level);
  if (level <= 1) {
    trace_core();
    return false;
  }
  backtrack(level);
  learn();
  check(learnt_);
  if (learnt_.size() == 1) {
    units_.push_back(learnt_[0]);
    learnt_.push_back(kFalse);
  }
  const std::size_t target = std::max<std::size_t>(variable_of(learnt_[1]).level, 1);
  scanned_ =
      levels_[std::max(target, level - std::min<std::size_t>(level, kLevelsToRescan))].scanned;
  const auto levels = std::ranges::count(std::span(level_stamps_).first(level), conflicts_) + 1;
  backtrack(target);
  assign(learnt_[0], store(learnt_, levels));
  active_.decay();
  recent_glue_ += (levels - recent_glue_) / 32;
  usual_glue_ += (levels - usual_glue_) / std::min<std::uint64_t>(conflicts_, 4096);
  return true;
}

// The clause of the first unique implication point. That comes first, and the others by falling
// level.
void SatSolver::learn() {
  learnt_.assign(1, kFalse);
  marked_.clear();
  level_stamps_.resize(std::max(level_stamps_.size(), levels_.size()));
  std::size_t open = 0;
  std::size_t position = trail_.size();
  for (std::span<const Literal> clause = conflict_;;) {
    runtime_.spend(10 * clause.size());
    for (const Literal literal : clause) {
      Variable& variable = variable_of(literal);
      if (variable.level == 0 || variable.mark != Mark::none) continue;
      variable.mark = Mark::seen;
      marked_.push_back(literal);
      active_.bump(literal.variable());
      if (variable.level == levels_.size()) {
        ++open;
      } else {
        learnt_.push_back(literal);
        level_stamps_[variable.level] = conflicts_;
      }
    }
    while (variable_of(trail_[--position]).mark == Mark::none) {
    }
    if (--open == 0) break;
    const Reference reason = variable_of(trail_[position]).reason;
    last_use(reason) = conflicts_;
    clause = literals(reason);
  }
  learnt_[0] = ~trail_[position];
  const auto is_spare = [&](Literal literal) { return is_implied(literal, 0); };
  learnt_.erase(std::remove_if(learnt_.begin() + 1, learnt_.end(), is_spare), learnt_.end());
  for (const Literal literal : marked_) variable_of(literal).mark = Mark::none;
  std::ranges::sort(std::span(learnt_).subspan(1), std::greater(), [&](Literal literal) {
    return std::pair(variable_of(literal).level, literal);
  });
}

// Whether the literal is false as a consequence of the others in the learnt clause.
bool SatSolver::is_implied(Literal literal, int depth) {
  constexpr int kDeepest = 30;
  const Reference reason = variable_of(literal).reason;
  if (reason == kNoReason || depth > kDeepest) return false;
  runtime_.spend(30);
  for (const Literal other : literals(reason)) {
    Variable& variable = variable_of(other);
    if (other == ~literal || variable.level == 0 || variable.mark == Mark::seen) continue;
    if (variable.mark == Mark::needed || level_stamps_[variable.level] != conflicts_) return false;
    variable.mark = is_implied(other, depth + 1) ? Mark::seen : Mark::needed;
    marked_.push_back(other);
    if (variable.mark == Mark::needed) return false;
  }
  return true;
}

// Drops most of the learnt clauses that have high glue and were not used of late.
void SatSolver::forget_clauses() {
  constexpr std::uint32_t kDropped = UINT32_MAX;
  const auto is_reason = [&](Reference clause, Literal literal) {
    return is_true(literal) && variable_of(literal).reason == clause;
  };
  std::vector<std::pair<std::uint32_t, Reference>> doubtful;
  for (Reference clause = 0; clause < arena_.size(); clause += kHeader + literals(clause).size()) {
    const bool is_proven = glue(clause) <= 6 && conflicts_ - last_use(clause) < 15'000;
    if (glue(clause) > 2 && !is_proven && !is_reason(clause, literals(clause)[0]) &&
        !is_reason(clause, literals(clause)[1])) {
      doubtful.emplace_back(last_use(clause), clause);
    }
  }
  std::ranges::sort(doubtful);
  for (const auto& [use, clause] : std::span(doubtful).first(doubtful.size() * 3 / 5))
    glue(clause) = kDropped;

  for (auto& watches : watches_) watches.erase(watches.begin(), watches.end());
  const std::vector<Literal> old = std::exchange(arena_, {});
  arena_.reserve(old.size());
  for (Reference at = 0; at < old.size(); at += kHeader + old[at].code()) {
    if (old[at + 1].code() == kDropped) continue;
    const std::span clause(&old[at + kHeader], old[at].code());
    const Reference moved = store(clause, old[at + 1].code());
    last_use(moved) = old[at + 2].code();
    for (const Literal literal : clause.first(2)) {
      if (is_reason(at, literal)) variable_of(literal).reason = moved;
    }
  }
  runtime_.spend(5 * old.size());
  next_forgetting_ = conflicts_ + 4000 + 300 * ++forgettings_;
}

// Keeps the decisions that would be made again.
void SatSolver::restart_if_due() {
  if (conflicts_ < last_restart_ + 30 || recent_glue_ <= 1.1 * usual_glue_) return;
  last_restart_ = conflicts_;
  while (!active_.empty() && !is_open(active_.top())) active_.pop();
  if (active_.empty()) return;
  const double best = active_.activity(active_.top());
  std::size_t level = 1;
  while (level < levels_.size() &&
         active_.activity(trail_[levels_[level].position].variable()) > best)
    ++level;
  backtrack(level);
}

// Returns false if no variable is open.
bool SatSolver::decide() {
  constexpr std::uint64_t kQuietDecisions = 300;
  while (!active_.empty() && !is_open(active_.top())) active_.pop();
  std::uint32_t chosen = active_.empty() ? scanned_ % variables_.size() : active_.top();
  if (active_.empty()) {
    std::size_t passed = 0;
    for (; !is_open(chosen); chosen = chosen + 1 == variables_.size() ? 0 : chosen + 1) {
      if (++passed == variables_.size()) return false;
    }
    scanned_ += passed;
    if (++quiet_decisions_ == kQuietDecisions) forget_activity();
    runtime_.spend(2 * passed);
  }
  const Variable& variable = variables_[chosen];
  const bool value =
      variable.theory == 0
          ? variable.phase
          : theories_[variable.theory - 1]->preference(chosen).value_or(variable.phase);
  open_level();
  assign(value ? Literal::of(chosen) : ~Literal::of(chosen), kNoReason);
  runtime_.spend(100);
  return true;
}

void SatSolver::forget_activity() {
  active_.forget();
  region_began_ = conflicts_;
}

void SatSolver::leave_region() {
  for (const std::uint32_t variable : active_.all()) variables_[variable].left_in = search_;
  forget_activity();
}

}  // namespace geodesic

#include "engine/sat/solver.h"

#include <algorithm>
#include <stdexcept>

#include "engine/model/errors.h"

namespace geodesic {

SatSolver::SatSolver(Runtime& runtime, bool has_witness)
    : runtime_(runtime), memory_(runtime.memory()), has_witness_(has_witness) {
  assign(add_variable(true), kNoReason);
}

Literal SatSolver::add_variable(bool witness, Theory* theory) {
  const std::uint8_t number = theory == nullptr ? 0 : std::ranges::find(theories_, theory) - theories_.begin() + 1;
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

SatSolver::Result SatSolver::solve(std::span<const Literal> assumptions, Budget budget) {
  reset();
  const std::uint64_t last_conflict = conflicts_ + budget.conflicts;
  std::uint64_t last_restart = conflicts_;
  while (!has_no_model_) {
    if (!propagate()) {
      if (!resolve_conflict()) return Result::refuted;
    } else if (conflicts_ >= next_forgetting_) {
      forget_clauses();
    } else if (levels_.empty()) {
      open_level();
      if (!std::ranges::all_of(assumptions, [&](Literal literal) { return assume(literal); })) return Result::refuted;
    } else if (has_model()) {
      return Result::satisfied;
    } else if (conflicts_ >= last_conflict || budget.decisions-- == 0) {
      return Result::undecided;
    } else if (conflicts_ >= last_restart + 30 && recent_glue_ > 1.1 * usual_glue_) {
      last_restart = conflicts_;
      restart();
    } else {
      decide();
    }
  }
  core_.clear();
  return Result::refuted;
}

std::vector<Clause> SatSolver::propagated_cores(std::span<const Literal> assumptions) {
  reset();
  has_no_model_ = has_no_model_ || !propagate();
  if (has_no_model_) return {Clause()};
  std::vector<Clause> cores;
  for (const Literal assumption : assumptions) {
    open_level();
    if (assume(assumption)) continue;
    cores.push_back(core_);
    backtrack(levels_.size() - 1);
  }
  return cores;
}

void SatSolver::check(std::span<const Literal> clause) const {
  if (has_witness_ && std::ranges::none_of(clause, [&](Literal literal) { return witness(literal); })) {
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
  const std::size_t position = levels_[level].position;
  for (Theory* theory : theories_) theory->backtrack(position);
  for (const Literal literal : std::span(trail_).subspan(position)) {
    values_[literal.code()] = values_[(~literal).code()] = 0;
    variable_of(literal).phase = !literal.is_negative();
    active_.insert(literal.variable());
  }
  trail_.resize(position);
  levels_.resize(level);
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
    if (theory != 0 && !theories_[theory - 1]->assume(literal, told_to_theories_, conflict_)) return false;
  }
  return std::ranges::all_of(theories_, [&](Theory* theory) { return theory->is_consistent(conflict_); });
}

bool SatSolver::propagate_clauses(Literal falsified) {
  auto& watches = watches_[falsified.code()];
  Watch* kept = watches.data();
  Watch* const end = kept + watches.size();
  std::uint64_t effort = 40 + 4 * watches.size();
  bool is_sound = true;
  for (const Watch* next = kept; next != end;) {
    Watch& watch = *kept++ = *next++;
    if (is_true(watch.blocker) || !is_sound) continue;
    if (!watch.is_binary) {
      const std::span<Literal> clause = literals(watch.clause);
      if (clause[0] == falsified) std::swap(clause[0], clause[1]);
      watch.blocker = clause[0];
      effort += 12;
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
    find_core();
    core_.push_back(assumption);
    return false;
  }
  assign(assumption, kNoReason);
  if (propagate()) return true;
  check(conflict_);
  find_core();
  return false;
}

// The assumptions that make the conflict false.
void SatSolver::find_core() {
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
  for (std::size_t at = 0; at < marked_.size(); ++at) {
    const Reference reason = variable_of(marked_[at]).reason;
    reason == kNoReason ? core_.push_back(~marked_[at]) : reach(literals(reason));
  }
  for (const Literal literal : marked_) variable_of(literal).mark = Mark::none;
}

// If it returns false, it has found a core.
bool SatSolver::resolve_conflict() {
  constexpr std::size_t kLevelsToRescan = 64;
  check(conflict_);
  ++conflicts_;
  scanned_since_conflict_ = 0;
  std::uint32_t level = 0;
  for (const Literal literal : conflict_) level = std::max(level, variable_of(literal).level);
  if (level == 0) has_no_model_ = true;
  if (level <= 1) {
    find_core();
    return false;
  }
  backtrack(level);
  learn();
  check(learnt_);
  const std::size_t target = learnt_.size() > 1 ? variable_of(learnt_[1]).level : 0;
  cursor_ = levels_[std::max(target, level - std::min<std::size_t>(level, kLevelsToRescan))].cursor;
  const auto levels = std::ranges::count(std::span(level_stamps_).first(level), conflicts_) + 1;
  backtrack(target);
  assign(learnt_[0], learnt_.size() > 1 ? store(learnt_, levels) : kNoReason);
  active_.decay();
  recent_glue_ += (levels - recent_glue_) / 32;
  usual_glue_ += (levels - usual_glue_) / std::min<std::uint64_t>(conflicts_, 4096);
  return true;
}

// The clause of the first unique implication point. That comes first, and the others by falling level.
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
    while (variable_of(trail_[--position]).mark == Mark::none) {}
    if (--open == 0) break;
    const Reference reason = variable_of(trail_[position]).reason;
    last_use(reason) = conflicts_;
    clause = literals(reason);
  }
  learnt_[0] = ~trail_[position];
  const auto is_spare = [&](Literal literal) { return is_implied(literal, 0); };
  learnt_.erase(std::remove_if(learnt_.begin() + 1, learnt_.end(), is_spare), learnt_.end());
  for (const Literal literal : marked_) variable_of(literal).mark = Mark::none;
  std::ranges::sort(std::span(learnt_).subspan(1), std::greater(), [&](Literal literal) { return std::pair(variable_of(literal).level, literal); });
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

// Drops the satisfied clauses, and most of the learnt ones that have high glue and were not used.
void SatSolver::forget_clauses() {
  reset();
  std::vector<std::pair<std::uint32_t, Reference>> doubtful;
  for (Reference clause = 0; clause < arena_.size(); clause += kHeader + literals(clause).size()) {
    const bool is_proven = glue(clause) <= 6 && conflicts_ - last_use(clause) < 15'000;
    if (glue(clause) > 2 && !is_proven) doubtful.emplace_back(last_use(clause), clause);
  }
  std::ranges::sort(doubtful);
  for (const auto& [use, clause] : std::span(doubtful).first(doubtful.size() * 3 / 5)) literals(clause)[0] = kTrue;

  const std::vector<Literal> old = std::exchange(arena_, {});
  arena_.reserve(old.size());
  for (auto& watches : watches_) watches.erase(watches.begin(), watches.end());
  for (std::size_t at = 0; at < old.size(); at += kHeader + old[at].code()) {
    const std::span clause(&old[at + kHeader], old[at].code());
    if (std::ranges::any_of(clause, [&](Literal literal) { return is_true(literal); })) continue;
    last_use(store(clause, old[at + 1].code())) = old[at + 2].code();
  }
  runtime_.spend(5 * old.size());
  next_forgetting_ = conflicts_ + 4000 + 300 * ++forgettings_;
}

// Keeps the decisions that would be made again.
void SatSolver::restart() {
  while (!active_.empty() && is_assigned(active_.top())) active_.pop();
  if (active_.empty()) return;
  const double best = active_.activity(active_.top());
  std::size_t level = 1;
  while (level < levels_.size() && active_.activity(trail_[levels_[level].position].variable()) > best) ++level;
  backtrack(level);
}

void SatSolver::decide() {
  static const std::uint64_t kQuietScan = P("QUIET", 300);
  open_level();
  while (!active_.empty() && is_assigned(active_.top())) active_.pop();
  if (active_.empty()) {
    std::uint64_t skipped = 0;
    for (; is_assigned(cursor_); ++skipped) cursor_ = cursor_ + 1 == variables_.size() ? 0 : cursor_ + 1;
    if (++scanned_since_conflict_ == kQuietScan) active_.forget();
    runtime_.spend(skipped);
  }
  const std::uint32_t chosen = active_.empty() ? cursor_ : active_.top();
  const Variable& variable = variables_[chosen];
  const bool value = variable.theory == 0 ? variable.phase : theories_[variable.theory - 1]->preference(chosen).value_or(variable.phase);
  assign(value ? Literal::of(chosen) : ~Literal::of(chosen), kNoReason);
  runtime_.spend(60);
}

}  // namespace geodesic

#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/runtime/runtime.h"
#include "engine/sat/activity_heap.h"

namespace geodesic {

class Literal {
 public:
  constexpr Literal() = default;
  static constexpr Literal of(std::uint32_t variable) { return Literal(2 * variable); }

  constexpr Literal operator~() const { return Literal(code_ ^ 1); }
  constexpr std::uint32_t variable() const { return code_ / 2; }
  constexpr bool is_negative() const { return code_ % 2 != 0; }
  constexpr std::uint32_t code() const { return code_; }
  auto operator<=>(const Literal&) const = default;

 private:
  friend class SatSolver;
  explicit constexpr Literal(std::uint32_t code) : code_(code) {}
  std::uint32_t code_ = 0;
};

inline constexpr Literal kTrue = Literal::of(0);
inline constexpr Literal kFalse = ~kTrue;
using Clause = std::vector<Literal>;

// Gives some variables a meaning. Where it returns false, it has written into `conflict` a clause
// that follows from that meaning and is now false.
class Theory {
 public:
  virtual ~Theory() = default;

  // `position` is the literal's place on the trail.
  virtual bool assume(Literal literal, std::size_t position, Clause& conflict) = 0;
  virtual bool is_consistent(Clause& /*conflict*/) { return true; }
  // Forgets what was assumed from this position on.
  virtual void backtrack(std::size_t position) = 0;
  // The value that would cost the theory no work.
  virtual std::optional<bool> preference(std::uint32_t variable) const = 0;
};

// An incremental CDCL solver with theories, for formulas that are vast but hard only here and there.
//
// It decides the variables of recent conflicts first, and the others in a circular scan. Once the
// scan has run on for a while, those conflicts are forgotten. So a backjump costs only what lies
// near it: the settled regions that it undoes wait for the next turn of the scan.
class SatSolver {
 public:
  enum class Result { satisfied, refuted, undecided };
  struct Budget {
    std::uint64_t conflicts = UINT32_MAX, decisions = UINT32_MAX;
  };

  // With `has_witness`, each variable comes with its value in one known model. A clause that is
  // added, learnt or given by a theory, and that this model breaks, throws std::logic_error.
  SatSolver(Runtime& runtime, bool has_witness);

  Runtime& runtime() { return runtime_; }
  void add_theory(Theory& theory) { theories_.push_back(&theory); }
  Literal add_variable(bool witness, Theory* theory = nullptr);
  void add_clause(std::span<const Literal> literals);
  void add_clause(std::initializer_list<Literal> literals) { add_clause(std::span(literals)); }
  // Makes `literal` exclude all that `any` stands for, and returns what stands for both.
  Literal add_exclusive(Literal any, Literal literal);

  bool has_witness() const { return has_witness_; }
  bool witness(Literal literal) const { return variables_[literal.variable()].witness != literal.is_negative(); }

  Result solve(std::span<const Literal> assumptions, Budget budget);
  bool has_model() const { return trail_.size() == variables_.size(); }
  // Of the model. It lasts until the formula changes, or until reset().
  bool is_true(Literal literal) const { return values_[literal.code()] > 0; }
  // After a refutation: assumptions that cannot all hold. None, if the formula has no model.
  const Clause& core() const { return core_; }
  // All the cores that propagation alone shows in one pass over the assumptions.
  std::vector<Clause> propagated_cores(std::span<const Literal> assumptions);

  // Begins the scan elsewhere, so that solvers with different seeds go different ways.
  void vary(std::uint64_t seed) { cursor_ = seed * 0x9E3779B97F4A7C15 % variables_.size(); }

  // Undoes every decision. Theories may be extended only then.
  void reset() { backtrack(0); }
  std::uint64_t conflicts() const { return conflicts_; }

 private:
  using Reference = std::uint32_t;  // to a clause in the arena
  static constexpr Reference kNoReason = UINT32_MAX;

  struct Watch {
    Literal blocker;
    Reference clause : 31;
    Reference is_binary : 1;
  };
  enum class Mark : std::uint8_t { none, seen, needed };
  struct Variable {
    std::uint32_t level = 0;
    Reference reason = kNoReason;
    std::uint8_t theory = 0;  // from 1
    Mark mark = Mark::none;
    bool phase = false;
    bool witness = false;
  };
  struct Level {
    std::size_t position;  // of its first literal on the trail
    std::uint32_t cursor;
  };

  // In the arena a clause is its size, its glue (0 unless learnt), its last use and its literals.
  static constexpr std::size_t kHeader = 3;
  std::span<Literal> literals(Reference clause) { return {&arena_[clause + kHeader], arena_[clause].code_}; }
  std::uint32_t& glue(Reference clause) { return arena_[clause + 1].code_; }
  std::uint32_t& last_use(Reference clause) { return arena_[clause + 2].code_; }

  bool is_false(Literal literal) const { return values_[literal.code()] < 0; }
  bool is_assigned(std::uint32_t variable) const { return values_[Literal::of(variable).code()] != 0; }
  Variable& variable_of(Literal literal) { return variables_[literal.variable()]; }

  void check(std::span<const Literal> clause) const;
  void charge_memory();
  Reference store(std::span<const Literal> clause, std::uint32_t clause_glue);
  void assign(Literal literal, Reference reason);
  void open_level() { levels_.push_back({trail_.size(), cursor_}); }
  void backtrack(std::size_t level);
  bool propagate();
  bool propagate_clauses(Literal falsified);
  bool assume(Literal assumption);
  void find_core();
  bool resolve_conflict();
  void learn();
  bool is_implied(Literal literal, int depth);
  void forget_clauses();
  void restart();
  void decide();

  Runtime& runtime_;
  Reservation memory_;
  bool has_witness_;
  bool has_no_model_ = false;
  std::vector<Theory*> theories_;

  std::vector<Literal> arena_;
  std::vector<absl::InlinedVector<Watch, 3>> watches_;  // by literal
  std::vector<std::int8_t> values_;                     // by literal
  std::vector<Variable> variables_;

  std::vector<Literal> trail_;
  std::vector<Level> levels_;  // all assumptions are on the first
  std::size_t propagated_ = 0, told_to_theories_ = 0;

  ActivityHeap active_;
  std::uint32_t cursor_ = 0;  // of the scan
  std::uint64_t scanned_since_conflict_ = 0;

  std::uint64_t conflicts_ = 0, next_forgetting_ = 4000, forgettings_ = 0;
  double recent_glue_ = 0, usual_glue_ = 0;
  Clause conflict_, core_, learnt_, marked_, added_;
  std::vector<std::uint64_t> level_stamps_;  // the last conflict whose clause had each level
};

}  // namespace geodesic

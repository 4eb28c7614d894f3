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

// An incremental CDCL solver with theories, for formulas that are vast but hard only here and
// there.
//
// It decides the variables of recent conflicts first, and the others in a circular scan. Once the
// scan has run on for a while, those conflicts are forgotten. So a backjump costs only what lies
// near it: the settled regions that it undoes wait for the next turn of the scan.
class SatSolver {
 public:
  struct Budget {
    std::uint64_t conflicts, decisions;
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
  bool witness(Literal literal) const {
    return variables_[literal.variable()].witness != literal.is_negative();
  }

  // A core is some assumptions that cannot all hold. An empty one says that there is no model.
  std::optional<Clause> find_core(std::span<const Literal> assumptions, Budget budget);

  // Looks for a model, and for as many cores as one turn of the scan shows. It leaves a region
  // alone once that has given a core, or has taken more than `patience` conflicts.
  std::vector<Clause> sweep(std::span<const Literal> assumptions, std::uint64_t patience);

  // Makes later searches begin near an assignment that has as many of these literals as can hold.
  void steer(std::span<const Literal> literals);

  // A model lasts until the formula changes, or until reset().
  bool has_model() const { return has_model_; }
  bool is_true(Literal literal) const { return values_[literal.code()] > 0; }

  // Begins the scan elsewhere, so that solvers with different seeds go different ways.
  void vary(std::uint64_t seed) { scanned_ = seed * 0x9E3779B97F4A7C15 % variables_.size(); }

  // Undoes every decision. Theories may be extended only then.
  void reset();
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
    std::uint32_t left_in = 0;  // the last sweep that left it alone
    std::uint8_t theory = 0;    // from 1
    Mark mark = Mark::none;
    bool phase = false;
    bool witness = false;
  };
  struct Level {
    std::size_t position;   // of its first literal on the trail
    std::uint64_t scanned;  // when it was opened
  };

  // In the arena a clause is its size, its glue (0 unless learnt), its last use and its literals.
  static constexpr std::size_t kHeader = 3;
  std::span<Literal> literals(Reference clause) {
    return {&arena_[clause + kHeader], arena_[clause].code_};
  }
  std::uint32_t& glue(Reference clause) { return arena_[clause + 1].code_; }
  std::uint32_t& last_use(Reference clause) { return arena_[clause + 2].code_; }

  bool is_false(Literal literal) const { return values_[literal.code()] < 0; }
  bool is_assigned(std::uint32_t variable) const {
    return values_[Literal::of(variable).code()] != 0;
  }
  bool is_open(std::uint32_t variable) const {
    return !is_assigned(variable) && variables_[variable].left_in != search_;
  }
  Variable& variable_of(Literal literal) { return variables_[literal.variable()]; }

  void check(std::span<const Literal> clause) const;
  void charge_memory();
  Reference store(std::span<const Literal> clause, std::uint32_t clause_glue);
  void assign(Literal literal, Reference reason);
  void open_level() { levels_.push_back({trail_.size(), scanned_}); }
  void retract(std::size_t position);
  void backtrack(std::size_t level);
  bool begin_search();
  bool propagate();
  bool propagate_clauses(Literal falsified);
  bool assume(Literal assumption);
  void trace_core();
  bool resolve_conflict();
  void learn();
  bool is_implied(Literal literal, int depth);
  void forget_clauses();
  void restart_if_due();
  bool decide();
  void forget_activity();
  void leave_region();

  Runtime& runtime_;
  Reservation memory_;
  bool has_witness_;
  bool has_model_ = false, has_no_model_ = false;
  std::vector<Theory*> theories_;

  std::vector<Literal> arena_;
  std::vector<absl::InlinedVector<Watch, 3>> watches_;  // by literal
  std::vector<std::int8_t> values_;                     // by literal
  std::vector<Variable> variables_;

  std::vector<Literal> trail_;
  std::vector<Level> levels_;  // all assumptions are on the first
  std::size_t propagated_ = 0, told_to_theories_ = 0;

  ActivityHeap active_;
  std::uint32_t search_ = 0;
  std::uint64_t scanned_ = 0;          // modulo the number of variables, it is where the scan is
  std::uint64_t quiet_decisions_ = 0;  // of the scan, since the last conflict

  std::uint64_t conflicts_ = 0, region_began_ = 0, last_restart_ = 0, next_forgetting_ = 4000,
                forgettings_ = 0;
  double recent_glue_ = 0, usual_glue_ = 0;
  Clause conflict_, core_, learnt_, marked_, added_;
  Clause units_;  // learnt, and held on the level of the assumptions until the next reset()
  std::vector<std::uint64_t> level_stamps_;  // the last conflict whose clause had each level
};

}  // namespace geodesic

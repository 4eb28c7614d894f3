#pragma once

#include <boost/pending/disjoint_sets.hpp>
#include <memory>

#include "engine/anytime/anytime.h"
#include "engine/sat/minimizer.h"
#include "engine/sat/order_theory.h"
#include "puzzles/families/tokens/anytime/board.h"

namespace geodesic {

// A solution as a formula over the order of its events, with no time steps, and so no horizon. Its
// cost is the waste. The formula is a relaxation: every solution, however long, gives a model that
// costs no more. It grows until a cheapest model is a solution.
class Encoding {
 public:
  // Every clause is checked against the `witness`, a known solution, if there is one.
  Encoding(const SlideBoard& board, const Relaxation& relaxed, const Transfers* witness,
           Runtime& runtime)
      : board_(board), relaxed_(relaxed), solver_(runtime, witness != nullptr) {}
  virtual ~Encoding() = default;

  // Raises the lower bound until it finds a shortest solution, or that there is none.
  void prove(std::uint64_t seed, Bounds& bounds);

 protected:
  // Shown a model. Returns the solution that it is, or else adds the clauses that rule it out.
  virtual std::optional<Transfers> refine() = 0;

  // Of a model, for an Advice.
  virtual std::optional<Transfers> draft() { return std::nullopt; }

  // Looks for a model that is a solution as the formula stands, or with little more.
  virtual std::optional<Transfers> seek_solution(std::uint64_t /*most_conflicts*/) {
    return std::nullopt;
  }

  // Literals that hold in a solution, as far as the formula can tell of it. It may grow for that.
  virtual Clause literals_of(const Transfers& solution) = 0;

  // The moves, each with its event, in the order of the model.
  Transfers in_order(std::vector<std::pair<OrderTheory::Event, Transfer>> moves) const;

  // Later than any move of a witness.
  static constexpr double kNever = 1e12;

  const SlideBoard& board_;
  const Relaxation& relaxed_;
  SatSolver solver_;
  OrderTheory order_{solver_};
  Minimizer costs_{solver_};

 private:
  bool use_model(bool is_cheapest, bool seeks, Bounds& bounds);
  Advice advice();

  std::uint64_t least_ = relaxed_.base;
  boost::disjoint_sets_with_storage<> jams_{board_.vertices()};
  std::vector<int> wastes_ = std::vector<int>(board_.vertices());  // of the cores, each at one site
  std::shared_ptr<const Transfers> guide_;
  std::uint64_t conflicts_counted_ = 0, conflicts_when_sought_ = 0;
};

// By the visits to each vertex. The board must suit slots.
std::unique_ptr<Encoding> encode_visits(const SlideBoard& board, const Relaxation& relaxed,
                                        const Transfers* witness, Runtime& runtime);

// By the walk of each token. The board must not suit slots.
std::unique_ptr<Encoding> encode_walks(const SlideBoard& board, const Relaxation& relaxed,
                                       const Transfers* witness, Runtime& runtime);

}  // namespace geodesic

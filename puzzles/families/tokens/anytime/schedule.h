#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "engine/anytime/anytime.h"
#include "engine/runtime/rng.h"
#include "puzzles/families/tokens/anytime/board.h"

namespace geodesic {

using Token = std::uint32_t;

// The vertices of one token, each with the time at which it is entered. Time runs from 0 to 1.
struct Route {
  struct Step {
    Vertex vertex;
    double time;
  };

  int moves() const { return static_cast<int>(steps.size()) - 1; }
  double until(std::size_t step) const {
    return step + 1 < steps.size() ? steps[step + 1].time : 1;
  }

  std::vector<Step> steps;
  Vertex goal = 0;
};

// The moves of these routes, in the order of time.
Transfers moves_along(const std::vector<Route>& routes);

// Routes that keep clear of each other, for the tokens that are laid.
class Schedule {
 public:
  struct Stay {
    double from, until;
    Token token;
  };

  Schedule(const SlideBoard& board, std::vector<Route> first)
      : routes(std::move(first)),
        board_(board),
        stays_(board.vertices()),
        is_laid_(routes.size()) {}

  std::span<const Stay> stays_on(Vertex vertex) const { return stays_[vertex]; }
  bool is_laid(Token token) const { return is_laid_[token]; }
  int moves() const { return moves_; }

  void lay(Token token);
  void lift(Token token);

  // The tokens that are laid in the way of this one's route.
  void find_hits(Token token, std::vector<Token>& hits) const;

  // Gives every token its part of a solution.
  void follow(const Transfers& solution);

  // Draws new times, evenly spread, that keep only the order of moves which depend on each other.
  void retime(Rng& rng, Runtime& runtime);

  std::vector<Route> routes;  // one that is laid must not be changed

 private:
  const SlideBoard& board_;
  std::vector<absl::InlinedVector<Stay, 2>> stays_;
  std::vector<bool> is_laid_;
  int moves_ = 0;
};

// Lower bounds on the moves from a vertex to a goal. They are exact for a colour with one token,
// and otherwise near the goal, within a ball that holds some dozens of tokens of its colour.
class GoalBalls {
 public:
  struct Ball {
    const Relaxation::Potential* potentials = nullptr;
    Vertex goal = 0;
    std::vector<std::uint32_t> table;  // open addressing; a vertex, and its distance plus one
    int shift = 0;
    int beyond = 0;  // the least distance outside

    int distance_from(Vertex vertex) const {
      for (std::size_t at = table.empty() ? 0 : home_of(vertex); !table.empty() && table[at] != 0;
           at = (at + 1) & (table.size() - 1)) {
        if (table[at] >> kDistanceBits == vertex)
          return static_cast<int>(table[at] % (1 << kDistanceBits)) - 1;
      }
      return std::max(beyond, potentials[goal] - potentials[vertex]);
    }
    std::size_t home_of(Vertex vertex) const { return vertex * 0x9E3779B1U >> shift; }
  };

  GoalBalls(const SlideBoard& board, const Relaxation& relaxed, Runtime& runtime)
      : board_(board),
        relaxed_(relaxed),
        runtime_(runtime),
        memory_(runtime.memory()),
        balls_(board.vertices()) {}

  const Ball& around(Vertex goal) { return balls_[goal] ? *balls_[goal] : grow(goal); }

 private:
  static constexpr int kDistanceBits = 12;
  static_assert(Graph::kMostVertices <= 1U << (32 - kDistanceBits));

  const Ball& grow(Vertex goal);

  const SlideBoard& board_;
  const Relaxation& relaxed_;
  Runtime& runtime_;
  Reservation memory_;
  std::vector<std::unique_ptr<Ball>> balls_;
};

}  // namespace geodesic

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/runtime/rng.h"
#include "engine/runtime/runtime.h"
#include "engine/work/pace.h"
#include "puzzles/generate/boards/archive.h"
#include "puzzles/generate/boards/evaluator.h"
#include "puzzles/generate/boards/small_board.h"

namespace geodesic::boards {

// A fixed number of annealing chains. Each changes its board a little, scores it by the distance
// from the start to the farthest state, and keeps the change unless it loses more than chance
// allows. Chains meet only between rounds, so it does not matter which thread runs which.
//
// An epoch of rounds starts from fresh boards. Epochs are sprints, treks and hunts by turns. In a
// sprint the chains cool, and the worst keeps taking up the board of a leader, which gives a good
// board soon. On a trek only one that is far behind does. On a hunt they stay warm and apart, and
// one that stalls behind the leaders starts afresh: the hardest boards lie in rare basins, which
// take many tries to enter and a long stay to search.
class Population {
 public:
  Population(const Spec& spec, Runtime& runtime);

  // Scores up to `most_steps` boards, archives what is wanted, and returns how many it scored. If
  // it throws LimitReached, the archive is as it was.
  std::uint64_t run_round(std::uint64_t most_steps, Archive& archive);

 private:
  enum class Pace : std::uint8_t { sprint, trek, hunt };

  struct alignas(64) Chain {
    Rng rng;
    SmallPuzzle puzzle = {};
    SmallGraph planar = {};  // the last that passed the test, as all its subgraphs would
    std::uint64_t work = 0;  // in this round, in states visited
    std::vector<SmallPuzzle> finds = {};
    std::int64_t peak = 0;  // its best score since it started afresh
    std::int64_t peak_round = 0;
  };

  std::uint32_t choose_tokens(std::uint32_t good);
  void start_afresh(Chain& chain, std::uint32_t tokens) const;
  void restart();
  std::vector<std::size_t> rank() const;
  void replace_stalled(std::span<const std::size_t> ranked);
  void select();
  bool step(Chain& chain, Evaluator& evaluator) const;
  bool stays_planar(Chain& chain, const SmallPuzzle& next) const;

  const Spec& spec_;
  Runtime& runtime_;
  std::uint32_t most_moves_;
  Rng rng_;
  std::vector<Evaluator> evaluators_;  // one for each thread
  std::vector<Chain> chains_;
  std::uint64_t chain_steps_ = 0;  // in a round

  Pace pace_ = Pace::hunt;  // so that a sprint comes first
  std::uint64_t treks_ = 0;
  std::int64_t epoch_rounds_ = 0;
  std::int64_t round_ = 0;  // of this epoch
  std::int64_t heat_ = 0;
  std::uint32_t best_moves_ = 0;
  std::uint32_t best_tokens_ = 0;  // none before the first round
};

}  // namespace geodesic::boards

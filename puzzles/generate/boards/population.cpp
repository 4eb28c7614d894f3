#include "puzzles/generate/boards/population.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <utility>

#include "puzzles/generate/boards/edits.h"
#include "puzzles/generate/spec/spec.h"

namespace geodesic::boards {
namespace {

constexpr std::size_t kChains = 32;
constexpr std::uint32_t kLeaders = 8;
constexpr std::uint32_t kCullsPerSprint = 32;
constexpr std::int64_t kRoundsPerCull = 4;  // on a trek

// A hunt lasts so many treks, and a chain stalls on it after so small a part without a gain.
constexpr std::int64_t kTreksPerHunt = 8;
constexpr std::int64_t kStallsPerHunt = 32;

// Work is counted in states visited. A round gives each chain about half a millisecond of it.
constexpr std::uint64_t kChainWork = 20'000;
constexpr std::uint64_t kStepWork = 8;
constexpr std::uint64_t kPlanarityWork = 1000;
constexpr std::uint64_t kFewestChainSteps = 16;

// The loss that is accepted half the time is the heat's share of the moves and a few more.
constexpr std::int64_t kWholeHeat = 10'000;
constexpr std::int64_t kFirstHeat = 75;
constexpr std::int64_t kLastHeat = 50;
constexpr std::int64_t kHuntHeat = 70;
constexpr std::int64_t kExtraMoves = 5;

constexpr std::int64_t kIdlePenalty = Rng::kUnit / 4;
constexpr std::uint32_t kMostStates = 1 << 15;

// A walk ends after so many states, which keeps boards cheap and favours the narrow ones.
std::uint32_t most_states(const Spec& spec, std::uint32_t moves) {
  const std::uint32_t plain_width = spec.rule == Tokens::Movement::jump ? 4 : 6;
  return std::min(kMostStates, (spec.colours == 1 ? plain_width : 32) * (moves + 8));
}

std::int64_t score(const SmallPuzzle& puzzle) {
  return std::int64_t{puzzle.moves} * Rng::kUnit - size_of(puzzle.idle) * kIdlePenalty;
}

std::uint32_t tokens_of(const SmallPuzzle& puzzle) { return size_of(puzzle.start.occupied()); }

}  // namespace

Population::Population(const Spec& spec, Runtime& runtime)
    : spec_(spec), runtime_(runtime), most_moves_(most_moves(spec)), rng_(spec.seed) {
  for (int thread = 0; thread < runtime.threads(); ++thread) {
    evaluators_.emplace_back(spec, kMostStates, runtime.memory());
  }
  while (chains_.size() < kChains) chains_.push_back({Rng(rng_.next())});
}

// Any number that might be best at first, and later those near a good one.
std::uint32_t Population::choose_tokens(std::uint32_t good) {
  if (spec_.tokens) return *spec_.tokens;
  const std::uint32_t guess = good == 0 ? spec_.vertices / 5 + rng_.below(spec_.vertices / 3 + 1)
                                        : good + rng_.below(3) - 1;
  return std::clamp(guess, spec_.colours, most_tokens(spec_));
}

void Population::start_afresh(Chain& chain, std::uint32_t tokens) const {
  chain.puzzle = first_puzzle(spec_, tokens, chain.rng);
  chain.peak = score(chain.puzzle);
  chain.peak_round = round_;
}

// Treks last 1, 2, 1, 4, 1, 2, 1, 8... units, as nobody knows which length suits the spec.
void Population::restart() {
  pace_ = pace_ == Pace::sprint ? Pace::trek : pace_ == Pace::trek ? Pace::hunt : Pace::sprint;
  round_ = 0;
  const std::int64_t vertices = spec_.vertices;
  if (pace_ == Pace::sprint) {
    epoch_rounds_ = vertices * vertices / 4;
  } else if (pace_ == Pace::trek) {
    epoch_rounds_ = vertices * vertices * vertices / 6 << std::countr_zero(++treks_);
  } else {
    epoch_rounds_ *= kTreksPerHunt;
  }
  chain_steps_ = kFewestChainSteps;
  for (Chain& chain : chains_) start_afresh(chain, choose_tokens(best_tokens_));
}

// The best first. A hunt goes by peaks, as a chain dips far below its own and comes back.
std::vector<std::size_t> Population::rank() const {
  std::vector<std::size_t> ranked(kChains);
  std::iota(ranked.begin(), ranked.end(), 0);
  std::ranges::stable_sort(ranked, std::greater(), [&](std::size_t index) {
    const Chain& chain = chains_[index];
    if (pace_ == Pace::hunt) return std::pair(chain.peak, chain.peak_round);
    return std::pair(score(chain.puzzle), std::int64_t{0});
  });
  return ranked;
}

// Each number of tokens gets about the share of the new tries that it has of the leaders.
void Population::replace_stalled(std::span<const std::size_t> ranked) {
  for (const std::size_t index : ranked.subspan(kLeaders)) {
    Chain& chain = chains_[index];
    if ((round_ - chain.peak_round) * kStallsPerHunt <= epoch_rounds_) continue;
    const std::uint32_t tokens = tokens_of(chains_[ranked[rng_.below(kLeaders)]].puzzle);
    start_afresh(chain, rng_.one_in(2) ? tokens : choose_tokens(tokens));
  }
}

void Population::select() {
  const std::vector<std::size_t> ranked = rank();
  const SmallPuzzle& leader = chains_[ranked.front()].puzzle;
  if (leader.moves >= best_moves_) {
    best_moves_ = leader.moves;
    best_tokens_ = tokens_of(leader);
  }
  if (pace_ == Pace::hunt) return replace_stalled(ranked);
  SmallPuzzle& worst = chains_[ranked.back()].puzzle;
  const bool culled = pace_ == Pace::sprint
                          ? rng_.below(epoch_rounds_) < kCullsPerSprint
                          : round_ % kRoundsPerCull == 0 && 5 * worst.moves < 4 * leader.moves;
  if (culled) worst = chains_[ranked[rng_.below(kLeaders)]].puzzle;
}

bool Population::stays_planar(Chain& chain, const SmallPuzzle& next) const {
  const auto within = [](Mask row, Mask larger) { return (row & ~larger) == 0; };
  if (std::ranges::equal(next.graph.rows(), chain.planar.rows(), within)) return true;
  // The test costs many walks, so new edges that gain nothing seldom get one.
  if (score(next) <= score(chain.puzzle) && !chain.rng.one_in(8)) return false;
  chain.work += kPlanarityWork;
  if (!is_planar(next.graph.rows())) return false;
  chain.planar = next.graph;
  return true;
}

// Returns whether the chain moved on.
bool Population::step(Chain& chain, Evaluator& evaluator) const {
  chain.work += kStepWork;
  SmallPuzzle next = chain.puzzle;
  mutate(next, spec_, chain.rng);
  const Rows rows = next.graph.rows();
  if (!is_independent(rows, next.start.occupied()) || !keeps_degree(rows, spec_)) return false;

  const std::uint32_t states = most_states(spec_, next.moves);
  const Evaluator::Reach reach = evaluator.walk(rows, next.start, {most_moves_, states});
  chain.work += reach.overflowed ? states : reach.states;
  next.moves = reach.moves;
  next.idle = next.graph.all() & ~reach.needed;
  const std::int64_t allowed_loss =
      heat_ * (chain.puzzle.moves + kExtraMoves) * chain.rng.exponential() / kWholeHeat;
  if (score(next) + allowed_loss < score(chain.puzzle)) return false;
  if (spec_.connected && !is_connected(rows)) return false;
  if (spec_.planar && !stays_planar(chain, next)) return false;
  next.goal = evaluator.placement(reach.end);
  chain.puzzle = next;
  if (score(next) > chain.peak) {
    chain.peak = score(next);
    chain.peak_round = round_;
  }
  return true;
}

std::uint64_t Population::run_round(std::uint64_t most_steps, Archive& archive) {
  if (round_ == epoch_rounds_) restart();
  heat_ = pace_ == Pace::hunt ? kHuntHeat
                              : kFirstHeat + (kLastHeat - kFirstHeat) * round_ / epoch_rounds_;
  const std::uint64_t steps = std::min(most_steps, kChains * chain_steps_);
  runtime_.parallel_for(kChains, [&](std::size_t index, int thread) {
    Chain& chain = chains_[index];
    chain.work = 0;
    chain.finds.clear();
    for (std::uint64_t number = index; number < steps; number += kChains) {
      runtime_.poll();
      if (!step(chain, evaluators_[thread]) || !archive.wants(chain.puzzle)) continue;
      // One find of each length is enough from one chain: the next would be much the same.
      const auto found = std::ranges::find(chain.finds, chain.puzzle.moves, &SmallPuzzle::moves);
      if (found == chain.finds.end()) {
        chain.finds.push_back(chain.puzzle);
      } else if (size_of(chain.puzzle.idle) < size_of(found->idle)) {
        *found = chain.puzzle;
      }
    }
  });

  std::vector<SmallPuzzle> finds;
  std::uint64_t work = 0;
  for (const Chain& chain : chains_) {
    finds.insert(finds.end(), chain.finds.begin(), chain.finds.end());
    work += chain.work;
  }
  archive.add(finds);
  chain_steps_ = std::clamp(kChainWork * steps / work, kFewestChainSteps, 2 * chain_steps_);
  ++round_;
  select();
  return steps;
}

}  // namespace geodesic::boards

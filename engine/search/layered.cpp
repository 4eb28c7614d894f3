#include "engine/search/layered.h"

#include <algorithm>
#include <utility>

namespace geodesic {

struct LayeredSearch::Wave {
  std::unique_ptr<Sweep> sweep;
  Direction direction = Direction::forward;
  std::uint64_t depth = 0;
  std::uint64_t front = 1;
};

LayeredSearch::LayeredSearch(const Problem& problem, SweepMaker make_sweep, Runtime& runtime,
                             Outcome& outcome)
    : problem_(problem),
      make_sweep_(std::move(make_sweep)),
      runtime_(runtime),
      outcome_(outcome),
      words_(problem.domain->words()),
      layers_memory_(runtime.memory()) {}

void LayeredSearch::explore(std::size_t most_farthest) {
  outcome_.layers = {1};
  outcome_.states = 1;
  Wave wave = begin_wave(problem_.start, Direction::forward, false);
  for (check_depth(0); advance(wave); check_depth(wave.depth)) {
    record_layer(wave.front);
    outcome_.states += wave.front;
    outcome_.radius = wave.depth;
    runtime_.progress(wave.depth, states_found_);
  }
  outcome_.farthest = wave.sweep->least_in_front(most_farthest, nullptr);
  outcome_.status = Status::complete;
}

void LayeredSearch::solve(Ends ends, bool wants_path) {
  outcome_.layers = {1};
  Wave forward = begin_wave(problem_.start, Direction::forward, wants_path);
  Wave backward;
  if (problem_.goal) backward = begin_wave(*problem_.goal, Direction::backward, wants_path);
  const auto meet = [&]() -> std::optional<State> {
    if (problem_.goal) return forward.sweep->meeting_with(*backward.sweep);
    const std::vector<State> goals = forward.sweep->least_in_front(1, problem_.is_goal);
    return goals.empty() ? std::nullopt : std::optional(goals.front());
  };

  // A shortest path of n moves has a state in both fronts just when their depths add up to n.
  std::uint64_t length = 0;
  std::optional<State> meeting;
  for (; !(meeting = meet()); ++length) {
    if (outcome_.lower_bound <= length) outcome_.lower_bound = length + 1;
    runtime_.progress(length, states_found_);
    check_depth(length);
    const bool from_goal = ends == Ends::both && std::tie(backward.front, backward.depth) <
                                                     std::tie(forward.front, forward.depth);
    if (!advance(from_goal ? backward : forward)) {
      outcome_.set_unsolvable(from_goal
                                  ? "the start is not among the states that can reach the goal"
                                  : "the goal is not among the states that the start can reach");
      return;
    }
    if (!from_goal) record_layer(forward.front);
  }

  if (wants_path) {
    const Reservation memory(runtime_.memory(), (length + 1) * words_ * sizeof(Word));
    std::vector<Word> path((length + 1) * words_);
    std::ranges::copy(problem_.start, path.begin());
    if (problem_.goal) std::ranges::copy(*problem_.goal, path.end() - words_);
    trace(std::move(forward), std::move(backward), *meeting, path);
    outcome_.path = stored_path(std::move(path), words_);
  }
  outcome_.set_shortest(length);
}

LayeredSearch::Wave LayeredSearch::begin_wave(StateView origin, Direction direction,
                                              bool wants_history, bool symmetric) {
  return {make_sweep_({to_state(origin), direction, wants_history, symmetric}, outcome_.cost),
          direction};
}

bool LayeredSearch::advance(Wave& wave) {
  runtime_.poll();
  const std::uint64_t found = wave.sweep->advance();
  if (found == 0) return false;
  ++wave.depth;
  wave.front = found;
  states_found_ += found;
  return true;
}

void LayeredSearch::record_layer(std::uint64_t size) {
  layers_memory_.make_room(outcome_.layers);
  outcome_.layers.push_back(size);
}

void LayeredSearch::check_depth(std::uint64_t depth) const {
  if (runtime_.max_depth() && depth >= *runtime_.max_depth()) throw LimitReached(Limit::depth);
}

// Fills in a path whose two ends are there. A half whose layers were forgotten is searched again.
void LayeredSearch::trace(Wave forward, Wave backward, const State& meeting, std::span<Word> path) {
  const std::span<Word> halves[] = {path.first((forward.depth + 1) * words_),
                                    path.subspan(forward.depth * words_)};
  std::ranges::copy(meeting, halves[1].begin());
  std::vector<std::span<Word>> gaps;
  for (Wave* wave : {&forward, &backward}) {
    const std::span<Word> half = halves[wave == &forward ? 0 : 1];
    if (wave->depth > 1 && wave->sweep->has_history()) {
      walk_back(*wave, meeting, half);
    } else if (wave->depth > 1) {
      gaps.push_back(half);
    }
    wave->sweep.reset();
  }
  for (const std::span<Word> gap : gaps) bridge(gap);
}

void LayeredSearch::walk_back(const Wave& wave, State state, std::span<Word> path) const {
  for (std::uint64_t depth = wave.depth - 1; depth > 0; --depth) {
    runtime_.poll();
    state = wave.sweep->least_in_layer(
        depth, problem_.domain->neighbours(state, opposite(wave.direction)));
    const std::uint64_t step = wave.direction == Direction::forward ? depth : wave.depth - depth;
    std::ranges::copy(state, path.begin() + step * words_);
  }
}

// Fills in a shortest path whose ends are there, by meeting in its middle.
void LayeredSearch::bridge(std::span<Word> path) {
  const std::uint64_t length = path.size() / words_ - 1;
  Wave forward = begin_wave(path.first(words_), Direction::forward, true, /*symmetric=*/false);
  Wave backward = begin_wave(path.last(words_), Direction::backward, true, /*symmetric=*/false);
  for (std::uint64_t step = 0; step < length; ++step) advance(step % 2 == 0 ? forward : backward);
  const State meeting = forward.sweep->meeting_with(*backward.sweep).value();
  trace(std::move(forward), std::move(backward), meeting, path);
}

}  // namespace geodesic

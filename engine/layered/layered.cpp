#include "engine/layered/layered.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/work/check_saved.h"

namespace geodesic {
namespace {

// A finished census keeps this many of its farthest states, for a later run that asks for more.
std::size_t farthest_to_keep(std::size_t words) {
  return std::min<std::size_t>(10'000, (1 << 17) / words);
}

}  // namespace

LayeredSearch::LayeredSearch(const Problem& problem, SweepMaker make_sweep, Runtime& runtime,
                             Outcome& outcome, WorkFolder* folder, std::uint64_t symmetry)
    : problem_(problem),
      make_sweep_(std::move(make_sweep)),
      runtime_(runtime),
      outcome_(outcome),
      words_(problem.domain->words()),
      standing_(runtime.memory()) {
  outcome_.layers = {1};
  if (folder != nullptr) checkpoints_.emplace(*folder, problem, symmetry, runtime, outcome);
}

void LayeredSearch::explore(std::size_t most_farthest) {
  resume(most_farthest);
  for (const std::uint64_t size : outcome_.layers) outcome_.states += size;
  outcome_.radius = standing_.length;
  if (checkpoints_) checkpoints_->catch_up();

  if (!standing_.has_ended()) {
    begin_waves(problem_.start, {}, false);
    for (check_depth(); advance(forward_); check_depth()) {
      record_layer(forward_.front);
      outcome_.states += forward_.front;
      outcome_.radius = ++standing_.length;
      runtime_.progress(standing_.length, standing_.states_found);
    }
    const std::size_t count = std::max(most_farthest, checkpoints_ ? farthest_to_keep(words_) : 0);
    for (const State& state : forward_.sweep->least_in_front(count, nullptr)) {
      standing_.states.insert(standing_.states.end(), state.begin(), state.end());
    }
    end_in(Stage::exhausted);
  }
  for_each_state(standing_.states, words_, [&](StateView state) {
    if (outcome_.farthest.size() < most_farthest) outcome_.farthest.push_back(to_state(state));
  });
  outcome_.status = Status::complete;
}

void LayeredSearch::solve(Ends ends, bool wants_path) {
  resume(0);
  if (outcome_.lower_bound < standing_.length) outcome_.lower_bound = standing_.length;
  if (checkpoints_) checkpoints_->catch_up();

  if (standing_.stage == Stage::searching) search(ends, wants_path);
  if (standing_.stage == Stage::exhausted) {
    if (outcome_.lower_bound <= standing_.length) outcome_.lower_bound = standing_.length + 1;
    return outcome_.set_unsolvable(
        goes_backward(ends) ? "the start is not among the states that can reach the goal"
                            : "the goal is not among the states that the start can reach");
  }
  while (!standing_.gaps.empty()) bridge();
  end_in(Stage::solved);
  if (wants_path) outcome_.path = stored_path(std::move(standing_.states), words_);
  outcome_.set_shortest(standing_.length);
}

void LayeredSearch::search(Ends ends, bool wants_path) {
  begin_waves(problem_.start, problem_.goal ? StateView(*problem_.goal) : StateView(), wants_path);
  const auto meet = [&]() -> std::optional<State> {
    if (problem_.goal) return forward_.sweep->meeting_with(*backward_.sweep);
    const std::vector<State> goals = forward_.sweep->least_in_front(1, problem_.is_goal);
    return goals.empty() ? std::nullopt : std::optional(goals.front());
  };

  // A shortest path of n moves has a state in both fronts just when their depths add up to n.
  std::uint64_t& length = standing_.length;
  std::optional<State> meeting;
  for (; !(meeting = meet()); ++length) {
    if (outcome_.lower_bound <= length) outcome_.lower_bound = length + 1;
    runtime_.progress(length, standing_.states_found);
    check_depth();
    const bool from_goal = goes_backward(ends);
    if (!advance(from_goal ? backward_ : forward_)) return end_in(Stage::exhausted);
    if (!from_goal) record_layer(forward_.front);
  }
  if (!wants_path) return;

  standing_.stage = Stage::tracing;
  standing_.states_memory.resize((length + 1) * words_ * sizeof(Word));
  standing_.states.resize((length + 1) * words_);
  std::ranges::copy(problem_.start, state_at(0).begin());
  if (problem_.goal) std::ranges::copy(*problem_.goal, state_at(length).begin());
  trace(0, *meeting);
}

bool LayeredSearch::goes_backward(Ends ends) const {
  return ends == Ends::both &&
         std::tie(backward_.front, backward_.depth) < std::tie(forward_.front, forward_.depth);
}

void LayeredSearch::resume(std::size_t most_farthest) {
  if (checkpoints_) saved_sweeps_ = checkpoints_->resume(standing_, most_farthest);
  was_resumed_ = !saved_sweeps_.empty();
}

// Without a goal there is no backward wave.
void LayeredSearch::begin_waves(StateView start, StateView goal, bool wants_history,
                                bool symmetric) {
  const std::vector<Snapshot> saved = std::exchange(saved_sweeps_, {});
  check_saved(saved.empty() || saved.size() == (goal.empty() ? 1 : 2));
  const auto begin = [&](std::size_t side, StateView origin, Direction direction) {
    standing_.waves[side].sweep = make_sweep_({to_state(origin), direction, wants_history,
                                               symmetric, saved.empty() ? nullptr : &saved[side]},
                                              outcome_.cost);
  };
  const auto begin_both = [&] {
    begin(0, start, Direction::forward);
    if (!goal.empty()) begin(1, goal, Direction::backward);
  };
  if (saved.empty()) return begin_both();
  checkpoints_->with_buffers(begin_both);
}

bool LayeredSearch::advance(Wave& wave) {
  runtime_.poll();
  if (checkpoints_) checkpoints_->offer(standing_, wave.growth());
  const std::uint64_t found = wave.sweep->advance();
  if (found == 0) return false;
  ++wave.depth;
  wave.before = std::exchange(wave.front, found);
  standing_.states_found += found;
  return true;
}

void LayeredSearch::record_layer(std::uint64_t size) {
  standing_.layers_memory.make_room(outcome_.layers);
  outcome_.layers.push_back(size);
}

void LayeredSearch::check_depth() {
  if (!runtime_.max_depth() || standing_.length < *runtime_.max_depth()) return;
  if (checkpoints_) checkpoints_->take(standing_);
  throw LimitReached(Limit::depth);
}

void LayeredSearch::end_in(Stage stage) {
  standing_.stage = stage;
  for (Wave& wave : standing_.waves) wave.sweep.reset();
  if (checkpoints_) checkpoints_->take(standing_);
}

// Fills in the piece of the path that the waves have crossed, and ends them. A half whose layers
// were forgotten becomes a gap, to be searched again.
void LayeredSearch::trace(std::uint64_t first_step, const State& meeting) {
  const std::uint64_t middle = first_step + forward_.depth;
  std::ranges::copy(meeting, state_at(middle).begin());
  for (const Direction direction : {Direction::backward, Direction::forward}) {
    const bool is_forward = direction == Direction::forward;
    Wave& wave = is_forward ? forward_ : backward_;
    if (wave.depth > 1 && wave.sweep->has_history()) {
      walk_back(direction, meeting, middle);
    } else if (wave.depth > 1) {
      standing_.gaps.push_back(is_forward ? first_step : middle);
      standing_.gaps.push_back(standing_.gaps.back() + wave.depth);
    }
    wave = {};
  }
}

// From the state at `step` of the path, which is in the front of a wave, to the wave's origin.
void LayeredSearch::walk_back(Direction direction, State state, std::uint64_t step) {
  const Wave& wave = direction == Direction::forward ? forward_ : backward_;
  for (std::uint64_t depth = wave.depth - 1; depth > 0; --depth) {
    runtime_.poll();
    state =
        wave.sweep->least_in_layer(depth, problem_.domain->neighbours(state, opposite(direction)));
    step = direction == Direction::forward ? step - 1 : step + 1;
    std::ranges::copy(state, state_at(step).begin());
  }
}

// Crosses the last gap, whose ends are there, by meeting in its middle.
void LayeredSearch::bridge() {
  std::vector<std::uint64_t>& gaps = standing_.gaps;
  const std::uint64_t first = gaps[gaps.size() - 2];
  const std::uint64_t last = gaps.back();
  begin_waves(state_at(first), state_at(last), true, /*symmetric=*/false);
  bool goes_on = true;
  while (goes_on && first + forward_.depth + backward_.depth < last) {
    goes_on = advance(forward_.depth == backward_.depth ? forward_ : backward_);
  }
  const std::optional<State> meeting =
      goes_on ? forward_.sweep->meeting_with(*backward_.sweep) : std::nullopt;
  if (!meeting) {
    check_saved(!was_resumed_);
    throw std::logic_error("a piece of a path cannot be found again");
  }
  gaps.erase(gaps.end() - 2, gaps.end());
  trace(first, *meeting);
}

std::span<Word> LayeredSearch::state_at(std::uint64_t step) {
  return std::span(standing_.states).subspan(step * words_, words_);
}

}  // namespace geodesic

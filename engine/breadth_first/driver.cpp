#include "engine/breadth_first/driver.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <utility>

#include "engine/work/snapshot.h"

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
      search_(runtime.memory()) {
  outcome_.layers = {1};
  if (folder != nullptr) checkpoints_.emplace(*folder, problem, symmetry, runtime, outcome);
}

void LayeredSearch::explore(std::size_t most_farthest) {
  resume(most_farthest);
  for (const std::uint64_t size : outcome_.layers) outcome_.states += size;
  outcome_.radius = search_.length;
  if (checkpoints_) checkpoints_->catch_up();

  if (!search_.has_ended()) {
    begin_sides(problem_.start, {}, false);
    const auto forecast = runtime_.expect(
        [&] { return runtime_.effort() * expected_states() / (search_.states_found + 1); });
    for (check_depth(); advance(forward_); check_depth()) {
      record_layer(forward_.front);
      outcome_.states += forward_.front;
      outcome_.radius = ++search_.length;
      runtime_.progress(search_.length, search_.states_found);
    }
    const std::size_t count = std::max(most_farthest, checkpoints_ ? farthest_to_keep(words_) : 0);
    for (const State& state : forward_.sweep->least_in_front(count, nullptr)) {
      search_.states.insert(search_.states.end(), state.begin(), state.end());
    }
    end_in(Stage::exhausted);
  }
  for_each_state(search_.states, words_, [&](StateView state) {
    if (outcome_.farthest.size() < most_farthest) outcome_.farthest.push_back(to_state(state));
  });
  outcome_.status = Status::complete;
}

void LayeredSearch::solve(Ends ends, bool wants_path) {
  // Tracing a path takes less than finding its length, which makes its own forecast.
  const auto forecast = runtime_.expect([&] { return 1.5 * runtime_.effort(); });
  resume(0);
  if (outcome_.lower_bound < search_.length) outcome_.lower_bound = search_.length;
  if (checkpoints_) checkpoints_->catch_up();

  if (search_.stage == Stage::searching) search(ends, wants_path);
  if (search_.stage == Stage::exhausted) {
    if (outcome_.lower_bound <= search_.length) outcome_.lower_bound = search_.length + 1;
    return outcome_.set_unsolvable(
        goes_backward(ends) ? "the start is not among the states that can reach the goal"
                            : "the goal is not among the states that the start can reach");
  }
  while (!search_.gaps.empty()) bridge();
  end_in(Stage::solved);
  if (wants_path) outcome_.path = stored_path(std::move(search_.states), words_);
  outcome_.set_shortest(search_.length);
}

void LayeredSearch::search(Ends ends, bool wants_path) {
  begin_sides(problem_.start, problem_.goal ? StateView(*problem_.goal) : StateView(), wants_path);
  const auto meet = [&]() -> std::optional<State> {
    if (problem_.goal) return forward_.sweep->meeting_with(*backward_.sweep);
    const std::vector<State> goals = forward_.sweep->least_in_front(1, problem_.is_goal);
    return goals.empty() ? std::nullopt : std::optional(goals.front());
  };

  // A shortest path of n moves has a state in both fronts just when their depths add up to n.
  std::uint64_t& length = search_.length;
  std::optional<State> meeting;
  const auto forecast = runtime_.expect([&] {
    // Past the lower bound, nothing tells how near the end is.
    const double effort = runtime_.effort();
    const auto effort_at = [&](double last) {
      return trend_.extrapolate(length + 1, effort, last);
    };
    const double likely =
        std::max(4 * effort, effort_at(outcome_.lower_bound.convert_to<double>()));
    const double for_all = effort * problem_.domain->state_bound() / (search_.states_found + 1);
    return std::min({likely, for_all, effort_at(runtime_.max_depth().value_or(UINT64_MAX))});
  });
  for (; !(meeting = meet()); ++length) {
    if (outcome_.lower_bound <= length) outcome_.lower_bound = length + 1;
    runtime_.progress(length, search_.states_found);
    check_depth();
    const bool from_goal = goes_backward(ends);
    if (!advance(from_goal ? backward_ : forward_)) return end_in(Stage::exhausted);
    if (!from_goal) record_layer(forward_.front);
    trend_.record(length + 1, runtime_.effort());
  }
  if (!wants_path) return;

  search_.stage = Stage::tracing;
  search_.states_memory.resize((length + 1) * words_ * sizeof(Word));
  search_.states.resize((length + 1) * words_);
  std::ranges::copy(problem_.start, state_at(0).begin());
  if (problem_.goal) std::ranges::copy(*problem_.goal, state_at(length).begin());
  trace(0, *meeting);
}

bool LayeredSearch::goes_backward(Ends ends) const {
  return ends == Ends::both &&
         std::tie(backward_.front, backward_.depth) < std::tie(forward_.front, forward_.depth);
}

void LayeredSearch::resume(std::size_t most_farthest) {
  if (checkpoints_) saved_sweeps_ = checkpoints_->resume(search_, most_farthest);
  was_resumed_ = !saved_sweeps_.empty();
}

// Without a goal there is no backward side.
void LayeredSearch::begin_sides(StateView start, StateView goal, bool wants_history,
                                bool symmetric) {
  const std::vector<Snapshot> saved = std::exchange(saved_sweeps_, {});
  check_saved(saved.empty() || saved.size() == (goal.empty() ? 1 : 2));
  const auto begin = [&](std::size_t index, StateView origin, Direction direction) {
    search_.sides[index].sweep = make_sweep_({to_state(origin), direction, wants_history, symmetric,
                                              saved.empty() ? nullptr : &saved[index]},
                                             outcome_.cost);
  };
  const auto begin_both = [&] {
    begin(0, start, Direction::forward);
    if (!goal.empty()) begin(1, goal, Direction::backward);
  };
  if (saved.empty()) return begin_both();
  checkpoints_->with_buffers(begin_both);
}

bool LayeredSearch::advance(Side& side) {
  runtime_.poll();
  if (checkpoints_) checkpoints_->offer(search_, side.growth());
  const std::uint64_t found = side.sweep->advance();
  if (found == 0) return false;
  ++side.depth;
  side.before = std::exchange(side.front, found);
  search_.states_found += found;
  return true;
}

void LayeredSearch::record_layer(std::uint64_t size) {
  search_.layers_memory.make_room(outcome_.layers);
  outcome_.layers.push_back(size);
}

// The layers of a space that does not fill its layout mostly rise and fall like a bell curve.
double LayeredSearch::expected_states() const {
  const std::vector<std::uint64_t>& layers = outcome_.layers;
  const double bound = problem_.domain->state_bound();
  const std::size_t depth = layers.size() - 1;
  const std::size_t span = depth / 3;
  if (span == 0) return bound;
  const auto log_size = [&](std::size_t spans_ago) {
    return std::log(layers[depth - spans_ago * span]);
  };
  const double bend = (2 * log_size(1) - log_size(0) - log_size(2)) / (span * span);
  const double slope = (log_size(0) - log_size(1)) / span - bend * span / 2;
  double more = INFINITY;  // as a multiple of the front
  if (bend > 0 && 2 * bound < problem_.domain->layout().combinations()) {
    const double rise = std::max(slope, 0.0);
    more = std::sqrt(std::numbers::pi / 2 / bend) * (slope > 0 ? 2 : 1) *
           std::exp(rise * rise / 2 / bend);
  }
  if (const auto& last = runtime_.max_depth()) {
    const double left = *last - depth;
    more = std::min(more, left * std::exp(std::max(slope, 0.0) * left));
  }
  return std::min(bound, search_.states_found + more * layers.back());
}

void LayeredSearch::check_depth() {
  if (!runtime_.max_depth() || search_.length < *runtime_.max_depth()) return;
  if (checkpoints_) checkpoints_->take(search_);
  throw LimitReached(Limit::depth);
}

void LayeredSearch::end_in(Stage stage) {
  search_.stage = stage;
  for (Side& side : search_.sides) side.sweep.reset();
  if (checkpoints_) checkpoints_->take(search_);
}

// Fills in the piece of the path that the sides have crossed, and ends them. A half whose layers
// were forgotten becomes a gap, to be searched again.
void LayeredSearch::trace(std::uint64_t first_step, const State& meeting) {
  const std::uint64_t middle = first_step + forward_.depth;
  std::ranges::copy(meeting, state_at(middle).begin());
  for (const Direction direction : {Direction::backward, Direction::forward}) {
    const bool is_forward = direction == Direction::forward;
    Side& side = is_forward ? forward_ : backward_;
    if (side.depth > 1 && side.sweep->has_history()) {
      walk_back(direction, meeting, middle);
    } else if (side.depth > 1) {
      search_.gaps.push_back(is_forward ? first_step : middle);
      search_.gaps.push_back(search_.gaps.back() + side.depth);
    }
    side = {};
  }
}

// From the state at `step` of the path, which is in the front of a side, to the side's origin.
void LayeredSearch::walk_back(Direction direction, State state, std::uint64_t step) {
  const Side& side = direction == Direction::forward ? forward_ : backward_;
  for (std::uint64_t depth = side.depth - 1; depth > 0; --depth) {
    runtime_.poll();
    state =
        side.sweep->least_in_layer(depth, problem_.domain->neighbours(state, opposite(direction)));
    step = direction == Direction::forward ? step - 1 : step + 1;
    std::ranges::copy(state, state_at(step).begin());
  }
}

// Crosses the last gap, whose ends are there, by meeting in its middle.
void LayeredSearch::bridge() {
  std::vector<std::uint64_t>& gaps = search_.gaps;
  const std::uint64_t first = gaps[gaps.size() - 2];
  const std::uint64_t last = gaps.back();
  begin_sides(state_at(first), state_at(last), true, /*symmetric=*/false);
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
  return std::span(search_.states).subspan(step * words_, words_);
}

}  // namespace geodesic

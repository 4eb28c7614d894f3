#include "puzzles/families/permutations/domain.h"

#include <algorithm>
#include <utility>

#include "puzzles/families/permutations/shapes.h"

namespace geodesic {
namespace {

Layout layout_for(const Permutations& puzzle) {
  std::vector<std::uint32_t> ranges;
  ranges.reserve(puzzle.places());
  for (const std::uint16_t count : puzzle.orientations)
    ranges.push_back(puzzle.values.size() * count);
  return Layout(ranges);
}

}  // namespace

TurnsDomain::TurnsDomain(Permutations puzzle)
    : puzzle_(std::move(puzzle)), layout_(layout_for(puzzle_)) {
  find_turns();
  find_orbits();
  find_group();
}

void TurnsDomain::find_turns() {
  const auto number_of = [&](const Turn& turn) {
    const auto same = std::ranges::find_if(turns_, std::bind_front(&Turn::acts_like, &turn));
    const std::size_t number = same - turns_.begin();
    if (same == turns_.end()) turns_.push_back(turn);
    return number;
  };
  for (const Turn& turn : puzzle_.moves) {
    if (!turn.acts_like(Turn::none(puzzle_.places()))) number_of(turn);
  }
  forward_turns_ = turns_.size();
  while (inverses_.size() < turns_.size())
    inverses_.push_back(number_of(puzzle_.undoing(turns_[inverses_.size()])));
  for (const Turn& turn : turns_) steps_.push_back(steps_of(turn));
}

std::vector<TurnsDomain::Step> TurnsDomain::steps_of(const Turn& turn) {
  std::vector<Step> steps;
  for (std::size_t place = 0; place < puzzle_.places(); ++place) {
    const int count = puzzle_.orientations[place];
    const int twist = turn.twists[place];
    if (turn.sources[place] == place && twist == 0) continue;
    std::vector<std::uint16_t>& table = twisted_[{count, twist}];
    for (std::uint32_t code = table.size(); code < layout_.range(place); ++code) {
      const bool stays = puzzle_.is_unoriented[code / count];
      table.push_back(stays ? code : code / count * count + (code + twist) % count);
    }
    steps.push_back({turn.sources[place], static_cast<std::uint16_t>(place), table.data()});
  }
  return steps;
}

void TurnsDomain::find_orbits() {
  std::vector<bool> is_seen(puzzle_.places());
  for (std::size_t first = 0; first < puzzle_.places(); ++first) {
    if (is_seen[first]) continue;
    std::vector<std::uint16_t>& orbit = orbits_.emplace_back(1, first);
    is_seen[first] = true;
    for (std::size_t at = 0; at < orbit.size(); ++at) {
      for (const Turn& turn : turns_) {
        const std::uint16_t next = turn.sources[orbit[at]];
        if (!is_seen[next]) orbit.push_back(next);
        is_seen[next] = true;
      }
    }
    std::ranges::sort(orbit);
  }
}

void TurnsDomain::find_group() {
  constexpr std::int64_t kMostEffort = 500'000'000;
  const std::vector<bool> all(puzzle_.places(), true);
  const Shapes::Size whole = Shapes(*this, puzzle_.start, all, false).size();
  state_bound_ = whole.states;

  std::vector<bool> kept(puzzle_.places());
  for (const std::vector<std::uint16_t>& orbit : orbits_) {
    std::vector<bool> alone(puzzle_.places());
    for (const std::uint16_t place : orbit) alone[place] = true;
    const bool has_one_shape = Shapes(*this, puzzle_.start, alone, false).size().shapes == 1;
    for (const std::uint16_t place : orbit) kept[place] = has_one_shape;
  }
  Shapes shapes(*this, puzzle_.start, kept, false);
  const VoltageGraph graph = shapes.list(nullptr);
  const auto group = StabilizerChain::of(graph.voltages, graph.voltages[0].size(), kMostEffort);
  if (!group) return;
  const auto goal = shapes.locate(puzzle_.goal);
  is_goal_in_group_ = goal && group->number_of(goal->second);
  is_group_ = whole.shapes == 1 && puzzle_.forbidden.empty();
  if (is_group_) state_bound_ = group->order();
  const auto is_identity = [](const DigitTable::Entry& edge) { return edge.carry == 0; };
  children_differ_ = is_group_ && graph.voltages.size() == turns_.size() + 1 &&
                     std::ranges::none_of(graph.edges.entries, is_identity);
}

State TurnsDomain::pack(const Permutations::Position& position) const {
  State state(words());
  for (std::size_t place = 0; place < position.size(); ++place) {
    const auto [value, orientation] = position[place];
    layout_.set(state, place, value * puzzle_.orientations[place] + orientation);
  }
  return state;
}

Permutations::Position TurnsDomain::unpack(StateView state) const {
  Permutations::Position position(puzzle_.places());
  for (std::size_t place = 0; place < position.size(); ++place) {
    position[place].value = layout_.get(state, place) / puzzle_.orientations[place];
    position[place].orientation = layout_.get(state, place) % puzzle_.orientations[place];
  }
  return position;
}

void TurnsDomain::expand(StateBatch states, Direction direction, Children& children) const {
  std::array<std::uint32_t, Permutations::kMostPlaces> codes{};
  std::vector<State> made;
  State child;
  const auto is_forbidden = [&](const auto& rule) {
    return layout_.get(child, rule.first) / puzzle_.orientations[rule.first] == rule.second;
  };
  for_each_state(states, words(), [&](StateView state) {
    for (std::size_t place = 0; place < puzzle_.places(); ++place)
      codes[place] = layout_.get(state, place);
    const auto make = [&](std::size_t move, std::span<Word> next) {
      apply(direction == Direction::forward ? move : inverses_[move], codes.data(),
            [&](std::size_t place, std::uint32_t code) { layout_.set(next, place, code); });
    };
    if (children_differ_) {
      for (std::size_t move = 0; move < forward_turns_; ++move) make(move, children.add(state));
      return;
    }
    made.assign(1, to_state(state));
    for (std::size_t move = 0; move < forward_turns_; ++move) {
      make(move, child = made.front());
      if (std::ranges::count(made, child) == 0 &&
          std::ranges::none_of(puzzle_.forbidden, is_forbidden))
        children.add(made.emplace_back(child));
    }
  });
}

}  // namespace geodesic

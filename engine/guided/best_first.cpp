#include "engine/guided/best_first.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace geodesic {
namespace {

// Efforts, in about nanoseconds.
constexpr std::uint64_t kEntryEffort = 80;
constexpr std::uint64_t kStepEffort = 4;

// How far uphill the moves near the last one are followed before the others get their turn.
constexpr Estimate kDelay = 6;

// Finding a state costs more as the table outgrows each cache.
std::uint64_t lookup_effort(std::size_t states, std::size_t words) {
  return 30 + words / 2 + 25 * std::bit_width(states >> 14);
}

// A path as the words that each move changes, which suits wide states.
class ChangedWords {
 public:
  ChangedWords(State start, MemoryBudget& budget) : start_(std::move(start)), memory_(budget) {}

  void add(StateView before, StateView after) {
    for_each_differing_word(before, after, [&](std::size_t index) {
      memory_.make_room(changes_);
      changes_.push_back({after[index], static_cast<std::uint32_t>(index), false});
    });
    changes_.back().ends_move = true;
  }

  Path take_path() {
    return [start = start_, changes = std::make_shared<std::vector<Change>>(std::move(changes_))](
               const auto& visit) {
      State state = start;
      visit(state);
      for (const Change& change : *changes) {
        state[change.index] = change.word;
        if (change.ends_move) visit(state);
      }
    };
  }

 private:
  struct Change {
    Word word;
    std::uint32_t index;
    bool ends_move;
  };

  State start_;
  Reservation memory_;
  std::vector<Change> changes_;
};

}  // namespace

Guidance::Guidance(const HeuristicOffer* offer, Runtime& runtime) {
  if (offer == nullptr) {
    heuristic = std::make_shared<NoEstimate>();
    return;
  }
  runtime.spend(offer->build_effort);
  if (offer->build_selector) {
    selector = offer->build_selector(runtime);
  } else {
    heuristic = offer->build(runtime);
  }
}

BestFirst::BestFirst(const Problem& problem, Guidance& guidance, Weights weights,
                     std::uint64_t longest, Runtime& runtime, Outcome& outcome)
    : problem_(problem),
      guidance_(guidance),
      weights_(weights),
      longest_(longest),
      runtime_(runtime),
      outcome_(outcome),
      states_(runtime.memory(), problem.start),
      nodes_memory_(runtime.memory()),
      open_(runtime.memory()),
      state_(problem.start),
      parent_(problem.start),
      children_(state_.size(), [this](StateBatch batch) {
        for_each_state(batch, state_.size(), [&](StateView child) {
          runtime_.spend(4 * problem_.domain->layout().variables());
          const Estimate estimate =
              guidance_.heuristic->after(state_, nodes_[current_].estimate, child);
          if (const std::optional<Id> id = reach(child, estimate)) open(*id, child);
        });
      }) {
  runtime.poll();
  const Estimate estimate = guidance.selector ? guidance.selector->stand_at(state_)
                                              : guidance.heuristic->estimate(state_);
  if (estimate >= Heuristic::kDeadEnd) return;
  if (outcome.lower_bound < estimate) outcome.lower_bound = estimate;
  nodes_memory_.make_room(nodes_);
  nodes_.push_back({0, 0, estimate});
  open(0, state_);
}

BestFirst::End BestFirst::run(std::uint64_t most_effort) {
  const std::uint64_t effort_before = runtime_.effort();
  auto bound = static_cast<std::int64_t>(outcome_.lower_bound);
  // The least estimate so far shows how near the goal is, and its last steps down how quickly the
  // search gets nearer. A* may dive at any time, so it never counts itself hopeless.
  constexpr double kWorstForecast = 16;
  std::vector<std::pair<std::uint64_t, Estimate>> nearest{
      {effort_before, nodes_.empty() ? 0 : nodes_[0].estimate}};
  const auto forecast = runtime_.expect([&] {
    const std::uint64_t halfway = std::midpoint(effort_before, runtime_.effort());
    const Estimate then =
        std::ranges::upper_bound(nearest, std::pair(halfway, Heuristic::kDeadEnd))[-1].second;
    const Estimate now = nearest.back().second;
    return runtime_.effort() * std::min(kWorstForecast, 1 + now / (2.0 * (then - now) + 1));
  });
  while (!open_.empty()) {
    if (runtime_.effort() - effort_before > most_effort) return End::out_of_effort;
    runtime_.poll();
    runtime_.spend(kEntryEffort + kStepEffort * states_.take_steps());
    const auto [priority, entry] = open_.pop();
    const Node node = nodes_[entry.state];
    if (entry.depth != node.depth) continue;
    if (is_exact() && priority.sum > bound) {
      outcome_.lower_bound = bound = priority.sum;
    }
    if (is_exact() && std::cmp_greater(bound, longest_)) {
      was_cut_short_ = true;
      break;
    }
    runtime_.progress(bound, states_.size());
    if (node.estimate < nearest.back().second)
      nearest.emplace_back(runtime_.effort(), node.estimate);

    stand_at(entry.state);
    if (node.estimate == 0 && problem_.reaches_goal_at(state_)) return End::found;
    if (guidance_.selector) {
      make_next_child(priority.estimate - node.estimate, entry);
    } else {
      make_all_children();
    }
  }
  return End::exhausted;
}

void BestFirst::report(bool wants_path) {
  const auto forecast = runtime_.expect([&] { return runtime_.effort(); });
  std::vector<Id> trail;
  Reservation trail_memory(runtime_.memory());
  for (Id id = current_; id != 0; id = nodes_[id].parent) {
    trail_memory.make_room(trail);
    trail.push_back(id);
  }
  if (wants_path) {
    ChangedWords changes(problem_.start, runtime_.memory());
    State before = problem_.start;
    State after = before;
    std::ranges::reverse(trail);
    for (const Id id : trail) {
      states_.read(id, {after.data(), after.size()});
      changes.add(before, after);
      before.swap(after);
    }
    outcome_.path = changes.take_path();
  }
  outcome_.status = Status::solved;
  outcome_.length = trail.size();
  outcome_.optimal = outcome_.length == outcome_.lower_bound;
}

void BestFirst::stand_at(Id id) {
  if (id == current_) return;
  current_ = id;
  states_.read(id, {state_.data(), state_.size()});
  runtime_.spend(lookup_effort(states_.size(), state_.size()));
  if (guidance_.selector) guidance_.selector->stand_at(state_);
}

void BestFirst::make_all_children() {
  ++outcome_.cost.expanded;
  problem_.domain->expand(state_, Direction::forward, children_);
  children_.flush();
}

void BestFirst::make_next_child(Estimate change, Entry entry) {
  const bool is_near = entry.moves == Moves::near;
  if (change == -1 && entry.bookmark == 0 && is_near == prefers_near_moves())
    ++outcome_.cost.expanded;
  if (is_near) states_.read(nodes_[current_].parent, {parent_.data(), parent_.size()});
  const auto next = [&] {
    child_ = state_;
    const std::span child(child_.data(), child_.size());
    return is_near ? guidance_.selector->next_near(parent_, change, entry.bookmark, child)
                   : guidance_.selector->next(change, entry.bookmark, child);
  };
  while (next()) {
    if (const std::optional<Id> id = reach(child_, nodes_[current_].estimate + change)) {
      enqueue(change, entry);
      open(*id, child_);
      return;
    }
  }
  entry.bookmark = 0;
  if (change < 1) enqueue(change + 1, entry);
}

// The child's number, if it is to be searched from: it is new, or this way to it is shorter.
std::optional<BestFirst::Id> BestFirst::reach(StateView child, Estimate estimate) {
  ++outcome_.cost.generated;
  if (estimate >= Heuristic::kDeadEnd) return std::nullopt;
  runtime_.spend(lookup_effort(states_.size(), child.size()));
  const Node node{current_, nodes_[current_].depth + 1, estimate};
  const auto [id, is_new] = states_.insert(child, current_, state_);
  if (is_new) {
    nodes_memory_.make_room(nodes_);
    nodes_.push_back(node);
    return id;
  }
  if (node.depth >= nodes_[id].depth) return std::nullopt;
  if (!is_exact()) {
    // The shortcut shortens the path in the end, but is not worth searching again for.
    nodes_[id].parent = current_;
    return std::nullopt;
  }
  nodes_[id] = node;
  return id;
}

void BestFirst::open(Id id, StateView state) {
  const Node& node = nodes_[id];
  if (guidance_.selector) {
    const bool is_lowest = node.estimate < least_estimate_;
    if (is_lowest) least_estimate_ = node.estimate;
    enqueue(-1, {id, node.depth, is_lowest || !prefers_near_moves() ? Moves::all : Moves::all_later,
                 0});
    if (prefers_near_moves()) enqueue(-1, {id, node.depth, Moves::near, 0});
    return;
  }
  // A state that is not a goal is a move away at least.
  const bool looks_solved = node.estimate == 0 && !problem_.reaches_goal_at(state);
  enqueue(node.depth, looks_solved ? 1 : node.estimate, {id, node.depth, Moves::all, 0});
}

void BestFirst::enqueue(Estimate change, const Entry& entry) {
  enqueue(entry.depth + 1, nodes_[entry.state].estimate + change, entry);
}

void BestFirst::enqueue(Estimate depth, Estimate estimate, const Entry& entry) {
  if (!is_exact() && std::cmp_greater(depth + estimate, longest_)) {
    was_cut_short_ = true;
    return;
  }
  const Estimate delayed = estimate + (entry.moves == Moves::all_later ? kDelay : 0);
  const std::int64_t sum =
      std::int64_t{weights_.depth} * depth + std::int64_t{weights_.estimate} * delayed;
  open_.push({sum, estimate}, entry);
}

}  // namespace geodesic

#include "puzzles/families/tokens/anytime/router.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace geodesic {
namespace {

constexpr int kLabelBits = 24;
constexpr std::uint32_t kNoParent = UINT32_MAX;

}  // namespace

std::optional<std::size_t> Router::plan(Route& route, std::span<const Target> targets,
                                        int most_moves) {
  if (++search_ == 0) {
    cells_.assign(cells_.size(), {});
    ++search_;
  }
  const Vertex start = route.steps.front().vertex;
  colour_ = board_.start_on(start);
  targets_ = targets;
  most_moves_ = most_moves;
  first_estimate_ = estimate(start);
  if (first_estimate_ > most_moves) return std::nullopt;
  intervals_.clear();
  labels_.clear();
  heap_.clear();
  open({start, split(start).first, 0, 0, kNoParent, false, 0}, first_estimate_);
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, std::greater());
    const std::uint32_t number = heap_.back() % (1 << kLabelBits);
    heap_.pop_back();
    const Label& label = labels_[number];
    if (!label.is_end) {
      expand(number);
    } else if (trace(label.parent, route)) {
      route.goal = label.vertex;
      return label.interval;
    } else {
      break;
    }
  }
  return std::nullopt;
}

int Router::estimate(Vertex vertex) {
  Cell& cell = cells_[vertex];
  if (std::exchange(cell.estimated_in, search_) == search_) return cell.estimate;
  cell.estimate = INT32_MAX;
  for (const auto& [ball, further] : targets_)
    cell.estimate = std::min(cell.estimate, ball->distance_from(vertex) + further);
  runtime_.spend(15 * targets_.size());
  return cell.estimate;
}

const Router::Cell& Router::split(Vertex vertex) {
  Cell& cell = cells_[vertex];
  if (std::exchange(cell.split_in, search_) == search_) return cell;
  changes_.clear();
  int total = 0;
  for (const Vertex near : board_.near(vertex)) {
    for (const auto& [from, until, token] : schedule_.stays_on(near)) {
      const int toll = price * sixteenths[token] / 16 + surcharges[token];
      if (from > 0) changes_.emplace_back(from, toll);
      if (from == 0) total += toll;
      if (until < 1) changes_.emplace_back(until, -toll);
    }
  }
  std::ranges::sort(changes_, {}, &std::pair<double, int>::first);
  cell.first = intervals_.size();
  intervals_.push_back({0, 1, 2, total, 0});
  for (std::size_t at = 0; at < changes_.size(); ++at) {
    const double time = changes_[at].first;
    total += changes_[at].second;
    Interval& last = intervals_.back();
    if ((at + 1 < changes_.size() && changes_[at + 1].first == time) || total == last.price)
      continue;
    last.until = time;
    intervals_.push_back({time, 1, 2, total, std::max(total - last.price, 0)});
  }
  cell.end = intervals_.size();
  runtime_.spend(10 * board_.near(vertex).size() + 25 * changes_.size());
  return cell;
}

// Ties go to the label that is nearer its goal, and then by chance.
void Router::open(const Label& label, int estimate) {
  if (labels_.size() == 1 << kLabelBits) return;
  const std::int64_t gain = first_estimate_ - estimate;
  const std::uint64_t total =
      std::clamp<std::int64_t>(label.cost - gain * kMoveCost, 0, (1 << 20) - 1);
  const std::uint64_t nearness = std::clamp<std::int64_t>(60'000 - gain, 0, 65'535);
  heap_.push_back(((total << 16 | nearness) << 4 | rng_.below(16)) << kLabelBits | labels_.size());
  std::ranges::push_heap(heap_, std::greater());
  memory_.make_room(labels_);
  labels_.push_back(label);
  runtime_.spend(50);
}

void Router::expand(std::uint32_t number) {
  const Label label = labels_[number];
  if (intervals_[label.interval].earliest <= label.time) return;
  intervals_[label.interval].earliest = label.time;
  const Interval here = intervals_[label.interval];

  if (label.interval + 1 == cells_[label.vertex].end) {
    for (std::uint32_t target = 0; target < targets_.size(); ++target) {
      const auto [ball, further] = targets_[target];
      if (ball->goal != label.vertex || label.moves + further > most_moves_) continue;
      open({label.vertex, target, label.cost, label.moves, number, true, 1}, further);
    }
  } else if (const Interval& next = intervals_[label.interval + 1]; next.earliest > here.until) {
    open({label.vertex, label.interval + 1, label.cost + next.rise, label.moves, number, false,
          here.until},
         estimate(label.vertex));
  }

  for (const SlideBoard::Arc arc : board_.arcs(label.vertex)) {
    const Vertex to = board_.head(arc);
    if (!board_.carries(arc, colour_) || estimate(to) >= most_moves_ - label.moves) continue;
    const Cell& cell = split(to);
    for (std::uint32_t at = cell.first; at < cell.end && intervals_[at].from < here.until; ++at) {
      const Interval& there = intervals_[at];
      const double time = std::max(label.time, there.from);
      if (there.until <= time || there.earliest <= time) continue;
      // A token that is in the way at both ends is likely one that has been paid for.
      const int toll = there.price - std::min(there.price, here.price) / 2;
      open({to, at, label.cost + kMoveCost + toll, label.moves + 1, number, false, time},
           cell.estimate);
    }
  }
}

// Each move gets a time within the window that the labels leave it, mostly at about the same share.
bool Router::trace(std::uint32_t last, Route& route) {
  windows_.clear();
  route.steps.resize(labels_[last].moves + 1);
  double latest = 1;
  for (const Label* label = &labels_[last]; label->parent != kNoParent;
       label = &labels_[label->parent]) {
    const Label& parent = labels_[label->parent];
    if (parent.moves == label->moves) continue;
    route.steps[label->moves].vertex = label->vertex;
    latest =
        std::min({latest, intervals_[label->interval].until, intervals_[parent.interval].until});
    windows_.emplace_back(label->time, latest);
  }
  std::ranges::reverse(windows_);
  const double common = rng_.one_in(4) ? 0 : 0.95;
  const double share = rng_.fraction();
  changes_.clear();
  for (const auto& [from, until] : windows_) {
    changes_.emplace_back(
        from + (until - from) * (0.02 + 0.96 * std::lerp(rng_.fraction(), share, common)), 0);
    is_crowded_ = is_crowded_ || until - from < 1e-11;
  }
  std::ranges::sort(changes_);
  for (std::size_t move = 0; move < windows_.size(); ++move) {
    const double time = route.steps[move + 1].time = changes_[move].first;
    if (time > std::max(route.steps[move].time, windows_[move].first) &&
        time < windows_[move].second)
      continue;
    is_crowded_ = true;
    return false;
  }
  return true;
}

}  // namespace geodesic

#include "puzzles/families/tokens/heuristics/incremental.h"

#include <algorithm>

namespace geodesic {

Estimate NearestBound::estimate() const {
  return static_cast<Estimate>(std::min<std::int64_t>(sum_, Heuristic::kDeadEnd));
}

bool NearestBound::changes_by(Estimate change, Vertex from, Vertex to, Colour colour) {
  effort_ += 10;
  const std::size_t team = *distances_->team_of(from, colour);
  return *distances_->from(to, team) - *distances_->from(from, team) == change;
}

std::int64_t NearestBound::cost(Vertex vertex, Colour colour) const {
  const std::optional<std::size_t> team = distances_->team_of(vertex, colour);
  return team ? *distances_->from(vertex, *team) : Heuristic::kDeadEnd;
}

MatchingBound::MatchingBound(std::shared_ptr<const GoalDistances> distances)
    : distances_(std::move(distances)) {
  for (std::size_t team = 0; team < distances_->teams(); ++team) {
    const std::vector<Vertex>& goals = distances_->goals(team);
    Assignment& assignment = assignments_.emplace_back(goals.size());
    for (std::size_t column = 0; column < goals.size(); ++column) {
      assignment.place(distances_->from(goals[column], team), column);
    }
  }
}

void MatchingBound::lift(Vertex vertex, Colour colour) {
  if (std::erase_if(strays_, [&](const Stray& stray) { return stray.vertex == vertex; }) != 0)
    return;
  const std::size_t team = *distances_->team_of(vertex, colour);
  sum_ -= assignments_[team].cost();
  assignments_[team].remove(distances_->from(vertex, team));
  sum_ += assignments_[team].cost();

  const auto heir = std::ranges::find(strays_, std::optional(team), &Stray::team);
  if (heir == strays_.end()) return;
  assign(heir->vertex, team);
  strays_.erase(heir);
}

void MatchingBound::put(Vertex vertex, Colour colour) {
  const std::optional<std::size_t> team = distances_->team_of(vertex, colour);
  if (team && !assignments_[*team].is_full()) {
    assign(vertex, *team);
  } else {
    strays_.push_back({vertex, team});
  }
}

bool MatchingBound::changes_by(Estimate change, Vertex from, Vertex to, Colour colour) {
  const std::size_t team = *distances_->team_of(from, colour);
  Assignment& assignment = assignments_[team];
  // A slide adds one at most, so a change past 0 needs no closer look.
  const Estimate found = assignment.change_if(distances_->from(from, team),
                                              distances_->from(to, team), std::min(change, 0));
  effort_ += assignment.take_effort();
  return change > 0 ? found > 0 : found == change;
}

std::size_t MatchingBound::bytes() const {
  std::size_t bytes = 0;
  for (const Assignment& assignment : assignments_) bytes += assignment.bytes();
  return bytes;
}

void MatchingBound::assign(Vertex vertex, std::size_t team) {
  Assignment& assignment = assignments_[team];
  sum_ -= assignment.cost();
  assignment.add(distances_->from(vertex, team));
  sum_ += assignment.cost();
  effort_ += assignment.take_effort();
}

}  // namespace geodesic

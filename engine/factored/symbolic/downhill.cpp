#include "engine/factored/symbolic/distance_diagram.h"

#include <algorithm>
#include <stdexcept>

namespace geodesic {
namespace {

class DownhillWalk {
 public:
  DownhillWalk(const DistanceDiagram& diagram, const std::vector<Rule>& rules, Valuation start)
      : levels_(diagram.levels),
        state_(std::move(start)),
        level_of_(state_.size()),
        rules_from_(state_.size()),
        taken_(state_.size()),
        tried_(state_.size()) {
    std::uint32_t node = 0;
    for (int level = static_cast<int>(levels_.size()) - 1; level >= 0; --level) {
      const std::uint32_t variable = levels_[level].variable;
      level_of_[variable] = level;
      rules_from_[variable].resize(levels_[level].range);
      taken_[level] = &levels_[level].of(node)[state_[variable]];
      node = taken_[level]->node;
    }
    for (const Rule& rule : rules) {
      rules_from_[rule.changes[0].variable][rule.changes[0].from].push_back(&rule);
    }
  }

  const Valuation& state() const { return state_; }

  void step() {
    for (std::size_t variable = 0; variable < state_.size(); ++variable) {
      for (const Rule* rule : rules_from_[variable][state_[variable]]) {
        if (rule->applies_to(state_) && take_if_nearer(*rule)) return;
      }
    }
    throw std::logic_error("no move leads nearer to the goal");
  }

 private:
  // Only the stretch of the diagram where the two states' ways differ is read.
  bool take_if_nearer(const Rule& rule) {
    int highest = 0;
    int lowest = static_cast<int>(levels_.size());
    for (const Rule::Change& change : rule.changes) {
      state_[change.variable] = change.to;
      highest = std::max(highest, level_of_[change.variable]);
      lowest = std::min(lowest, level_of_[change.variable]);
    }
    std::uint32_t node = highest + 1U == levels_.size() ? 0 : taken_[highest + 1]->node;
    Integer change;
    int level = highest;
    for (;; --level) {
      tried_[level] = &levels_[level].of(node)[state_[levels_[level].variable]];
      node = tried_[level]->node;
      change += tried_[level]->weight;
      change -= taken_[level]->weight;
      if (node == DistanceDiagram::kNone || (level <= lowest && node == taken_[level]->node)) break;
    }
    if (node != DistanceDiagram::kNone && change < 0) {
      std::copy(tried_.begin() + level, tried_.begin() + highest + 1, taken_.begin() + level);
      return true;
    }
    for (const Rule::Change& undone : rule.changes) state_[undone.variable] = undone.from;
    return false;
  }

  const std::vector<DistanceDiagram::Level>& levels_;
  Valuation state_;
  std::vector<int> level_of_;
  std::vector<std::vector<std::vector<const Rule*>>> rules_from_;  // by first change
  std::vector<const DistanceDiagram::Edge*> taken_, tried_;        // by level
};

}  // namespace

void walk_downhill(const DistanceDiagram& to_goal, const std::vector<Rule>& rules, Valuation start,
                   absl::FunctionRef<void(const Valuation&)> visit) {
  Integer left = to_goal.distance_of(start).value();
  DownhillWalk walker(to_goal, rules, std::move(start));
  for (visit(walker.state()); left > 0; --left) {
    walker.step();
    visit(walker.state());
  }
}

}  // namespace geodesic

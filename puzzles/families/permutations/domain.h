#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "engine/group/stabilizer_chain.h"
#include "engine/model/problem.h"
#include "puzzles/families/permutations/permutations.h"

namespace geodesic {

// A variable for each place. Its code is the value times the place's orientations, plus the
// piece's.
class TurnsDomain final : public Domain {
 public:
  explicit TurnsDomain(Permutations puzzle);

  const Layout& layout() const override { return layout_; }
  bool reversible() const override { return turns_.size() == forward_turns_; }
  double state_bound() const override { return state_bound_; }
  void expand(StateBatch states, Direction direction, Children& children) const override;

  const Permutations& puzzle() const { return puzzle_; }
  State pack(const Permutations::Position& position) const;
  Permutations::Position unpack(StateView state) const;

  // The different moves that do something, and then any further turns that undo them.
  std::span<const Turn> turns() const { return turns_; }
  std::span<const Turn> forward_turns() const { return turns().first(forward_turns_); }
  const std::vector<std::uint32_t>& inverses() const { return inverses_; }

  // The sets of places that a piece can travel between.
  const std::vector<std::vector<std::uint16_t>>& orbits() const { return orbits_; }

  // Calls set(place, code) for the places that a turn changes.
  template <class Code, class Set>
  void apply(std::size_t turn, const Code* codes, Set set) const {
    for (const Step& step : steps_[turn]) set(step.to, step.twisted[codes[step.from]]);
  }

  // Whether each element of the moves' group gives another state, and none is forbidden.
  bool is_group() const { return is_group_; }

  // False only if the goal is proven out of reach, by the orbits whose pieces all differ.
  bool is_goal_in_group() const { return is_goal_in_group_; }

 private:
  struct Step {
    std::uint16_t from, to;
    const std::uint16_t* twisted;  // by code
  };

  void find_turns();
  void find_orbits();
  void find_group();
  std::vector<Step> steps_of(const Turn& turn);

  Permutations puzzle_;
  Layout layout_;
  std::vector<Turn> turns_;
  std::size_t forward_turns_ = 0;
  std::vector<std::uint32_t> inverses_;
  std::map<std::pair<int, int>, std::vector<std::uint16_t>> twisted_;  // by orientations and twist
  std::vector<std::vector<Step>> steps_;
  std::vector<std::vector<std::uint16_t>> orbits_;
  double state_bound_ = 1;
  bool is_group_ = false, is_goal_in_group_ = true;
  bool children_differ_ = false;  // from each other and from their parent
};

// Tables of the distances of a few pieces at a time, in several sizes.
std::vector<HeuristicOffer> offer_patterns(const std::shared_ptr<const TurnsDomain>& domain);

}  // namespace geodesic

#include "puzzles/towers/legal_states.h"

#include <span>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/towers/referee.h"

namespace geodesic {
namespace {

// Adds one size at a time, and turns back as soon as a disk does not fit.
class PositionLister {
 public:
  PositionLister(const TowersDomain& domain, const StateVisitor& visit, Runtime& runtime)
      : domain_(domain),
        towers_(domain.towers()),
        visit_(visit),
        runtime_(runtime),
        state_(domain.words()),
        stacks_(towers_.sizes + 1, Towers::Stacks(towers_.pegs.size())) {}

  // Returns whether to go on.
  bool list_from(std::uint32_t size) {
    if (size == towers_.sizes) return visit_(state_);
    runtime_.poll();
    for (std::uint32_t number = 0; number < domain_.arrangements().count(); ++number) {
      Towers::Stacks& stacks = stacks_[size + 1] = stacks_[size];
      if (!domain_.insert(stacks, size, number) || !may_become_legal(stacks, size)) continue;
      domain_.layout().set(state_, size, number);
      if (!list_from(size + 1)) return false;
    }
    return true;
  }

 private:
  bool may_become_legal(const Towers::Stacks& stacks, std::uint32_t largest) const {
    const bool can_be_parted = !towers_.stacks_are_sorted() && largest + 1 < towers_.sizes;
    for (Peg peg = 0; peg < stacks.size(); ++peg) {
      for (std::size_t height = 0; height < stacks[peg].size(); ++height) {
        const Misfit misfit =
            misfit_of(towers_, stacks[peg][height], peg, std::span(stacks[peg]).first(height));
        if (misfit != Misfit::none && (misfit != Misfit::rainbow || !can_be_parted)) return false;
      }
    }
    return true;
  }

  const TowersDomain& domain_;
  const Towers& towers_;
  const StateVisitor& visit_;
  Runtime& runtime_;
  State state_;
  std::vector<Towers::Stacks> stacks_;  // by how many sizes they hold
};

}  // namespace

StateLister legal_states(const std::shared_ptr<const TowersDomain>& domain) {
  return [domain](const StateVisitor& visit, Runtime& runtime) {
    PositionLister(*domain, visit, runtime).list_from(0);
  };
}

}  // namespace geodesic

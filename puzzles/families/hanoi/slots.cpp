#include "puzzles/families/hanoi/slots.h"

#include <array>
#include <utility>

#include "puzzles/families/hanoi/referee.h"
#include "puzzles/scene/scene.h"

namespace geodesic {

Slots::Slots(std::shared_ptr<const HanoiDomain> domain)
    : domain_(std::move(domain)),
      hanoi_(domain_->hanoi()),
      height_(std::min(hanoi_.disks(), std::ranges::max(hanoi_.limits).capacity)),
      layout_(hanoi_.pegs.size() * height_, kinds() + 1) {}

void Slots::expand(StateBatch states, Direction direction, Children& children) const {
  for_each_state(states, words(), [&](StateView state) {
    for (const State& child : domain_->neighbours(domain_->pack(unpack(state)), direction)) {
      children.add(pack(domain_->unpack(child)));
    }
  });
}

Hanoi::Disk Slots::disk_of(std::uint32_t kind) const {
  return {kind / faces() / colours(), kind / faces() % colours(), kind % faces()};
}

std::uint32_t Slots::value_of(Hanoi::Disk disk) const {
  return (disk.size * colours() + disk.colour) * faces() + disk.face + 1;
}

State Slots::pack(const Hanoi::Stacks& stacks) const {
  State state(words());
  for (Peg peg = 0; peg < stacks.size(); ++peg) {
    for (std::uint32_t level = 0; level < stacks[peg].size(); ++level) {
      layout_.set(state, slot(peg, level), value_of(stacks[peg][level]));
    }
  }
  return state;
}

Hanoi::Stacks Slots::unpack(StateView state) const {
  Hanoi::Stacks stacks(hanoi_.pegs.size());
  for (std::uint32_t variable = layout_.variables(); variable-- > 0;) {
    const std::uint32_t value = layout_.get(state, variable);
    if (value != 0) stacks[variable / height_].push_back(disk_of(value - 1));
  }
  return stacks;
}

std::vector<Rule> Slots::rules() const {
  check_drawable(kinds(), Rule::kLargestRange - 1, "kinds of disk to play with");
  std::vector<Rule> rules;
  for (const auto& [from, to] : hanoi_.arcs) {
    for (std::uint32_t kind = 0; kind < kinds(); ++kind) {
      Hanoi::Disk turned = disk_of(kind);
      turned.face = (turned.face + 1) % faces();
      if (misfit_of(hanoi_, turned, to, {}) != Misfit::none) continue;
      for (std::uint32_t lands = 0; lands < capacity(to); ++lands) {
        const std::vector<Rule::Test> beneath = tests_beneath(turned, to, lands);
        for (std::uint32_t leaves = 0; leaves < capacity(from); ++leaves) {
          if (leaves + lands >= hanoi_.disks()) break;
          Rule& rule = rules.emplace_back(
              Rule{beneath,
                   {{slot(from, leaves), kind + 1, 0}, {slot(to, lands), 0, value_of(turned)}}});
          if (leaves + 1 < height_) rule.tests.push_back({slot(from, leaves + 1), 1});
        }
      }
    }
  }
  return rules;
}

std::vector<Rule::Test> Slots::tests_beneath(Hanoi::Disk disk, Peg peg, std::uint32_t lands) const {
  Word directly = 0;
  Word lower = 0;
  for (std::uint32_t kind = 0; kind < kinds(); ++kind) {
    const Misfit misfit = misfit_of(hanoi_, disk, peg, std::array{disk_of(kind)});
    if (misfit == Misfit::none) directly |= Word{2} << kind;
    if (misfit != Misfit::size) lower |= Word{2} << kind;
  }
  std::vector<Rule::Test> tests;
  for (std::uint32_t level = lands; level-- > 0;) {
    tests.push_back({slot(peg, level), level + 1 == lands ? directly : lower});
    if (hanoi_.stacks_are_sorted()) break;
  }
  return tests;
}

}  // namespace geodesic

#include "engine/group/stabilizer_chain.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace geodesic {
namespace {

using Level = StabilizerChain::Level;

// Takes out one level's representative, and returns its digit.
std::optional<std::uint16_t> sift(GroupElement& element, const Level& level) {
  const std::uint16_t digit = level.digits[element[level.point]];
  if (digit == Level::kOutside) return std::nullopt;
  if (element[level.point] != level.point)
    element = product(std::move(element), level.inverses[digit]);
  return digit;
}

}  // namespace

// Knuth's form of the algorithm, from "Efficient representation of perm groups".
class StabilizerChain::Builder {
 public:
  Builder(std::size_t points, std::int64_t effort)
      : levels(points), effort_left(effort), generators_(points) {
    for (std::size_t point = 0; point < points; ++point) {
      levels[point].point = point;
      levels[point].digits.assign(points, Level::kOutside);
      represent(levels[point], identity_on(points));
    }
  }

  // `element` fixes the points before `depth`.
  void add(const GroupElement& element, std::size_t depth) {
    if (is_member(element, depth)) return;
    Level& level = levels[depth];
    generators_[depth].push_back(element);
    const std::size_t known = level.representatives.size();
    for (std::size_t at = 0; at < level.representatives.size() && effort_left > 0; ++at) {
      const std::span all(generators_[depth]);
      for (const GroupElement& generator : at < known ? all.last(1) : all) {
        GroupElement next = product(level.representatives[at], generator);
        if (sift(next, level)) {
          add(next, depth + 1);
        } else {
          represent(level, std::move(next));
        }
      }
    }
  }

  std::vector<Level> levels;
  std::int64_t effort_left;

 private:
  static void represent(Level& level, GroupElement element) {
    level.digits[element[level.point]] = level.representatives.size();
    level.inverses.push_back(inverse_of(element));
    level.representatives.push_back(std::move(element));
  }

  bool is_member(GroupElement element, std::size_t depth) {
    effort_left -= 4 * element.size();
    return std::ranges::all_of(std::span(levels).subspan(depth), [&](const Level& level) {
      if (element[level.point] != level.point) effort_left -= element.size() / 2;
      return sift(element, level).has_value();
    });
  }

  std::vector<std::vector<GroupElement>> generators_;  // by level
};

std::optional<StabilizerChain> StabilizerChain::of(std::span<const GroupElement> generators,
                                                   std::size_t points, std::int64_t most_effort) {
  Builder builder(points, most_effort);
  for (const GroupElement& generator : generators) builder.add(generator, 0);
  if (builder.effort_left <= 0) return std::nullopt;

  StabilizerChain chain;
  chain.points_ = points;
  chain.levels_ = std::move(builder.levels);
  std::erase_if(chain.levels_, [](const Level& level) { return level.inverses.size() == 1; });
  if (chain.order() > 1e19) return chain;  // no use is made of its numbers

  // The least representatives keep the later points in order, so their products differ little.
  for (auto level = chain.levels_.begin(); level != chain.levels_.end(); ++level) {
    for (std::size_t digit = 0; digit < level->inverses.size(); ++digit) {
      GroupElement& least = level->representatives[digit];
      for (const Level& later : std::span(level + 1, chain.levels_.end())) {
        const auto image = [&](const GroupElement& other) { return least[other[later.point]]; };
        least = product(*std::ranges::min_element(later.representatives, {}, image), least);
      }
      level->inverses[digit] = inverse_of(least);
    }
  }
  return chain;
}

double StabilizerChain::order() const {
  double order = 1;
  for (const Level& level : levels_) order *= level.inverses.size();
  return order;
}

std::optional<std::uint64_t> StabilizerChain::number_of(GroupElement element) const {
  std::uint64_t number = 0;
  for (const Level& level : levels_) {
    const std::optional<std::uint16_t> digit = sift(element, level);
    if (!digit) return std::nullopt;
    number = number * level.inverses.size() + *digit;
  }
  return std::ranges::is_sorted(element) ? std::optional(number) : std::nullopt;
}

GroupElement StabilizerChain::element(std::uint64_t number) const {
  GroupElement element = identity_on(points_);
  for (const Level& level : std::views::reverse(levels_)) {
    element = product(std::move(element), level.representatives[number % level.inverses.size()]);
    number /= level.inverses.size();
  }
  return element;
}

}  // namespace geodesic

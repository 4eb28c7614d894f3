#include "engine/breadth_first/dense/geometry.h"

#include <algorithm>
#include <cmath>

namespace geodesic {
namespace {

constexpr double kMostKeys = 0x1p63;

// A small space gets small blocks, so that it still has many to share among threads.
double block_words_for(const Layout& layout, const Digits& bit) {
  const double words = layout.combinations() / static_cast<double>(bit.count());
  return std::min<double>(Geometry::kMostBlockWords, std::sqrt(words));
}

}  // namespace

bool Digits::Effect::allows(const Values& values) const {
  return std::ranges::all_of(
      tests, [&](const Rule::Test& test) { return test.passes(values[test.variable]); });
}

Digits::Digits(const Layout& layout, std::size_t first, double most)
    : layout_(&layout), first_(first) {
  while (end() < layout.variables() && static_cast<double>(count_) * layout.range(end()) <= most) {
    const std::uint32_t range = layout.range(end());
    strides_.push_back(count_);
    count_ *= range;
  }
}

Word Digits::read(StateView state) const {
  Word number = 0;
  for (std::size_t digit = 0; digit < strides_.size(); ++digit) {
    number += layout_->get(state, first_ + digit) * strides_[digit];
  }
  return number;
}

void Digits::write(Word number, std::span<Word> state) const {
  std::size_t variable = first_;
  for (const std::uint32_t value : values_of(number)) layout_->set(state, variable++, value);
}

Digits::Values Digits::values_of(Word number) const {
  Values values(strides_.size());
  for (std::size_t digit = 0; digit < values.size(); ++digit) {
    const std::uint32_t range = layout_->range(first_ + digit);
    values[digit] = number % range;
    number /= range;
  }
  return values;
}

Word Digits::renamed(const Values& values, const std::vector<std::uint32_t>& renaming) const {
  Word number = 0;
  for (std::size_t digit = 0; digit < values.size(); ++digit) {
    number += renaming[values[digit]] * strides_[digit];
  }
  return number;
}

Digits::Effect Digits::effect_of(const Rule& rule) const {
  Effect effect;
  const auto is_mine = [&](std::size_t variable) { return variable >= first_ && variable < end(); };
  // The changes come first, because they are the tests most likely to fail.
  for (const auto& [variable, from, to] : rule.changes) {
    if (!is_mine(variable)) continue;
    effect.tests.push_back({static_cast<std::uint32_t>(variable - first_), Word{1} << from});
    effect.step += (Word{to} - Word{from}) * strides_[variable - first_];
  }
  for (const auto& [variable, allowed] : rule.tests) {
    if (is_mine(variable)) {
      effect.tests.push_back({static_cast<std::uint32_t>(variable - first_), allowed});
    }
  }
  return effect;
}

Geometry::Geometry(const Layout& layout)
    : bit(layout, 0, 64),
      word(layout, bit.end(), block_words_for(layout, bit)),
      key(layout, word.end(), kMostKeys) {}

bool Geometry::fits(const Layout& layout) {
  return Geometry(layout).key.end() == layout.variables();
}

}  // namespace geodesic

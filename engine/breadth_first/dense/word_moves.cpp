#include "engine/breadth_first/dense/word_moves.h"

#include <map>
#include <utility>

namespace geodesic {
namespace {

std::vector<Digits::Values> all_values(const Digits& digits) {
  std::vector<Digits::Values> all;
  for (Word number = 0; number < digits.count(); ++number) all.push_back(digits.values_of(number));
  return all;
}

Shift shift_of(const Digits::Effect& effect, const std::vector<Digits::Values>& bits) {
  Shift shift{0, static_cast<int>(effect.step % 64)};
  for (std::size_t bit = 0; bit < bits.size(); ++bit) {
    shift.mask |= Word{effect.allows(bits[bit])} << bit;
  }
  return shift;
}

// Adds one to the count of each state in `carry`.
void count_in(std::vector<Word>& places, Word carry) {
  for (std::size_t place = 0; carry != 0; ++place) {
    if (place == places.size()) places.push_back(0);
    carry &= std::exchange(places[place], places[place] ^ carry);
  }
}

}  // namespace

WordMoves::WordMoves(const Geometry& geometry, const std::vector<Rule>& rules)
    : may_exit(geometry.word.count()) {
  const std::vector<Digits::Values> bits = all_values(geometry.bit);
  const std::vector<Digits::Values> words = all_values(geometry.word);
  std::map<int, Word> inner_masks;
  std::map<std::pair<Shift, std::vector<Rule::Test>>, std::uint32_t> shift_numbers;
  std::vector<std::vector<Step>> steps_from(words.size());

  for (const Rule& rule : rules) {
    const Shift shift = shift_of(geometry.bit.effect_of(rule), bits);
    const Digits::Effect word = geometry.word.effect_of(rule);
    const Digits::Effect key = geometry.key.effect_of(rule);
    if (shift.mask == 0) continue;

    if (key.step != 0) {
      exits.push_back({key, std::vector<bool>(words.size()), word.step, shift});
      for (std::size_t from = 0; from < words.size(); ++from) {
        if (!word.allows(words[from])) continue;
        exits.back().from_word[from] = true;
        may_exit[from] |= shift.mask;
      }
    } else if (word.tests.empty() && key.tests.empty()) {
      inner_masks[shift.distance] |= shift.mask;
      count_in(inner_counts, shift.mask);
    } else {
      const auto [entry, is_new] = shift_numbers.try_emplace({shift, key.tests}, shifts.size());
      if (is_new && !key.tests.empty()) guards.push_back({shifts.size(), key});
      if (is_new) shifts.push_back(shift);
      for (std::size_t from = 0; from < words.size(); ++from) {
        const auto target = static_cast<std::uint32_t>(from + word.step);
        if (word.allows(words[from])) steps_from[from].push_back({target, entry->second});
      }
    }
  }

  for (const auto& [distance, mask] : inner_masks) inner.push_back({mask, distance});
  for (const std::vector<Step>& from_word : steps_from) {
    first_step.push_back(steps.size());
    steps.insert(steps.end(), from_word.begin(), from_word.end());
  }
  first_step.push_back(steps.size());
}

}  // namespace geodesic

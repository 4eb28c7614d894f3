#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/model/state.h"

namespace geodesic {

// Packs variables with small ranges into a state of any width. Variable 0 takes the lowest bits,
// each takes as few bits as its range allows, and none straddles two words.
class Layout {
 public:
  // Variable i takes the values 0 to ranges[i] - 1.
  explicit Layout(const std::vector<std::uint32_t>& ranges);
  Layout(std::size_t variables, std::uint32_t range);

  std::size_t words() const { return words_; }
  std::size_t bits() const { return bits_; }  // up to the last that is used
  std::size_t variables() const { return fields_.size(); }
  double combinations() const;  // of all the variables' values; possibly infinite
  std::uint32_t range(std::size_t variable) const { return fields_[variable].range; }
  std::uint32_t widest_range() const { return widest_range_; }
  bool has_one_range() const { return has_one_range_; }

  // Where a variable lies: its word, its lowest bit in that, and how many bits it takes.
  std::uint32_t word(std::size_t variable) const { return fields_[variable].word; }
  std::uint32_t shift(std::size_t variable) const { return fields_[variable].shift; }
  std::uint32_t width(std::size_t variable) const { return std::bit_width(fields_[variable].mask); }

  std::uint32_t get(StateView state, std::size_t variable) const {
    const Field& field = fields_[variable];
    return static_cast<std::uint32_t>(state[field.word] >> field.shift) & field.mask;
  }

  void set(std::span<Word> state, std::size_t variable, std::uint32_t value) const {
    const Field& field = fields_[variable];
    Word& word = state[field.word];
    word = (word & ~(Word{field.mask} << field.shift)) | Word{value} << field.shift;
  }

  State pack(std::span<const std::uint32_t> values) const;
  std::vector<std::uint32_t> unpack(StateView state) const;

 private:
  struct Field {
    std::uint32_t word, shift, mask, range;
  };

  // Copies share them, since a graph can have a million.
  std::shared_ptr<const std::vector<Field>> shared_fields_;
  std::span<const Field> fields_;
  std::size_t words_ = 1;
  std::size_t bits_ = 0;
  std::uint32_t widest_range_ = 0;
  bool has_one_range_ = true;
};

}  // namespace geodesic

#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/breadth_first/dense/geometry.h"
#include "engine/model/rule.h"

namespace geodesic {

// A move of all the states of a word that allow it, as far as it concerns their bits.
struct Shift {
  Word mask = 0;
  int distance = 0;

  Word of(Word states) const { return std::rotl(states & mask, distance); }
  auto operator<=>(const Shift&) const = default;
};

// A domain's rules as operations on words, sorted by how far they reach.
struct WordMoves {
  WordMoves(const Geometry& geometry, const std::vector<Rule>& rules);

  // Moves that neither leave a word nor look outside it, one for each distance.
  std::vector<Shift> inner;
  std::vector<Word> inner_counts;  // each state's number of those, a binary place at a time

  // Moves that stay in a block, by the word that they start from.
  struct Step {
    std::uint32_t target : 12;
    std::uint32_t shift : 20;  // an index into `shifts`
  };
  static_assert(Geometry::kMostBlockWords <= 1 << 12);
  std::vector<Step> steps;
  std::vector<std::uint32_t> first_step;
  std::vector<Shift> shifts;

  // The shifts that only some blocks allow.
  struct Guard {
    std::size_t shift;
    Digits::Effect key;
  };
  std::vector<Guard> guards;

  // Moves to another block.
  struct Exit {
    Digits::Effect key;
    std::vector<bool> from_word;
    Word word_step;
    Shift shift;
  };
  std::vector<Exit> exits;
  std::vector<Word> may_exit;  // by word: the states that some exit is open to in some block
};

}  // namespace geodesic

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/group/stabilizer_chain.h"
#include "engine/model/ranking.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// A table that reads one digit of a number and what is carried into it, and gives the new digit and
// what is carried on.
struct DigitTable {
  struct Entry {
    std::uint32_t digit, carry;
  };
  static constexpr std::uint32_t kNoMove = UINT32_MAX;  // as a carry

  const Entry& at(std::uint32_t carry, std::uint32_t digit) const {
    return entries[std::size_t{carry} * radix + digit];
  }
  std::size_t carries() const { return entries.size() / radix; }

  std::uint32_t radix = 1;
  std::vector<Entry> entries;
};

// A graph whose moves each carry a permutation, their voltage (Gross and Tucker).
struct VoltageGraph {
  DigitTable edges;  // from a move and a node to a node and a voltage
  std::vector<GroupElement> voltages;
  std::vector<std::uint32_t> inverses;  // of each move
  std::size_t forward_moves = 0;        // the first so many; the others only undo them
};

// The graph whose states are a node and a product of voltages. Over a single node, it is a Cayley
// graph.
//
// A rank is the node, and then the digits of the product in a stabilizer chain. A move changes
// each digit in turn, and leaves an element of the next subgroup to carry on. Few different ones
// occur, so a few small tables make any move.
//
// The last digit is a *cell*, a coset of a subgroup of at most 64 elements. A move takes a cell to
// a cell, so one word can move them all. The last two digits are a *block*.
class DerivedGraph final : public RankGraph {
 public:
  // Null if the ranks or the tables would be too many.
  static std::unique_ptr<DerivedGraph> of(VoltageGraph base, Runtime& runtime);

  const StabilizerChain& group() const { return group_; }
  Rank order() const { return size_ / nodes_; }
  std::size_t bytes() const;

  // The move is carried into the first. There are at least three.
  std::span<const DigitTable> tables() const { return tables_; }
  std::span<const std::uint32_t> moves(Direction direction) const {
    return moves_[static_cast<int>(direction)];
  }

  // For as many of the first tables as `digits` has room for.
  void split(Rank number, std::span<std::uint32_t> digits) const {
    for (std::size_t at = digits.size(); at-- > 0; number /= tables_[at].radix)
      digits[at] = number % tables_[at].radix;
  }

  // The number that a move makes of those digits, and its carry; which is kNoMove if there is none.
  std::pair<Rank, std::uint32_t> after(std::span<const std::uint32_t> digits,
                                       std::uint32_t carry) const {
    Rank number = 0;
    for (std::size_t at = 0; at < digits.size() && carry != DigitTable::kNoMove; ++at) {
      const DigitTable::Entry entry = tables_[at].at(carry, digits[at]);
      number = number * tables_[at].radix + entry.digit;
      carry = entry.carry;
    }
    return {number, carry};
  }

  Rank size() const override { return size_; }
  std::size_t most_neighbours() const override { return moves_[0].size(); }
  Rank* expand(std::span<const Rank> ranks, Direction direction, Rank* out) const override;

 private:
  explicit DerivedGraph(StabilizerChain group) : group_(std::move(group)) {}

  StabilizerChain group_;
  Rank nodes_ = 1, size_ = 1;
  std::vector<DigitTable> tables_;
  std::array<std::vector<std::uint32_t>, 2> moves_;
};

}  // namespace geodesic

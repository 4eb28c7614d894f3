#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "puzzles/hanoi/hanoi.h"
#include "puzzles/referee.h"

namespace geodesic {

// The checks that the variants share: a move takes the top disk of a peg along an arc.
class PegReferee : public Referee {
 public:
  PegReferee(std::vector<std::string> pegs, std::set<Hanoi::Arc> arcs);

  std::optional<std::string> play(const Move& move) final;

 private:
  // From 1; nothing if the peg is empty.
  virtual std::optional<std::uint32_t> top_size(Peg peg) const = 0;

  // Moves the top disk, or says why it does not fit where it would land.
  virtual std::optional<std::string> carry(Peg from, Peg to) = 0;

  std::vector<std::string> pegs_;
  std::set<Hanoi::Arc> arcs_;
};

std::unique_ptr<Referee> make_referee(const Hanoi& hanoi);

}  // namespace geodesic

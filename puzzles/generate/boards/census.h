#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/boards/small_board.h"

namespace geodesic::boards {

// All the positions of some plain tokens on a small graph.
struct Census {
  std::size_t states = 0;
  std::vector<std::uint32_t> sizes;  // of the components, the largest first
  std::optional<std::uint32_t> diameter;
};

// Takes one census after another, in the same memory.
class alignas(64) CensusTaker {
 public:
  CensusTaker(Tokens::Movement rule, bool wants_diameter, Runtime& runtime)
      : jumps_(rule == Tokens::Movement::jump),
        wants_diameter_(wants_diameter),
        runtime_(runtime),
        memory_(runtime.memory()) {}

  // Valid until the next call. Throws TooManyStates.
  const Census& take(Rows rows, std::uint32_t tokens);

 private:
  void link(Rows rows);
  void find_components();
  std::uint32_t find_diameter();
  std::span<const std::uint32_t> neighbours(std::size_t state) const {
    return std::span(links_).subspan(first_links_[state],
                                     first_links_[state + 1] - first_links_[state]);
  }

  bool jumps_, wants_diameter_;
  Runtime& runtime_;
  Reservation memory_;
  Census census_;
  std::vector<Mask> sets_, reached_, next_;
  std::vector<std::uint32_t> first_links_, links_, queue_;
};

}  // namespace geodesic::boards

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/stack/stack.h"
#include "puzzles/input/text/text.h"

// Which gadgets to stack. Where no number of tokens is given, any will do.

namespace geodesic {

// The hardest mix of gadgets for every number of vertices and tokens up to those given.
class HardestMixes {
 public:
  HardestMixes(const std::vector<ProvenGadget>& gadgets, Vertex vertices,
               std::optional<std::uint32_t> tokens, Runtime& runtime);

  // The levels above a base of this size, if any mix fills the rest exactly.
  std::optional<std::vector<ProvenGadget>> above(Vertex vertices, std::uint32_t tokens) const;

 private:
  static constexpr std::uint16_t kNone = UINT16_MAX;

  std::uint32_t counted(std::uint32_t tokens) const { return tokens_ ? tokens : 0; }

  const std::vector<ProvenGadget>& gadgets_;
  Vertex vertices_;
  std::optional<std::uint32_t> tokens_;
  std::size_t columns_;
  Reservation memory_;
  std::vector<std::uint16_t> topmost_;  // gadget, by vertices and tokens
};

// A stack of exactly this size and length, if a search of bounded effort finds one. Any level may
// end early on its path. It has spare vertices only if the search finds no stack without.
std::optional<Stack> exact_mix(const std::vector<ProvenGadget>& bases,
                               const std::vector<ProvenGadget>& gadgets, const Spec& spec,
                               Runtime& runtime);

}  // namespace geodesic

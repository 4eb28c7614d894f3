#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/stack/gadget.h"

namespace geodesic {

// One serial run of annealing, for the largest growth.
struct GadgetRun {
  Vertex vertices = 0;
  std::uint32_t tokens = 0;  // from 1 to `vertices`
  bool is_base = false;
  Tokens::Movement rule = Tokens::Movement::slide;
  std::uint64_t seed = 0;
  std::uint64_t steps = 0;  // fewer cut the run short, and do not steer it
};

struct GadgetFind {
  std::optional<ProvenGadget> best;  // connected, unless it is a single vertex
  std::uint64_t steps = 0;           // that it took to find
  bool finished = false;             // the runtime did not stop the run
};

// Makes the runs in parallel, and reports them one at a time, in order, up to and with the first
// that the runtime stops.
void anneal_gadgets(const std::vector<GadgetRun>& runs, Runtime& runtime,
                    absl::FunctionRef<void(std::size_t, const GadgetFind&)> report);

// This many tokens, or one more, make the hardest gadgets and bases.
std::uint32_t promising_tokens(Vertex vertices, Tokens::Movement rule);

}  // namespace geodesic

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/stack/stack.h"

namespace geodesic {

// Anneals bases of every size that gadgets can complete, and most often those that have made the
// hardest stacks. Neither limit steers it, and nor does the number of threads.
class StackSearch {
 public:
  struct Found {
    Stack stack;
    std::uint64_t steps;  // with this many, the same spec gives this stack again
  };

  // Throws LimitReached if the runtime stops it.
  StackSearch(const Spec& spec, Runtime& runtime);

  // Whether any stack has the spec's vertices and tokens.
  bool possible() const { return !slots_.empty(); }

  // The hardest until a limit, or the first with exactly spec.moves.
  std::optional<Found> run();

 private:
  // A size of base.
  struct Slot {
    Vertex vertices;
    std::uint32_t tokens;
    std::vector<ProvenGadget> above;
    std::optional<ProvenGadget> base = std::nullopt;  // the hardest so far
    Integer moves = 0;                                // of the whole stack
    std::uint64_t runs = 0;
  };

  Slot& most_promising();
  bool run_round();
  void offer(Slot& slot, const ProvenGadget& base, std::uint64_t steps);
  std::optional<Found> exact_stack();

  Spec spec_;
  Runtime& runtime_;
  std::vector<ProvenGadget> gadgets_;
  std::vector<Slot> slots_;
  std::uint64_t steps_ = 0;
  std::optional<Found> hardest_;
  Integer most_moves_ = 0;
  bool has_new_bases_ = false;
};

}  // namespace geodesic

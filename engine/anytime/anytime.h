#pragma once

#include <any>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// A move that takes the value of one variable to another, and leaves 0 behind.
struct Transfer {
  std::uint32_t from, to;
};
using Transfers = std::vector<Transfer>;

// What one member of the team knows. The others' findings arrive while it is in Runtime::spend().
struct Bounds {
  static constexpr std::uint64_t kNoSolution = UINT64_MAX;

  bool is_close(std::uint64_t moves_found) const { return moves_found <= lower + lower / 25; }

  Cost cost;  // the improver's tries count as expanded, and the prover's conflicts as generated
  std::uint64_t lower = 0;
  std::optional<std::string> proof;  // that there is no solution

  // The member's own best solution. `moves` owns what it reads, and may be called during spend().
  std::uint64_t length = kNoSolution;
  std::function<Transfers()> moves;

  // What a prover leaves here goes to an improver. Its type is the family's own.
  std::any advice;

  // A recent best of the whole team.
  std::shared_ptr<const Transfers> shared;
};

// A family's own ways to close in on the shortest length, from below and from above. Each runs
// until it can do no more, on any number of threads at once with different seeds.
struct Optimizer {
  using Member = std::function<void(std::uint64_t seed, Bounds&, Runtime&)>;

  std::uint64_t lower = 0;
  std::optional<std::string> proof = std::nullopt;
  Member prove = nullptr, improve = nullptr;
};

// Runs provers and improvers side by side until their bounds meet. They take turns of equal effort
// and share their findings between turns, so nothing depends on timing. A request that names the
// method has one of each; `auto` has one for each thread.
void anytime_search(const Problem& problem, const Request& request, Runtime& runtime,
                    Outcome& outcome);

// What so much effort for each move of the lower bound can find and prove. Without it, the search
// ends at its first solution.
Outcome search_briefly(const Problem& problem, std::optional<std::uint64_t> effort_per_move,
                       Runtime& runtime);

}  // namespace geodesic

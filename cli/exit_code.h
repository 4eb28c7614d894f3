#pragma once

namespace geodesic::cli {

// With several configs the highest wins, so the order matters.
enum class ExitCode {
  success = 0,
  refuted = 1,  // proven unsolvable, or a wrong solution
  bad_input = 2,
  stopped = 3,  // by a limit, a signal, the machine or a bug; nothing is claimed
};

}  // namespace geodesic::cli

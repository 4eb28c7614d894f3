#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <string>

#include "engine/model/errors.h"

namespace geodesic::cli {

// With several configs the highest wins, so the order matters.
enum class ExitCode {
  success = 0,
  refuted = 1,  // proven unsolvable, or a wrong solution
  bad_input = 2,
  stopped = 3,  // by a limit, a signal, the machine or a bug; nothing is claimed
};

struct Failure {
  ExitCode code;
  std::string message;
  std::optional<Limit> limit = std::nullopt;  // if that is the cause
};

// What the exception that is being handled means for the user. Call it in a catch block.
Failure current_failure();

}  // namespace geodesic::cli

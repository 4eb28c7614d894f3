#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <string>

#include "cli/exit_code.h"
#include "engine/core/limit.h"

namespace geodesic::cli {

struct Failure {
  ExitCode code;
  std::string message;
  std::optional<Limit> limit = std::nullopt;  // if that is the cause
};

// What the exception that is being handled means for the user. Call it in a catch block.
Failure current_failure();

// Runs `work`, and says which limit stopped it, if any. Memory that the system refuses is one.
std::optional<Limit> limit_met_by(absl::FunctionRef<void()> work);

}  // namespace geodesic::cli

#include "cli/failure.h"

#include <absl/strings/str_cat.h>

#include <new>
#include <stdexcept>

#include "cli/report/report.h"
#include "engine/core/input_error.h"

namespace geodesic::cli {

Failure current_failure() {
  try {
    throw;
  } catch (const InputError& error) {
    return {ExitCode::bad_input, error.what()};
  } catch (const LimitReached& error) {
    if (error.limit() == Limit::interrupt) return {ExitCode::stopped, "interrupted", error.limit()};
    return {ExitCode::stopped, absl::StrCat("stopped by the ", limit_name(error.limit()), " limit"),
            error.limit()};
  } catch (const std::bad_alloc&) {
    return {ExitCode::stopped, "out of memory"};
  } catch (const std::logic_error& error) {
    return {ExitCode::stopped,
            absl::StrCat("internal error: ", error.what(),
                         ". This is a bug in geodesic, not in your input. Nothing is claimed: "
                         "disregard any part of this result that was printed")};
  } catch (const std::exception& error) {
    return {ExitCode::stopped, error.what()};
  }
}

std::optional<Limit> limit_met_by(absl::FunctionRef<void()> work) {
  try {
    work();
    return std::nullopt;
  } catch (const LimitReached& error) {
    return error.limit();
  } catch (const std::bad_alloc&) {
    return Limit::memory;
  }
}

}  // namespace geodesic::cli

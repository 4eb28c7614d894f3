#include "cli/io/failure.h"

#include <absl/strings/str_cat.h>

#include <new>
#include <stdexcept>

#include "engine/model/errors.h"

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

}  // namespace geodesic::cli

#pragma once

#include "cli/options.h"

namespace geodesic::cli {

// Throws InputError if the options ask for nothing, or for things that do not go together.
void check_generate_options(const Options& options);

}  // namespace geodesic::cli

#pragma once

#include "cli/generate/product.h"
#include "cli/options.h"

namespace geodesic::cli {

// Throws InputError if the options ask for nothing, or for things that do not go together.
void check_generate_options(const Options& options);

// Makes what the options ask for. When the runtime stops it, it gives what it has.
Harvest generate(const Options& options, Runtime& runtime);

}  // namespace geodesic::cli

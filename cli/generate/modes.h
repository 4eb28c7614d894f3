#pragma once

#include "cli/generate/product.h"
#include "cli/options.h"

namespace geodesic::cli {

// Makes what the options ask for. When the runtime stops it, it gives what it has.
Harvest generate(const Options& options, Runtime& runtime);

}  // namespace geodesic::cli

#pragma once

#include <optional>

#include "cli/generate/product.h"
#include "cli/options.h"

namespace geodesic::cli {

// The puzzle that the options name, with the start and the goal that they ask for, if it has them.
std::optional<Product> pick_ends(const Options& options, Runtime& runtime);

}  // namespace geodesic::cli

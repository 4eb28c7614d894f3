#pragma once

#include <optional>

#include "engine/core/factoring.h"
#include "engine/runtime/runtime.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// A variable for each token if each is confined to a clique, or else one for each vertex. Nothing
// if that would pass the limits of a Factoring. `layout` is that of TokensDomain.
std::optional<Factoring> factoring_of(const Tokens& tokens, const Layout& layout, Runtime& runtime);

}  // namespace geodesic

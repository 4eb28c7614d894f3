#pragma once

#include <optional>

#include "engine/model/rule.h"
#include "engine/runtime/runtime.h"
#include "puzzles/families/tokens/model/domain.h"

namespace geodesic {

// A variable for each token if each is confined to a clique, or else one for each vertex. Nothing
// if that would pass the limits of a Factoring. The rules must be the plain ones.
std::optional<Factoring> factoring_of(const TokensDomain& domain, Runtime& runtime);

}  // namespace geodesic

#pragma once

#include <optional>
#include <string>

#include "engine/runtime/runtime.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// For Problem::seek_proof. It tries each argument in turn, and gives up within some seconds'
// effort.
std::optional<std::string> seek_proof(const Tokens& tokens, Runtime& runtime);

}  // namespace geodesic

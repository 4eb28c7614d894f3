#pragma once

#include <optional>
#include <string>

#include "puzzles/config/value.h"
#include "puzzles/config/wording.h"

namespace geodesic {

// The [output] table of `config`, if it words any line. `piece` is the placeholder for the thing
// that moves, or empty if there is none.
std::optional<Wording> read_wording(const Value& config, const std::string& piece,
                                    bool adds_and_removes);

}  // namespace geodesic

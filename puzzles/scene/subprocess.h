#pragma once

#include <string>
#include <vector>

#include "engine/runtime/runtime.h"

namespace geodesic {

// What a program writes, given `input`. Graphviz and librsvg run like this, because loading their
// libraries would slow the start of every other command. `need` begins the message if it is
// missing.
std::string output_of(std::vector<std::string> command, const std::string& input,
                      const std::string& need, const Runtime& runtime);

}  // namespace geodesic

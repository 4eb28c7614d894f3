#pragma once

#include <string>

#include "engine/runtime/runtime.h"

namespace geodesic {

// What Graphviz's neato makes of `graphs`, in its plain format. It runs as a program, because
// loading its libraries would slow the start of every other command.
std::string run_neato(const std::string& graphs, const Runtime& runtime);

}  // namespace geodesic

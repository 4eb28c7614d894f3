#pragma once

#include "engine/factored/symbolic/level_rules.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// An order that keeps the variables of each rule close together. The size of a diagram depends
// exponentially on that. Its reverse is as good by this measure, but often only one of them is
// quick.
VariableOrder choose_order(const Factoring& factoring, Runtime& runtime);

}  // namespace geodesic

#pragma once

#include <vector>

#include "puzzles/config/value.h"
#include "puzzles/tokens/config.h"
#include "puzzles/tokens/variants/lattice.h"
#include "puzzles/tokens/variants/variant.h"

namespace geodesic {

// [x, y], or "x,y" as moves name it.
LatticeCell read_cell(const Value& item);

// Sets the lattice and the graph from the keys 'lattice', 'size' and 'margin'.
void read_lattice(const Value& config, const std::vector<Group>& start,
                  const std::vector<Group>& goal, Variant& variant);

}  // namespace geodesic

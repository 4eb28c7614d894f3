#pragma once

#include "engine/runtime/runtime.h"
#include "puzzles/generate/brief.h"
#include "puzzles/generate/dice.h"
#include "puzzles/generate/random_shape.h"

namespace geodesic {

// A graph on brief.vertices vertices, numbered from 1. A grid is as square as can be, with a short
// last row. Throws InputError if no graph of the shape meets the brief.
Graph random_graph(const RandomShape& shape, const Brief& brief, Dice& dice, Runtime& runtime);

}  // namespace geodesic

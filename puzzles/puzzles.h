#pragma once

// The puzzles' public header, installed as <geodesic/puzzles.h>. docs/library.md lists the names
// that later releases keep.

#include <nlohmann/json.hpp>

#include "engine/engine.h"
#include "puzzles/load.h"
#include "puzzles/solutions.h"

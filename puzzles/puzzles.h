#pragma once

// The puzzles' public header, installed as <geodesic/puzzles.h>. docs/library.md lists the names
// that later releases keep.

#include <nlohmann/json.hpp>

#include "engine/engine.h"
#include "puzzles/api/json.h"
#include "puzzles/api/render.h"
#include "puzzles/api/verify.h"

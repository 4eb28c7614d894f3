#pragma once

// The engine's public header, installed as <geodesic/engine.h>. docs/library.md lists the names
// that later releases keep.

#include "engine/core/domain.h"
#include "engine/core/input_error.h"
#include "engine/core/ranking.h"
#include "engine/count/shortest_paths.h"
#include "engine/heuristic/pattern_tables.h"
#include "engine/search/search.h"
#include "engine/work/work_folder.h"

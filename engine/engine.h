#pragma once

#include "engine/analysis/shortest_paths.h"
#include "engine/analysis/survey.h"
#include "engine/model/domain.h"
#include "engine/model/errors.h"
#include "engine/model/ranking.h"
#include "engine/patterns/pattern_tables.h"
#include "engine/plan/from_rules.h"
#include "engine/plan/planner.h"
#include "engine/work/work_folder.h"

// The engine's public header, installed as <geodesic/engine.h>. docs/library.md lists the names
// that later releases keep.

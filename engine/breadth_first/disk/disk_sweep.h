#pragma once

#include <optional>

#include "engine/breadth_first/disk/disk_sizes.h"
#include "engine/breadth_first/sweep.h"
#include "engine/model/domain.h"
#include "engine/runtime/runtime.h"
#include "engine/symmetry/symmetry.h"
#include "engine/work/work_folder.h"

// Breadth-first search on disk, with delayed duplicate detection, for any domain.
//
// A layer is a sorted, compressed run (sorted_run.h). To make the next, threads expand pieces of
// it, sort the children in their buffers, and write each full buffer as a run. They then merge the
// runs, each a range of states, and drop what is in the last two layers. Where moves cannot be
// undone they drop what is in any layer: old layers are merged into runs of doubling sizes, so that
// there are few to look in.

namespace geodesic {

// Without `sizes`, it fits itself to the memory that is free.
SweepMaker disk_sweeps(const Domain& domain, const Symmetry& symmetry, WorkFolder& folder,
                       Runtime& runtime, std::optional<DiskSizes> sizes = std::nullopt);

}  // namespace geodesic

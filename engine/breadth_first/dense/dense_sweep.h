#pragma once

#include <vector>

#include "engine/breadth_first/sweep.h"
#include "engine/model/domain.h"
#include "engine/model/rule.h"
#include "engine/runtime/runtime.h"
#include "engine/symmetry/symmetry.h"
#include "engine/work/work_folder.h"

// Breadth-first search over bitmaps, a word of states at a time, for any domain that has rules.
//
// The bitmap is cut into blocks (geometry.h), and a layer is a sparse bitmap of non-zero words for
// each block that it touches. To make the next layer, one thread takes one block: on its bitmap it
// adds the children of the block's sparse bitmap and the states that other blocks posted to it,
// erases the last two layers, and takes what is left. It then posts the new states' children that
// leave the block. So the work stays in the first-level cache, threads share no bitmap, and memory
// follows the width of a layer, not the size of the space. Where moves cannot be undone, each block
// keeps a bitmap of all that it has seen instead. In a cluster each block belongs to one rank, and
// what is posted to it goes there.

namespace geodesic {

// The domain's layout must pass Geometry::fits(). What outgrows the memory goes to `folder`, if
// set.
SweepMaker dense_sweeps(const Domain& domain, std::vector<Rule> rules, const Symmetry& symmetry,
                        Runtime& runtime, WorkFolder* folder = nullptr, Cluster* cluster = nullptr);

std::unique_ptr<IndexedSweep> indexed_dense_sweep(const Domain& domain, std::vector<Rule> rules,
                                                  State origin, Direction direction,
                                                  Runtime& runtime, Cost& cost);

}  // namespace geodesic

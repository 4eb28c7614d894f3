#pragma once

#include "engine/core/input_error.h"

namespace geodesic {

// Checksums show that a file is as it was written, not that this search wrote it. So every count,
// index and depth from a work folder passes here before it is used. States are taken on trust.
inline void check_saved(bool makes_sense) {
  if (makes_sense) return;
  throw InputError(
      "the checkpoint in the work folder makes no sense; restore the whole folder from one copy, "
      "or begin again in another");
}

}  // namespace geodesic

#pragma once

#include "engine/search/methods.h"

namespace geodesic {

// Runs a request that has a work folder. The folder's checkpoint overrules an automatic choice, and
// such a search moves to `disk` when the memory runs out.
Outcome run_in_folder(Choice choice, AttemptMaker attempts_of, const Problem& problem,
                      const Request& request, Runtime& runtime);

}  // namespace geodesic

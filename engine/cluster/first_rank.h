#pragma once

#include <absl/functional/function_ref.h>

#include "engine/cluster/cluster.h"
#include "engine/model/outcome.h"

namespace geodesic {

// The first rank makes the search alone. The others wait, and learn its answer but not its moves.
inline Outcome on_first_rank(Cluster& cluster, absl::FunctionRef<Outcome()> search) {
  Outcome outcome = cluster.rank() == 0 ? search() : Outcome();
  const Parcel told = cluster
                          .share({static_cast<Word>(outcome.status), outcome.optimal,
                                  outcome.limit ? 1 + static_cast<Word>(*outcome.limit) : 0})
                          .front();
  outcome.status = static_cast<Status>(told[0]);
  outcome.optimal = told[1] != 0;
  if (told[2] != 0) outcome.limit = static_cast<Limit>(told[2] - 1);
  return outcome;
}

}  // namespace geodesic

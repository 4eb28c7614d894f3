#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/model/errors.h"

namespace geodesic {

class WorkFile;

// One object's share of a checkpoint. What the numbers and files mean is up to its kind.
struct Snapshot {
  std::string kind;
  std::vector<std::uint64_t> numbers = {};
  std::vector<std::shared_ptr<const WorkFile>> files = {};
};

using Checkpoint = std::vector<Snapshot>;

// Checksums show that a file is as it was written, not that this search wrote it. So every count,
// index and depth from a work folder passes here before it is used. States are taken on trust.
inline void check_saved(bool makes_sense) {
  if (makes_sense) return;
  throw InputError(
      "the checkpoint in the work folder makes no sense; restore the whole folder from one copy, "
      "or begin again in another");
}

}  // namespace geodesic

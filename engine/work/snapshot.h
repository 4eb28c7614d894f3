#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace geodesic {

class WorkFile;

// One object's share of a checkpoint. What the numbers and files mean is up to its kind.
struct Snapshot {
  std::string kind;
  std::vector<std::uint64_t> numbers = {};
  std::vector<std::shared_ptr<const WorkFile>> files = {};
};

using Checkpoint = std::vector<Snapshot>;

}  // namespace geodesic

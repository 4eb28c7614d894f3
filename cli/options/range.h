#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace geodesic::cli {

// An override such as disks=1..12, which stands for one run with each value.
struct Range {
  std::size_t index;  // among the overrides
  std::string key;
  std::int64_t first, last;
};

// Throws InputError if there are two, or if it runs backwards or is too long, or if its key is set
// again.
std::optional<Range> range_in(const std::vector<std::string>& overrides);

}  // namespace geodesic::cli

#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace geodesic::cli {

struct Verdict {
  std::uint64_t legal_moves = 0;     // before the fault, if there is one
  std::optional<std::string> fault;  // why the solution is wrong
};

}  // namespace geodesic::cli

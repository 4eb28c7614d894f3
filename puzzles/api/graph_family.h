#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "puzzles/generate/boards/census.h"

namespace geodesic {

// Plain tokens on each graph of a graph6 or sparse6 file.
struct GraphFamily {
  // Takes "rule=jump", or "tokens=3" to add that number.
  void set(const std::string& setting);

  std::filesystem::path file;
  std::vector<std::uint32_t> tokens = {};
  Tokens::Movement rule = Tokens::Movement::slide;
  bool wants_diameter = false;
};

struct GraphRow {
  std::uint64_t line;
  const std::string& graph6;
  std::size_t vertices, edges;
  std::uint32_t tokens;
  const boards::Census& census;
};

// `append` is called on many threads at once. `emit` gets what it wrote, in the order of the file,
// up to any fault or limit; those are then thrown.
void take_censuses(const GraphFamily& family, Runtime& runtime,
                   absl::FunctionRef<void(std::string&, const GraphRow&)> append,
                   absl::FunctionRef<void(const std::string&)> emit);

}  // namespace geodesic

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace geodesic {

// For Tokens::colours.
inline std::vector<std::string> colour_names(std::uint32_t colours) {
  if (colours == 1) return {""};
  std::vector<std::string> names = {"red",    "blue",   "green", "yellow",
                                    "purple", "orange", "pink",  "brown"};
  while (names.size() < colours) names.push_back("colour" + std::to_string(names.size() + 1));
  names.resize(colours);
  return names;
}

}  // namespace geodesic

#pragma once

#include <cstddef>
#include <string>

namespace geodesic::cli {

struct Hardware {
  std::string processor;
  int cores = 0;  // those that this process may use
  std::size_t memory_bytes = 0;

  static Hardware of_this_machine();

  // "AMD EPYC 9R14, 2 usable cores, 15.4 GiB"
  std::string in_words() const;
};

}  // namespace geodesic::cli

#pragma once

#include <cstddef>
#include <optional>
#include <string>

// A search keeps within the memory limit by its budget, and stops with a report. This is the last
// resort for what asks no budget, such as reading a file: it ends the process, with a message and
// exit code 3, before the resident size is a tenth past the limit.
//
// It does not throw std::bad_alloc, which Abseil's tables do not survive and streams swallow.

namespace geodesic::cli {

// For main(), whose operator new must call admit_to_heap(). Until then, nothing here has an effect.
void arm_memory_guard();

inline std::string over_the_limit(const std::string& subject) {
  return subject + " takes more than the memory limit";
}

// From now on, the process would end with `message` on stderr, and `result` on stdout.
void guard_memory(const std::optional<std::size_t>& limit, std::string message,
                  std::string result = "");

void admit_to_heap(std::size_t bytes);

}  // namespace geodesic::cli

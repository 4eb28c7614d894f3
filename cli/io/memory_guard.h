#pragma once

#include <cstddef>

// A search keeps within the memory limit by its budget, and stops with a report. This is the last
// resort for what asks no budget, such as reading a file: it ends the process, by its LastWords,
// before the resident size is a tenth past the limit.
//
// It does not throw std::bad_alloc, which Abseil's tables do not survive and streams swallow.

namespace geodesic::cli {

// For main(), whose operator new must call admit_to_heap(). Until then, nothing here has an effect.
void arm_memory_guard();

void guard_memory(std::size_t limit);

void admit_to_heap(std::size_t bytes);

}  // namespace geodesic::cli

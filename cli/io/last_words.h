#pragma once

#include <cstddef>
#include <functional>
#include <string>

// Some failures cannot be unwound: see the guard below, and the terminate handler in main.cpp. The
// process then ends at once, but it still leaves a whole result and the right exit code.

namespace geodesic::cli {

// While it lives, it says what the process is doing, and what it must write before such an end.
class LastWords {
 public:
  using Write = std::function<void(const std::string& message)>;

  explicit LastWords(std::string activity, Write write = nullptr);
  LastWords(const LastWords&) = delete;
  ~LastWords();

 private:
  friend void end_at_once(const char* cause);

  std::string activity_;
  Write write_;
  LastWords* outer_;
};

// Says `cause` or, if that is null, that the activity takes more than the memory limit. Then calls
// each Write, the innermost first, and exits with code 3. It returns only to a Write that calls it.
void end_at_once(const char* cause);

// A search keeps within the memory limit by its budget, and stops with a report. This is the last
// resort for what asks no budget, such as reading a file: it ends the process, by its LastWords,
// before the resident size is a tenth past the limit.
//
// It does not throw std::bad_alloc, which Abseil's tables do not survive and streams swallow.

// For main(), whose operator new must call admit_to_heap(). Until then, nothing here has an effect.
void arm_memory_guard();

void guard_memory(std::size_t limit);

void admit_to_heap(std::size_t bytes);

}  // namespace geodesic::cli

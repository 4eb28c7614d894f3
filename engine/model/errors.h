#pragma once

#include <array>
#include <exception>
#include <new>
#include <optional>
#include <stdexcept>

namespace geodesic {

// Bad usage or input. The message is complete: it names the place, where there is one, and cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Limit { memory, time, depth, interrupt };

inline const char* limit_name(Limit limit) {
  return std::array{"memory", "time", "depth", "interrupt"}.at(static_cast<std::size_t>(limit));
}

// Unwinds a search. solve() and explore() turn it into an outcome, so their callers never see it.
class LimitReached : public std::exception {
 public:
  explicit LimitReached(Limit limit) : limit_(limit) {}

  Limit limit() const { return limit_; }
  const char* what() const noexcept override { return "a limit stopped the search"; }

 private:
  Limit limit_;
};

// Runs `work`, and says which limit stopped it, if any. Memory that the system refuses is one.
template <class Work>
std::optional<Limit> limit_met_by(Work&& work) {
  try {
    work();
    return std::nullopt;
  } catch (const LimitReached& error) {
    return error.limit();
  } catch (const std::bad_alloc&) {
    return Limit::memory;
  }
}

}  // namespace geodesic

#pragma once

#include <exception>

namespace geodesic {

enum class Limit { memory, time, depth, interrupt };

// Unwinds a search. solve() and explore() turn it into an outcome, so their callers never see it.
class LimitReached : public std::exception {
 public:
  explicit LimitReached(Limit limit) : limit_(limit) {}

  Limit limit() const { return limit_; }
  const char* what() const noexcept override { return "a limit stopped the search"; }

 private:
  Limit limit_;
};

}  // namespace geodesic

#pragma once

#include <stdexcept>

namespace geodesic {

// Bad usage or input. The message is complete: it names the place, where there is one, and cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace geodesic

#pragma once

#include <absl/functional/function_ref.h>

namespace geodesic {

// Long work calls this often, and it may throw to end that work.
using Poll = absl::FunctionRef<void()>;

inline void never_stop() {}

}  // namespace geodesic

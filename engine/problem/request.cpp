#include "engine/problem/request.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <array>

#include "engine/core/input_error.h"

namespace geodesic {
namespace {

// In the order of the enumeration.
constexpr std::array kNames{"auto",  "bfs",      "bidirectional", "idastar", "astar",
                            "dense", "symbolic", "stubborn",      "disk"};

}  // namespace

std::string_view name_of(Method method) { return kNames.at(static_cast<std::size_t>(method)); }

Method method_named(std::string_view name) {
  for (std::size_t index = 0; index < kNames.size(); ++index) {
    if (name == kNames[index]) return static_cast<Method>(index);
  }
  throw InputError(
      absl::StrCat("unknown method '", std::string(name), "'; the methods are ", method_names()));
}

std::string method_names() { return absl::StrJoin(kNames, ", "); }

}  // namespace geodesic

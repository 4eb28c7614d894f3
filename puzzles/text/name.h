#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace geodesic {

// Why a user's name for a peg, a vertex or a colour will not do, once the spaces around it are
// dropped. A name must survive being written on a line of a solution, or in JSON, and read back.
std::optional<std::string> fault_in_name(std::string_view name);

// One spelling for names that look the same: accents are composed, any run of spaces is one plain
// space, and what has no width is left out. `name` has no fault.
std::string as_seen(const std::string& name);

// The same, and with its case and width folded.
std::string as_seen_in_any_case(const std::string& name);

}  // namespace geodesic

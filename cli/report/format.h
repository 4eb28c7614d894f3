#pragma once

#include <string>

namespace geodesic::cli {

enum class Format { text, json, core };

// Throws InputError, listing the names, for an unknown one.
Format format_named(const std::string& name);

}  // namespace geodesic::cli

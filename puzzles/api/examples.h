#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace geodesic {

// A file of configs/, which the build embeds.
struct Example {
  std::string_view name;  // as in "hanoi/classic"
  std::string_view text;
};

std::span<const Example> all_examples();

// Null unless `path` is the name of one, with or without ".toml". Throws InputError if it is only a
// part of some names, such as "hanoi".
const Example* example_named(const std::filesystem::path& path);

}  // namespace geodesic

#include "puzzles/api/examples.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <array>
#include <vector>

#include "engine/model/errors.h"

namespace geodesic {

std::span<const Example> all_examples() {
  static constexpr auto kExamples = std::to_array<Example>({
#include "examples.inc"
  });
  return kExamples;
}

const Example* example_named(const std::filesystem::path& path) {
  const std::string name = path.extension() == ".toml" ? path.parent_path() / path.stem() : path;
  std::vector<std::string> near;
  for (const Example& example : all_examples()) {
    if (example.name == name) return &example;
    if (example.name.starts_with(name + "/") ||
        (example.name.ends_with("/" + name) && name == path))
      near.emplace_back(example.name);
  }
  if (near.empty()) return nullptr;
  throw InputError(absl::StrCat(path.string(), ": there is no such file; for an example, name ",
                                near.size() > 1 ? "one of " : "", absl::StrJoin(near, ", ")));
}

}  // namespace geodesic

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace geodesic {

// A permutation of states: the value of variable i goes to variable variables[i], and every value
// v becomes values[v]. An empty list changes nothing; any other covers every variable, or every
// value of the widest range. A variable goes to one of its own range, and a value stays within it.
struct Relabelling {
  std::vector<std::uint32_t> variables, values;

  std::uint32_t variable(std::uint32_t from) const {
    return variables.empty() ? from : variables[from];
  }
  std::uint32_t value(std::uint32_t from) const { return values.empty() ? from : values[from]; }

  bool operator==(const Relabelling&) const = default;
};

// Lists the group that `generators` generate, passing over those that would take it past
// `most_elements`. The identity is first, and the group of the first few generators is a prefix.
// A list that is empty in every generator is empty in every element; otherwise in none.
std::vector<Relabelling> list_group(std::span<const Relabelling> generators,
                                    std::size_t most_elements);

}  // namespace geodesic

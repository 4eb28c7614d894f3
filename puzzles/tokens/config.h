#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzles/config/value.h"
#include "puzzles/tokens/tokens.h"

// The start and the goal of a token config. read_variant() reads the whole.

namespace geodesic {

// The tokens of one colour, as a start or a goal lists them.
struct Group {
  std::string colour;
  const Value* written;
  std::span<const Value> vertices;
};

std::vector<Group> read_groups(const Value& position);

// How many tokens of each colour a goal has, beside the start.
enum class Counts { equal, at_most, any };

// Returns the groups of `goal` in the order of those of the start.
std::vector<Group> read_matching_groups(const Value& goal, const std::vector<Group>& start,
                                        Counts counts);

// The colour on each vertex. `which` is "start" or "goal".
std::vector<Colour> place(const std::vector<Group>& groups, const Graph& graph,
                          const std::string& which,
                          absl::FunctionRef<std::string(const Value&)> name_of);

// In increasing order.
std::vector<Vertex> occupied_vertices(const std::vector<Colour>& position);

// What is wrong with one more token on `vertex`, in words that complete "the start has ...".
std::optional<std::string> clash_at(Vertex vertex, const std::vector<Colour>& position,
                                    const Graph& graph);

}  // namespace geodesic

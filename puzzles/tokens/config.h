#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzles/config/value.h"
#include "puzzles/tokens/tokens.h"

// The parts of a token config that all the variants share. read_variant() puts them together.

namespace geodesic {

// The key 'vertices'.
Names read_vertices(const Value& config);

// Visits the edges of a list of pairs, and adds their ends to `names`.
void for_each_listed_edge(const Value& list, Names& names,
                          absl::FunctionRef<void(Edge, const Value& item)> visit);

// The keys 'vertices' and 'edges' or 'graph', whose file is looked for in `folder`.
Graph read_graph(const Value& config, const std::filesystem::path& folder);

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

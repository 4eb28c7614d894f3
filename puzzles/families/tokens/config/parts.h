#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzles/families/tokens/model/lattice.h"
#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/graph/graph.h"
#include "puzzles/input/config/value.h"

// The start and the goal of a token config. read_tokens() reads the whole.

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

// What is wrong with one more token on `vertex`, in words that complete "the start has ...".
std::optional<std::string> clash_at(Vertex vertex, const std::vector<Colour>& position,
                                    const Graph& graph);

// The keys 'positions' and 'labels'.
Drawing read_drawing(const Value& config, const Graph& graph);

// The keys that list edges of a special kind.
inline const std::initializer_list<const char*> kEdgeKeys = {"one_way", "block_only", "carry_only",
                                                             "colour_only"};

// Sets the graph and the kinds of its edges, from those keys, 'vertices', and 'edges' or 'graph',
// whose file is looked for in `folder`.
void read_board(const Value& config, const std::filesystem::path& folder, Tokens& tokens);

// Reads the file that a config's key 'graph' names, in `folder`, as its other keys say.
Graph read_named_graph(const Value& config, const std::filesystem::path& folder);

// [x, y], or "x,y" as moves name it.
LatticeCell read_cell(const Value& item);

// Sets the lattice and the graph from the keys 'lattice', 'size' and 'margin'.
void read_lattice(const Value& config, const std::vector<Group>& start,
                  const std::vector<Group>& goal, Tokens& tokens);

}  // namespace geodesic

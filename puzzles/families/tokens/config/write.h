#pragma once

#include <iosfwd>

#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/input/config/write.h"

namespace geodesic {

// Sets the keys 'vertices' and 'edges' of a config, in place of 'graph'.
void put_graph(const Graph& graph, Document& config);

// The config of the tokens, but for their graph.
Document config_without_graph(const Tokens& tokens);

// A position as JSON results give it: a list of names, or a table of such lists by colour.
nlohmann::json describe_position(const std::vector<Colour>& position, const Graph& graph,
                                 const std::vector<std::string>& colours);

// The two files of a CoRe Challenge pair, whose vertices count from 1. It has no colours.
void write_dimacs(const Graph& graph, std::ostream& out, Poll poll = never_stop);
void write_positions(const Tokens& tokens, std::ostream& out);

}  // namespace geodesic

#pragma once

#include <filesystem>
#include <iosfwd>

#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/input/config/toml.h"
#include "puzzles/input/config/value.h"
#include "puzzles/input/text/text_file.h"

namespace geodesic {

// Any token puzzle, plain or not. A graph file that the config names is looked for in `folder`.
Tokens read_tokens(const Value& config, const std::filesystem::path& folder);

// The two halves that need no board from the config: the rules of a move, and, once the start and
// the goal are known, whether they keep those rules.
Tokens read_move_rules(const Value& config, Tokens::Movement default_rule);
void check_threshold(const Value& config, const Tokens& tokens);

// How the first comment of a generated file begins and, in a graph for sliding tokens, ends.
inline constexpr const char* kGeneratedMark = "Made by geodesic generate";
inline constexpr const char* kSlideSetting = "rule=slide";

// Whether an unread graph begins with such a comment. The format itself has no place for a rule.
bool is_made_for_sliding(const TextFile& graph);

// A puzzle as the CoRe Challenge gives it: a DIMACS graph, and a file of the start and the goal.
// `settings` may hold a rule, which is otherwise jumping, and the keys 'threshold' and 'blocking'.
Tokens read_core_pair(TextFile& graph, const std::filesystem::path& positions,
                      const Value& settings);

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

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "puzzles/model/puzzle.h"

// The default text of a solution, written and read in one place:
//
//   Solved in 2 moves (optimal).
//   1. colour red: a -> b
//   2. colour "sky blue": "c -> d" -> e
//
// A name that could be misread is in quotes, with the escapes of JSON.

namespace geodesic {

// How the first line of each kind of result begins.
inline constexpr const char* kSolvedLead = "Solved in ";
inline constexpr const char* kUnsolvableLead = "Unsolvable: ";
inline constexpr const char* kStoppedLead = "Stopped by ";

// And the lines that count the shortest solutions, and that head each of them.
inline constexpr const char* kCountLead = "Shortest solutions: ";
inline constexpr const char* kEachLead = "Solution ";

inline constexpr const char* kIncomplete = "The sequence above is incomplete.\n";

void append_name(std::string& line, const std::string& name);

// "disk 1: A -> C", where `kind` is "disk"; or "A -> C" if the move names no piece. A move from
// nowhere is "add A", and one to nowhere is "remove A". One with a name is only that.
void append_move(std::string& line, const std::string& kind, const Move& move);

// Reads such a line, with or without its number and its piece.
std::optional<Move> parse_move(std::string_view line, const std::string& kind);

// Reads a line of any number of named moves, with or without a number before them.
std::optional<std::vector<Move>> parse_named_moves(std::string_view line);

// The row and column of a cell's name.
std::optional<std::pair<int, int>> parse_cell(const std::string& name);

// Of a move between cells: "up", "down", "left", "right", or two such as "up left".
std::string direction_of(const std::string& from, const std::string& to);

}  // namespace geodesic

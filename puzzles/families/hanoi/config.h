#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "puzzles/families/hanoi/hanoi.h"
#include "puzzles/input/config/value.h"

namespace geodesic {

// Whether a position is a list with a stack for each peg.
bool is_list_of_stacks(const Value* position);

// The number of disks, which a list of their pegs or of the stacks may give in place of 'disks'.
std::size_t read_plain_sizes(const Value& config);

// The index of `name` among the `names` of each `what`, such as "peg". Fails at `where`.
std::uint32_t number_of(const Value& where, const std::string& name,
                        const std::vector<std::string>& names, const std::string& what);

// A null value gives the default.
using PegNames = std::vector<std::string>;
PegNames read_pegs(const Value* value);
Peg peg_of_key(const Value& entry, const PegNames& pegs);
std::set<Hanoi::Arc> read_arcs(const Value* value, const PegNames& pegs);
std::vector<Peg> read_position(const Value* value, Peg by_default, std::size_t disks,
                               const PegNames& pegs);

// Reads "3", "n" or "n-2", where n is `sizes`.
std::optional<std::int64_t> parse_size(std::string_view text, std::int64_t sizes);

// Sets the start and the goals of `hanoi`, whose rules are read. Refuses any that break them.
void read_ends(const Value& config, Hanoi& hanoi);

}  // namespace geodesic

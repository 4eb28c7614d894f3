#pragma once

#include "puzzles/generate/brief.h"

namespace geodesic {

// Throws InputError, with the reason, if provably no puzzle of at least one move meets the brief.
// It takes boards of any size. With no vertices, as where the graphs are given, it checks the rest.
void check_possible(const Brief& brief);

// The most tokens that leave a move on some board of the brief.
std::uint32_t most_tokens(const Brief& brief);

}  // namespace geodesic

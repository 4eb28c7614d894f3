#pragma once

#include <memory>
#include <optional>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/brief.h"
#include "puzzles/generate/dice.h"

// Puzzles on graphs too large to search: the goal is where legal moves from the start led.

namespace geodesic {

// Tokens at random, by default on an eighth of the vertices, with the start as the goal. Nothing if
// it found no room for brief.tokens.
std::optional<Tokens> scatter_tokens(std::shared_ptr<const Graph> graph, const Brief& brief,
                                     Dice& dice, const Runtime& runtime);

// Moves the goal on, by as many moves as it can up to `most`, each of which takes a token one move
// farther from the nearest vertex of the start. No move gains more, so their number is the optimum.
std::uint64_t walk_outwards(Tokens& tokens, std::uint64_t most, Dice& dice, Runtime& runtime);

// Moves the goal on by `count` moves at random, unless the tokens jam. Returns how many it made.
std::uint64_t scramble(Tokens& tokens, std::uint64_t count, Dice& dice, Runtime& runtime);

}  // namespace geodesic

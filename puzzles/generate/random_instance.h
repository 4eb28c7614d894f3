#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "engine/runtime/rng.h"
#include "engine/runtime/runtime.h"
#include "puzzles/generate/spec/spec.h"

namespace geodesic {

// A graph on spec.vertices vertices, numbered from 1. A grid is as square as can be, with a short
// last row. Throws InputError if no graph of the shape meets the spec.
Graph random_graph(const RandomShape& shape, const Spec& spec, Rng& rng, Runtime& runtime);

// For a grid or a tree that random_graph() made: x and y by vertex, so that no edges cross.
std::vector<std::array<Vertex, 2>> planar_positions(const RandomShape& shape, const Graph& graph);

// Puzzles on graphs too large to search: the goal is where legal moves from the start led.

// Tokens at random, by default on an eighth of the vertices, with the start as the goal. Nothing if
// it found no room for spec.tokens.
std::optional<Tokens> scatter_tokens(std::shared_ptr<const Graph> graph, const Spec& spec, Rng& rng,
                                     const Runtime& runtime);

// Moves the goal on, by as many moves as it can up to `most`, each of which takes a token one move
// farther from the nearest vertex of the start. No move gains more, so their number is the optimum.
std::uint64_t walk_outwards(Tokens& tokens, std::uint64_t most, Rng& rng, Runtime& runtime);

// Moves the goal on by `count` tries at a random move, or until one succeeds. Returns how many did.
std::uint64_t scramble(Tokens& tokens, std::uint64_t count, Rng& rng, Runtime& runtime);

}  // namespace geodesic

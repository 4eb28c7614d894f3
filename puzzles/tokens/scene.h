#pragma once

#include "engine/runtime/runtime.h"
#include "puzzles/render/scene.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// The places and links. `drawing` may be null.
Scene scene_of_board(const Graph& graph, const Drawing* drawing, const Runtime& runtime);

// Gives the scene a piece for each colour.
void add_tokens(const std::vector<std::string>& colours, Scene& scene);

Scene scene_of(const Tokens& tokens, const Runtime& runtime);

}  // namespace geodesic

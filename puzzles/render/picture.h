#pragma once

#include <string>

#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"
#include "puzzles/scene/scene.h"

// A scene in SVG. The colours are attributes, which every viewer shows; the classes let the page's
// style sheet override them.

namespace geodesic {

// The places and links.
std::string draw_board(const Scene& scene);

// Around the origin.
std::string draw_piece(const Scene::Piece& piece);

// The board, and the pieces where `state` has them.
std::string draw_state(const Scene& scene, const Layout& layout, StateView state);

// A whole file: the start beside the goal, or above it if the board is wide.
std::string draw_picture(const Scene& scene, const Problem& whole, const std::string& title,
                         Runtime& runtime);

}  // namespace geodesic

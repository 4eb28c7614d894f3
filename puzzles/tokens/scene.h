#pragma once

#include "engine/runtime/runtime.h"
#include "puzzles/render/scene.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

Scene scene_of(const Tokens& tokens, const Runtime& runtime);

}  // namespace geodesic

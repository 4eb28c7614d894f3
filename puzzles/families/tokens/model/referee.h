#pragma once

#include <memory>

#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/model/puzzle.h"

namespace geodesic {

std::unique_ptr<Referee> make_referee(const Tokens& tokens);

}  // namespace geodesic

#pragma once

#include <memory>

#include "puzzles/referee.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

std::unique_ptr<Referee> make_referee(const Tokens& tokens);

}  // namespace geodesic

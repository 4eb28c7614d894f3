#pragma once

#include <memory>

#include "puzzles/families/tokens/model/domain.h"
#include "puzzles/model/puzzle.h"
#include "puzzles/scene/scene.h"

namespace geodesic {

Problem problem_of(const std::shared_ptr<const TokensDomain>& domain);

std::unique_ptr<Puzzle> make_puzzle(Tokens tokens);

Scene scene_of(std::shared_ptr<const TokensDomain> domain, const Runtime& runtime);

}  // namespace geodesic

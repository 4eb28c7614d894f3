#pragma once

#include <memory>

#include "puzzles/referee.h"
#include "puzzles/tokens/variants/variant.h"

namespace geodesic {

std::unique_ptr<Referee> make_referee(const Variant& variant);

}  // namespace geodesic

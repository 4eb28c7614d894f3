#pragma once

#include <memory>

#include "puzzles/render/scene.h"
#include "puzzles/towers/domain.h"

namespace geodesic {

Scene scene_of(const std::shared_ptr<const TowersDomain>& domain);

}  // namespace geodesic

#pragma once

#include <memory>

#include "engine/runtime/runtime.h"
#include "puzzles/render/scene.h"
#include "puzzles/tokens/variants/domain.h"

namespace geodesic {

Scene scene_of(std::shared_ptr<const VariantDomain> domain, const Runtime& runtime);

}  // namespace geodesic

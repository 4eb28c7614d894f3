#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "puzzles/hanoi/hanoi.h"
#include "puzzles/render/scene.h"

namespace geodesic {

Scene scene_of(const Hanoi& hanoi);

// The parts that the variants share. Sizes count from 0.
Scene bare_pegs(const std::vector<std::string>& pegs, const std::set<Hanoi::Arc>& arcs,
                double tallest_stack, const std::string& instructions);
Scene::Piece disk_piece(std::uint32_t size, std::uint32_t sizes, double thickness);

}  // namespace geodesic

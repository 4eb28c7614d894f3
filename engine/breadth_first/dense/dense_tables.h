#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "engine/breadth_first/dense/block_symmetry.h"
#include "engine/breadth_first/dense/geometry.h"
#include "engine/breadth_first/dense/word_moves.h"
#include "engine/model/domain.h"
#include "engine/symmetry/symmetry.h"

namespace geodesic {

// What all the dense sweeps of one search share.
struct DenseTables {
  DenseTables(const Domain& domain, std::vector<Rule> rules, const Symmetry& group)
      : geometry(domain.layout()),
        forward(geometry, rules),
        symmetry(geometry, group.elements()),
        no_symmetry(geometry, {Relabelling()}) {
    if (domain.reversible()) return;
    for (Rule& rule : rules) rule = reversed(std::move(rule));
    backward.emplace(geometry, rules);
  }

  Geometry geometry;
  WordMoves forward;
  std::optional<WordMoves> backward;
  BlockSymmetry symmetry, no_symmetry;
};

}  // namespace geodesic

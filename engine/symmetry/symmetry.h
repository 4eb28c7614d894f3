#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/model/domain.h"
#include "engine/model/layout.h"
#include "engine/model/relabelling.h"
#include "engine/model/state.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

class Orbits;

// A listed group of relabellings. The states that it maps to one another form an orbit, for which
// the least of them stands. If the group preserves the moves and fixes a search's origin, then
// every layer is a union of orbits, and the search need hold only one state of each.
class Symmetry {
 public:
  static constexpr std::size_t kMostElements = 720;

  // Takes a subgroup if the whole is too large (see list_group). No generators: the trivial group.
  explicit Symmetry(const Layout& layout, std::span<const Relabelling> generators = {},
                    std::size_t most_elements = kMostElements);

  // The identity is first.
  const std::vector<Relabelling>& elements() const { return elements_; }
  std::size_t order() const { return elements_.size(); }

  // If not, the group only renames values, and every element's `variables` is empty.
  bool moves_variables() const { return !elements_.front().variables.empty(); }

  // Replaces each of the states by the least of its orbit.
  void canonicalize(std::span<Word> states) const;

  // The size of a state's orbit; for several states, the sum.
  std::uint64_t orbit_size(StateBatch states) const;

  State apply(const Relabelling& element, StateView state) const;

 private:
  Layout layout_;
  std::vector<Relabelling> elements_;
  std::shared_ptr<const Orbits> orbits_;  // null for the trivial group
};

// Of the group, in whatever order it is listed; 0 if it is trivial. States that stand for the
// orbits of one group give wrong answers under another, and which subgroup a puzzle gets may turn
// on the version of a library.
std::uint64_t fingerprint_of(const Symmetry& symmetry);

// The part of a group that is expected to save a search from `origin` more time than it costs,
// which may be none. The choice depends on nothing but the domain, the origin and the generators.
Symmetry worthwhile_symmetry(const Domain& domain, StateView origin,
                             std::vector<Relabelling> generators, Runtime& runtime);

// If not, states are so wide that no generator that moves variables is taken, or worth looking for.
bool may_move_variables(const Layout& layout);

}  // namespace geodesic

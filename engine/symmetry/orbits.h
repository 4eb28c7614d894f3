#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "engine/model/layout.h"
#include "engine/model/relabelling.h"
#include "engine/model/state.h"

namespace geodesic {

// The inner loops of a Symmetry, which picks the way that suits its group and layout.
class Orbits {
 public:
  virtual ~Orbits() = default;

  virtual void canonicalize(std::span<Word> states) const = 0;
  virtual std::uint64_t total_size(StateBatch states) const = 0;
};

using Elements = std::span<const Relabelling>;

// For groups that only rename values, where all variables have the same few. Its cost does not grow
// with the group.
inline constexpr std::size_t kMostNarrowedValues = 256;
std::shared_ptr<const Orbits> orbits_by_narrowing(const Layout& layout, Elements elements);

// For any group, on states of one word.
std::shared_ptr<const Orbits> orbits_by_tables(const Layout& layout, Elements elements);

// For any group, on states of any width.
std::shared_ptr<const Orbits> orbits_by_differences(const Layout& layout, Elements elements);

}  // namespace geodesic

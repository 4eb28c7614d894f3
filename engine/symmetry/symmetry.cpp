#include "engine/symmetry/symmetry.h"

#include <algorithm>
#include <vector>

#include "engine/symmetry/orbits.h"
#include "engine/work/work_folder.h"

namespace geodesic {

Symmetry::Symmetry(const Layout& layout, std::span<const Relabelling> generators,
                   std::size_t most_elements)
    : layout_(layout), elements_(list_group(generators, most_elements)) {
  if (order() == 1) {
    elements_.front() = {};
  } else if (!moves_variables() && layout.has_one_range() &&
             elements_.front().values.size() <= kMostNarrowedValues) {
    orbits_ = orbits_by_narrowing(layout, elements_);
  } else if (layout.words() == 1) {
    orbits_ = orbits_by_tables(layout, elements_);
  } else {
    orbits_ = orbits_by_differences(layout, elements_);
  }
}

void Symmetry::canonicalize(std::span<Word> states) const {
  if (orbits_) orbits_->canonicalize(states);
}

std::uint64_t Symmetry::orbit_size(StateBatch states) const {
  return orbits_ ? orbits_->total_size(states) : states.size() / layout_.words();
}

State Symmetry::apply(const Relabelling& element, StateView state) const {
  State image(layout_.words());
  for (std::uint32_t variable = 0; variable < layout_.variables(); ++variable) {
    layout_.set(image, element.variable(variable), element.value(layout_.get(state, variable)));
  }
  return image;
}

std::uint64_t fingerprint_of(const Symmetry& symmetry) {
  if (symmetry.order() == 1) return 0;
  const auto of_list = [](const auto& list) {
    return fingerprint_of(std::as_bytes(std::span(list)));
  };
  std::vector<std::uint64_t> elements;
  for (const Relabelling& element : symmetry.elements()) {
    std::vector<std::uint32_t> both = element.variables;
    both.insert(both.end(), element.values.begin(), element.values.end());
    elements.push_back(of_list(both));
  }
  std::ranges::sort(elements);
  return of_list(elements);
}

}  // namespace geodesic

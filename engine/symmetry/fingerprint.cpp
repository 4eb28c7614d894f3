#include "engine/symmetry/fingerprint.h"

#include <algorithm>
#include <vector>

#include "engine/work/work_folder.h"

namespace geodesic {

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

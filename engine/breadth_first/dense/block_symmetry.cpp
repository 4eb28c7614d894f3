#include "engine/breadth_first/dense/block_symmetry.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace geodesic {

BlockSymmetry::BlockSymmetry(const Geometry& geometry, const std::vector<Relabelling>& group)
    : geometry_(geometry) {
  for (const Relabelling& relabelling : group) {
    if (!std::ranges::is_sorted(relabelling.variables)) continue;
    Element element{std::vector<std::uint32_t>(Rule::kLargestRange), {}, {}};
    std::iota(element.renaming.begin(), element.renaming.end(), 0);
    std::ranges::copy(relabelling.values, element.renaming.begin());
    elements_.push_back(std::move(element));
  }
  const auto tabulate = [&](const Digits& digits, std::vector<WordIndex> Element::*images) {
    for (Word number = 0; number < digits.count(); ++number) {
      const Digits::Values values = digits.values_of(number);
      for (Element& element : elements_) {
        (element.*images).push_back(digits.renamed(values, element.renaming));
      }
    }
  };
  tabulate(geometry.word, &Element::word_images);
  tabulate(geometry.bit, &Element::bit_images);
}

Word BlockSymmetry::least_key(Word key, std::vector<std::size_t>& elements) const {
  elements.assign(1, 0);
  if (order() == 1) return key;
  const Digits::Values values = geometry_.key.values_of(key);
  for (std::size_t element = 1; element < order(); ++element) {
    const Word image = geometry_.key.renamed(values, elements_[element].renaming);
    if (image > key) continue;
    if (image < key) elements.clear();
    key = image;
    elements.push_back(element);
  }
  return key;
}

Word BlockSymmetry::image_of_key(std::size_t element, Word key) const {
  return geometry_.key.renamed(geometry_.key.values_of(key), elements_[element].renaming);
}

SparseBitmap BlockSymmetry::image_of(std::size_t element, SparseBitmap sparse,
                                     SparseBuffer& image) const {
  if (element == 0) return sparse;
  const Element& map = elements_[element];
  image.size = 0;
  for (std::size_t at = 0; at < sparse.size; ++at) {
    Word states = 0;
    for (Word rest = sparse.bits[at]; rest != 0; rest &= rest - 1) {
      states |= Word{1} << map.bit_images[std::countr_zero(rest)];
    }
    image.add(map.word_images[sparse.places[at]], states);
  }
  return image;
}

}  // namespace geodesic

#pragma once

#include <cstdint>
#include <vector>

#include "engine/breadth_first/dense/geometry.h"
#include "engine/breadth_first/dense/sparse_bitmap.h"
#include "engine/model/relabelling.h"

namespace geodesic {

// The part of a symmetry that renames values and leaves variables in place. That maps blocks onto
// blocks, so only the block with the least key of each orbit is kept, and it is kept whole.
class BlockSymmetry {
 public:
  BlockSymmetry(const Geometry& geometry, const std::vector<Relabelling>& group);

  std::size_t order() const { return elements_.size(); }

  // Returns the key that stands for `key`, and lists every element that maps the one to the other.
  // The orbit has order() / elements.size() blocks.
  Word least_key(Word key, std::vector<std::size_t>& elements) const;

  Word image_of_key(std::size_t element, Word key) const;

  // The result may lie in `image`.
  SparseBitmap image_of(std::size_t element, SparseBitmap sparse, SparseBuffer& image) const;

 private:
  struct Element {
    std::vector<std::uint32_t> renaming;
    std::vector<WordIndex> word_images, bit_images;
  };

  const Geometry& geometry_;
  std::vector<Element> elements_;
};

}  // namespace geodesic

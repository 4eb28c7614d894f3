#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "engine/symmetry/orbits.h"

namespace geodesic {
namespace {

// A state is cut into chunks of whole variables, about a byte each. Its image under an element is
// the union of its chunks' images, which are looked up.
class Tables final : public Orbits {
 public:
  Tables(const Layout& layout, Elements elements)
      : order_(elements.size()), others_(elements.size() - 1) {
    for (std::uint32_t variable = 0; variable < layout.variables();) {
      const std::uint32_t shift = layout.shift(variable);
      std::vector<Word> rows(others_);
      std::uint32_t bits = 0;
      do {
        add_variable(layout, variable, elements.subspan(1), rows);
        bits += layout.width(variable++);
      } while (variable < layout.variables() && bits + layout.width(variable) <= 8);
      chunks_.push_back({std::move(rows), shift, (Word{1} << bits) - 1});
    }
  }

  void canonicalize(std::span<Word> states) const override {
    for (Word& state : states) {
      Word least = state;
      for_each_image(state, [&](Word image) { least = std::min(least, image); });
      state = least;
    }
  }

  std::uint64_t total_size(StateBatch states) const override {
    std::uint64_t total = 0;
    for (const Word state : states) {
      std::uint32_t fixing = 1;
      for_each_image(state, [&](Word image) { fixing += image == state ? 1 : 0; });
      total += order_ / fixing;
    }
    return total;
  }

 private:
  struct Chunk {
    std::vector<Word> rows;  // for each value of the chunk, its image under each other element
    std::uint32_t shift;
    Word mask;
  };

  // Widens a chunk's table by one variable at its top.
  static void add_variable(const Layout& layout, std::uint32_t variable, Elements others,
                           std::vector<Word>& rows) {
    const std::size_t before = rows.size();
    rows.resize(before << layout.width(variable));
    for (std::uint32_t value = layout.range(variable); value-- > 0;) {
      for (std::size_t element = 0; element < others.size(); ++element) {
        const Word image = Word{others[element].value(value)}
                           << layout.shift(others[element].variable(variable));
        for (std::size_t at = element; at < before; at += others.size()) {
          rows[value * before + at] = rows[at] | image;
        }
      }
    }
  }

  // Calls visit(image) for each element but the identity.
  template <class Visit>
  void for_each_image(Word state, Visit visit) const {
    std::size_t element = 0;
    for (; element + 8 <= others_; element += 8) visit_images<8>(state, element, visit);
    if ((others_ & 4) != 0) visit_images<4>(state, std::exchange(element, element + 4), visit);
    if ((others_ & 2) != 0) visit_images<2>(state, std::exchange(element, element + 2), visit);
    if ((others_ & 1) != 0) visit_images<1>(state, element, visit);
  }

  // A fixed number of images stay in registers.
  template <std::size_t kCount, class Visit>
  void visit_images(Word state, std::size_t first, Visit visit) const {
    std::array<Word, kCount> images{};
    for (const Chunk& chunk : chunks_) {
      const Word* row = &chunk.rows[(state >> chunk.shift & chunk.mask) * others_ + first];
      for (std::size_t index = 0; index < kCount; ++index) images[index] |= row[index];
    }
    for (const Word image : images) visit(image);
  }

  std::uint32_t order_;
  std::size_t others_;
  std::vector<Chunk> chunks_;
};

}  // namespace

std::shared_ptr<const Orbits> orbits_by_tables(const Layout& layout, Elements elements) {
  return std::make_shared<Tables>(layout, elements);
}

}  // namespace geodesic

#include <algorithm>
#include <bit>
#include <vector>

#include "engine/symmetry/orbits.h"

namespace geodesic {
namespace {

// Neighbours in a batch differ in few variables. So all the images of one state are kept, and only
// those variables are changed in them to give the images of the next.
class Differences final : public Orbits {
 public:
  Differences(const Layout& layout, Elements elements)
      : layout_(layout),
        words_(layout.words()),
        order_(elements.size()),
        variable_at_(words_ * 64),
        images_of_zero_(order_ * words_) {
    for (std::uint32_t variable = 0; variable < layout.variables(); ++variable) {
      std::fill_n(&variable_at_[layout.word(variable) * 64 + layout.shift(variable)],
                  layout.width(variable), variable);
      for (std::size_t element = 0; element < order_; ++element) {
        const std::uint32_t to = elements[element].variable(variable);
        const auto word = static_cast<std::uint32_t>(element * words_ + layout.word(to));
        places_.push_back({word, layout.shift(to)});
        images_of_zero_[word] |= Word{elements[element].value(0)} << layout.shift(to);
      }
    }
    for (std::uint32_t value = 0; value < elements.front().values.size(); ++value) {
      for (const Relabelling& element : elements) values_.push_back(element.values[value]);
    }
  }

  void canonicalize(std::span<Word> states) const override {
    std::vector<Word> images = images_of_zero_;
    for (std::size_t at = 0; at < states.size(); at += words_) {
      update(images, states.subspan(at, words_));
      StateView least(images.data(), words_);
      for_each_state(StateBatch(images).subspan(words_), words_, [&](StateView image) {
        if (state_less(image, least)) least = image;
      });
      if (least.data() != images.data()) std::ranges::copy(least, states.begin() + at);
    }
  }

  std::uint64_t total_size(StateBatch states) const override {
    std::vector<Word> images = images_of_zero_;
    std::uint64_t total = 0;
    for_each_state(states, words_, [&](StateView state) {
      update(images, state);
      std::size_t fixing = 1;
      for_each_state(StateBatch(images).subspan(words_), words_,
                     [&](StateView image) { fixing += same_state(image, state) ? 1 : 0; });
      total += order_ / fixing;
    });
    return total;
  }

 private:
  struct Place {
    std::uint32_t word, shift;
  };

  // The first image, under the identity, is the state that they are the images of.
  void update(std::span<Word> images, StateView state) const {
    for (std::size_t word = 0; word < words_; ++word) {
      while (const Word changed = images[word] ^ state[word]) {
        const std::size_t variable = variable_at_[word * 64 + std::countr_zero(changed)];
        const std::size_t before = layout_.get(images, variable);
        const std::size_t after = layout_.get(state, variable);
        for (std::size_t element = 0; element < order_; ++element) {
          const Word change = values_.empty() ? before ^ after
                                              : values_[before * order_ + element] ^
                                                    values_[after * order_ + element];
          const Place place = places_[variable * order_ + element];
          images[place.word] ^= change << place.shift;
        }
      }
    }
  }

  Layout layout_;
  std::size_t words_;
  std::size_t order_;
  std::vector<std::uint32_t> variable_at_;  // by bit
  std::vector<Place> places_;               // among the images, by variable and then element
  std::vector<std::uint32_t> values_;       // by value and then element
  std::vector<Word> images_of_zero_;
};

}  // namespace

std::shared_ptr<const Orbits> orbits_by_differences(const Layout& layout, Elements elements) {
  return std::make_shared<Differences>(layout, elements);
}

}  // namespace geodesic

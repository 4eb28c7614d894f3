#include "engine/model/layout.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace geodesic {

Layout::Layout(const std::vector<std::uint32_t>& ranges) {
  std::uint32_t word = 0;
  std::uint32_t shift = 0;
  std::vector<Field> fields;
  fields.reserve(ranges.size());
  for (const std::uint32_t range : ranges) {
    const std::uint32_t bits = std::bit_width(std::max(range, 2U) - 1);
    if (shift + bits > 64) {
      ++word;
      shift = 0;
    }
    fields.push_back({word, shift, static_cast<std::uint32_t>((Word{1} << bits) - 1), range});
    shift += bits;
    widest_range_ = std::max(widest_range_, range);
    has_one_range_ = has_one_range_ && range == ranges.front();
  }
  shared_fields_ = std::make_shared<const std::vector<Field>>(std::move(fields));
  fields_ = *shared_fields_;
  words_ = word + 1;
  bits_ = std::size_t{word} * 64 + shift;
}

Layout::Layout(std::size_t variables, std::uint32_t range)
    : Layout(std::vector<std::uint32_t>(variables, range)) {}

double Layout::combinations() const {
  double product = 1;
  for (const Field& field : fields_) product *= field.range;
  return product;
}

State Layout::pack(std::span<const std::uint32_t> values) const {
  State state(words_);
  for (std::size_t variable = 0; variable < variables(); ++variable) {
    set(state, variable, values[variable]);
  }
  return state;
}

std::vector<std::uint32_t> Layout::unpack(StateView state) const {
  std::vector<std::uint32_t> values(variables());
  for (std::size_t variable = 0; variable < variables(); ++variable) {
    values[variable] = get(state, variable);
  }
  return values;
}

}  // namespace geodesic

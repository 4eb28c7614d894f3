#include "engine/model/outcome.h"

namespace geodesic {

std::size_t layer_count(const Outcome& outcome) {
  return std::max(outcome.layers.size(), outcome.large_layers.size());
}

std::string layer_in_digits(const Outcome& outcome, std::size_t depth) {
  return outcome.large_layers.empty() ? std::to_string(outcome.layers[depth])
                                      : digits_of(outcome.large_layers[depth]);
}

std::string digits_of(const Integer& number) { return number.str(); }

}  // namespace geodesic

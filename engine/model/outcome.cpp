#include "engine/model/outcome.h"

namespace geodesic {

std::size_t layer_count(const Outcome& outcome) {
  return std::max(outcome.layers.size(), outcome.large_layers.size());
}

std::string layer_in_digits(const Outcome& outcome, std::size_t depth) {
  return outcome.large_layers.empty() ? std::to_string(outcome.layers[depth])
                                      : digits_of(outcome.large_layers[depth]);
}

std::optional<double> mean_distance(const Outcome& outcome) {
  if (outcome.status != Status::complete || layer_count(outcome) == 0) return std::nullopt;
  constexpr int kScale = 1 << 30;
  Integer sum = 0;
  for (std::size_t depth = 0; depth < layer_count(outcome); ++depth)
    sum += depth * (outcome.layers.empty() ? outcome.large_layers[depth] : outcome.layers[depth]);
  return Integer(sum * kScale / outcome.states).convert_to<double>() / kScale;
}

std::string digits_of(const Integer& number) { return number.str(); }

}  // namespace geodesic

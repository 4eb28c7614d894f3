#pragma once

#include <bit>
#include <cstdint>

namespace geodesic {

// SplitMix64 with integer arithmetic alone, so that a seed means the same on every platform.
class Rng {
 public:
  static constexpr std::uint32_t kUnit = 256;

  explicit Rng(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t word = state_ += 0x9E3779B97F4A7C15;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
  }

  std::uint32_t below(std::uint32_t count) { return (next() >> 32) * count >> 32; }
  bool one_in(std::uint32_t count) { return below(count) == 0; }

  // Strictly between 0 and 1.
  double fraction() { return (static_cast<double>(next() >> 12) + 0.5) * 0x1p-52; }

  // Half as likely to pass each further kUnit.
  std::uint32_t exponential() {
    const std::uint64_t word = next();
    return std::countl_zero(word) * kUnit + word % kUnit;
  }

 private:
  std::uint64_t state_;
};

}  // namespace geodesic

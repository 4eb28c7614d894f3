#pragma once

// vectorized<loop>(arguments...) compiles `loop` once for each generation of x86-64, and runs the
// best that the processor can. Other processors get the one version that their baseline allows.
// The attribute target_clones would do this, but Clang 16 omits inline functions that clones call.

namespace geodesic {

#if defined(__x86_64__)

template <auto kLoop>
struct Generations {
  [[gnu::target("avx512f"), gnu::flatten]] static auto avx512(auto&... in) { return kLoop(in...); }
  [[gnu::target("avx2"), gnu::flatten]] static auto avx2(auto&... in) { return kLoop(in...); }
  [[gnu::target("popcnt"), gnu::flatten]] static auto popcnt(auto&... in) { return kLoop(in...); }
};

#endif

template <auto kLoop>
auto vectorized(auto&&... arguments) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) return Generations<kLoop>::avx512(arguments...);
  if (__builtin_cpu_supports("avx2")) return Generations<kLoop>::avx2(arguments...);
  if (__builtin_cpu_supports("popcnt")) return Generations<kLoop>::popcnt(arguments...);
#endif
  return kLoop(arguments...);
}

}  // namespace geodesic

#pragma once

// Compiles a function once for each generation of x86-64; the loader picks the best that the
// processor can run. Other processors get the one version that their baseline allows.
#if defined(__x86_64__)
#define GEODESIC_VECTORIZED [[gnu::target_clones("avx512f", "avx2", "popcnt", "default")]]
#else
#define GEODESIC_VECTORIZED
#endif

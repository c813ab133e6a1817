/* The direction vectors, 64 for each dimension. librocrand.so defines them. */

#ifndef ANYROC_ROCRAND_SOBOL64_PRECOMPUTED_H
#define ANYROC_ROCRAND_SOBOL64_PRECOMPUTED_H

#ifndef SOBOL_DIM
#define SOBOL_DIM 20000
#endif
#define SOBOL64_N 1280000

#ifdef __cplusplus
extern "C" {
#endif

extern const unsigned long long rocrand_h_sobol64_direction_vectors[SOBOL64_N];

#ifdef __cplusplus
}
#endif

#endif

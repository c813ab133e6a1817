/* The scrambled direction vectors, 64 for each dimension. librocrand.so defines them. */

#ifndef ANYROC_ROCRAND_SCRAMBLED_SOBOL64_PRECOMPUTED_H
#define ANYROC_ROCRAND_SCRAMBLED_SOBOL64_PRECOMPUTED_H

#ifndef SCRAMBLED_SOBOL_DIM
#define SCRAMBLED_SOBOL_DIM 20000
#endif
#define SCRAMBLED_SOBOL64_N 1280000

#ifdef __cplusplus
extern "C" {
#endif

extern const unsigned long long rocrand_h_scrambled_sobol64_direction_vectors[SCRAMBLED_SOBOL64_N];

#ifdef __cplusplus
}
#endif

#endif

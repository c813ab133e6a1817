/* The scrambled direction vectors, 32 for each dimension. librocrand.so defines them. */

#ifndef ANYROC_ROCRAND_SCRAMBLED_SOBOL32_PRECOMPUTED_H
#define ANYROC_ROCRAND_SCRAMBLED_SOBOL32_PRECOMPUTED_H

#ifndef SCRAMBLED_SOBOL_DIM
#define SCRAMBLED_SOBOL_DIM 20000
#endif
#define SCRAMBLED_SOBOL32_N 640000

#ifdef __cplusplus
extern "C" {
#endif

extern const unsigned int rocrand_h_scrambled_sobol32_direction_vectors[SCRAMBLED_SOBOL32_N];

#ifdef __cplusplus
}
#endif

#endif

/* The direction vectors, 32 for each dimension. librocrand.so defines them. */

#ifndef ANYROC_ROCRAND_SOBOL32_PRECOMPUTED_H
#define ANYROC_ROCRAND_SOBOL32_PRECOMPUTED_H

#ifndef SOBOL_DIM
#define SOBOL_DIM 20000
#endif
#define SOBOL32_N 640000

#ifdef __cplusplus
extern "C" {
#endif

extern const unsigned int rocrand_h_sobol32_direction_vectors[SOBOL32_N];

#ifdef __cplusplus
}
#endif

#endif

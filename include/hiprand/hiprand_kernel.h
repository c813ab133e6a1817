// hipRAND's device API, which is rocRAND's under cuRAND's names. It draws rocRAND's numbers on
// every device, NVIDIA's included.

#ifndef ANYROC_HIPRAND_HIPRAND_KERNEL_H
#define ANYROC_HIPRAND_HIPRAND_KERNEL_H

#include "../rocrand/rocrand_kernel.h"

#if !defined(__CUDACC_RTC__) && !defined(__HIPCC_RTC__)
#include "hiprand.h"
#endif

#define HIPRAND_PHILOX4x32_DEFAULT_SEED 0ULL
#define HIPRAND_XORWOW_DEFAULT_SEED 0ULL
#define HIPRAND_MRG32K3A_DEFAULT_SEED 12345ULL
#define HIPRAND_MTGP32_DEFAULT_SEED 0ULL
#define HIPRAND_MT19937_DEFAULT_SEED 0ULL

typedef struct hiprandState : rocrand_state_xorwow {
} hiprandState_t;

typedef struct hiprandStateXORWOW : rocrand_state_xorwow {
} hiprandStateXORWOW_t;

typedef struct hiprandStatePhilox4_32_10 : rocrand_state_philox4x32_10 {
} hiprandStatePhilox4_32_10_t;

typedef struct hiprandStateMRG32k3a : rocrand_state_mrg32k3a {
} hiprandStateMRG32k3a_t;

typedef struct hiprandStateMtgp32 : rocrand_state_mtgp32 {
} hiprandStateMtgp32_t;

typedef struct hiprandStateSobol32 : rocrand_state_sobol32 {
} hiprandStateSobol32_t;

typedef struct hiprandStateScrambledSobol32 : rocrand_state_scrambled_sobol32 {
} hiprandStateScrambledSobol32_t;

typedef struct hiprandStateSobol64 : rocrand_state_sobol64 {
} hiprandStateSobol64_t;

typedef struct hiprandStateScrambledSobol64 : rocrand_state_scrambled_sobol64 {
} hiprandStateScrambledSobol64_t;

typedef hiprandStateXORWOW_t hipRandState_t;
typedef rocrand_discrete_distribution hiprandDiscreteDistribution_t;
typedef mtgp32_params mtgp32_kernel_params_t;
typedef mtgp32_fast_params mtgp32_fast_param_t;

template <typename State>
ANYROC_INLINE void hiprand_init(typename State::Seed seed, unsigned long long subsequence,
                                unsigned long long offset, State* state) {
    rocrand_init(seed, subsequence, offset, state);
}

ANYROC_INLINE void hiprand_init(const unsigned* vectors, unsigned offset,
                                hiprandStateSobol32_t* state) {
    rocrand_init(vectors, offset, state);
}

ANYROC_INLINE void hiprand_init(const unsigned* vectors, unsigned scramble_constant,
                                unsigned offset, hiprandStateScrambledSobol32_t* state) {
    rocrand_init(vectors, scramble_constant, offset, state);
}

ANYROC_INLINE void hiprand_init(const unsigned long long* vectors, unsigned long long offset,
                                hiprandStateSobol64_t* state) {
    rocrand_init(vectors, offset, state);
}

ANYROC_INLINE void hiprand_init(const unsigned long long* vectors,
                                unsigned long long scramble_constant, unsigned long long offset,
                                hiprandStateScrambledSobol64_t* state) {
    rocrand_init(vectors, scramble_constant, offset, state);
}

// Unlike rocRAND's, this skips subsequences for every engine. The other skips are rocRAND's own.
ANYROC_INLINE void skipahead_sequence(unsigned long long count, hiprandStateMRG32k3a_t* state) {
    skipahead_subsequence(count, state);
}

ANYROC_INLINE void hiprand_mtgp32_block_copy(hiprandStateMtgp32_t* src,
                                             hiprandStateMtgp32_t* dest) {
    rocrand_mtgp32_block_copy(src, dest);
}

ANYROC_INLINE void hiprand_mtgp32_set_params(hiprandStateMtgp32_t* state,
                                             mtgp32_kernel_params_t* params) {
    rocrand_mtgp32_set_params(state, params);
}

template <typename State>
ANYROC_INLINE unsigned hiprand(State* state) {
    return unsigned(rocrand(state));
}

ANYROC_INLINE uint4 hiprand4(hiprandStatePhilox4_32_10_t* state) { return rocrand4(state); }

template <typename State>
ANYROC_INLINE unsigned long long hiprand_long_long(State* state) {
    return rocrand(state);
}

template <typename State>
ANYROC_INLINE float hiprand_uniform(State* state) {
    return rocrand_uniform(state);
}

ANYROC_INLINE float4 hiprand_uniform4(hiprandStatePhilox4_32_10_t* state) {
    return rocrand_uniform4(state);
}

template <typename State>
ANYROC_INLINE double hiprand_uniform_double(State* state) {
    return rocrand_uniform_double(state);
}

ANYROC_INLINE double2 hiprand_uniform2_double(hiprandStatePhilox4_32_10_t* state) {
    return rocrand_uniform_double2(state);
}

ANYROC_INLINE anyroc::rng::Double4 hiprand_uniform4_double(hiprandStatePhilox4_32_10_t* state) {
    return rocrand_uniform_double4(state);
}

template <typename State>
ANYROC_INLINE float hiprand_normal(State* state) {
    return rocrand_normal(state);
}

template <typename State>
ANYROC_INLINE float2 hiprand_normal2(State* state) {
    return rocrand_normal2(state);
}

ANYROC_INLINE float4 hiprand_normal4(hiprandStatePhilox4_32_10_t* state) {
    return rocrand_normal4(state);
}

template <typename State>
ANYROC_INLINE double hiprand_normal_double(State* state) {
    return rocrand_normal_double(state);
}

template <typename State>
ANYROC_INLINE double2 hiprand_normal2_double(State* state) {
    return rocrand_normal_double2(state);
}

ANYROC_INLINE anyroc::rng::Double4 hiprand_normal4_double(hiprandStatePhilox4_32_10_t* state) {
    return rocrand_normal_double4(state);
}

template <typename State>
ANYROC_INLINE float hiprand_log_normal(State* state, float mean, float stddev) {
    return rocrand_log_normal(state, mean, stddev);
}

template <typename State>
ANYROC_INLINE float2 hiprand_log_normal2(State* state, float mean, float stddev) {
    return rocrand_log_normal2(state, mean, stddev);
}

ANYROC_INLINE float4 hiprand_log_normal4(hiprandStatePhilox4_32_10_t* state, float mean,
                                         float stddev) {
    return rocrand_log_normal4(state, mean, stddev);
}

template <typename State>
ANYROC_INLINE double hiprand_log_normal_double(State* state, double mean, double stddev) {
    return rocrand_log_normal_double(state, mean, stddev);
}

template <typename State>
ANYROC_INLINE double2 hiprand_log_normal2_double(State* state, double mean, double stddev) {
    return rocrand_log_normal_double2(state, mean, stddev);
}

ANYROC_INLINE anyroc::rng::Double4 hiprand_log_normal4_double(hiprandStatePhilox4_32_10_t* state,
                                                              double mean, double stddev) {
    return rocrand_log_normal_double4(state, mean, stddev);
}

template <typename State>
ANYROC_INLINE unsigned hiprand_poisson(State* state, double lambda) {
    return rocrand_poisson(state, lambda);
}

ANYROC_INLINE uint4 hiprand_poisson4(hiprandStatePhilox4_32_10_t* state, double lambda) {
    return rocrand_poisson4(state, lambda);
}

template <typename State>
ANYROC_INLINE unsigned hiprand_discrete(State* state, hiprandDiscreteDistribution_t distribution) {
    return rocrand_discrete(state, distribution);
}

ANYROC_INLINE uint4 hiprand_discrete4(hiprandStatePhilox4_32_10_t* state,
                                      hiprandDiscreteDistribution_t distribution) {
    return rocrand_discrete4(state, distribution);
}

#endif

// Calls every function of both device APIs, so that each compiler gets to see them all.
#ifndef EVERY_FUNCTION_H
#define EVERY_FUNCTION_H

#include <hiprand/hiprand_kernel.h>

struct Sources {
    unsigned long long seed;
    const unsigned* vectors32;
    const unsigned long long* vectors64;
    rocrand_discrete_distribution table;
};

// Keeps the last lane of each result, which depends on every word that the call took.
struct Results {
    double values[512];
    int count;

    __host__ __device__ void add(double value) { values[count++] = value; }
};

template <typename State>
__host__ __device__ void draw_singles(State* state, const Sources& sources, Results& out) {
    out.add(hiprand(state));
    out.add(hiprand_long_long(state));
    out.add(hiprand_uniform(state));
    out.add(hiprand_uniform_double(state));
    out.add(hiprand_normal(state));
    out.add(hiprand_normal_double(state));
    out.add(hiprand_log_normal(state, 0.5f, 0.25f));
    out.add(hiprand_log_normal_double(state, 0.5, 0.25));
    for (double lambda = 5; lambda < 1e4; lambda *= 40) out.add(hiprand_poisson(state, lambda));
    out.add(hiprand_discrete(state, sources.table));
}

template <typename State>
__host__ __device__ void draw_pairs(State* state, Results& out) {
    out.add(hiprand_normal2(state).y);
    out.add(hiprand_normal2_double(state).y);
    out.add(hiprand_log_normal2(state, 0.5f, 0.25f).y);
    out.add(hiprand_log_normal2_double(state, 0.5, 0.25).y);
}

template <typename State>
__host__ __device__ State draw_seeded(typename State::Seed seed, const Sources& sources,
                                      Results& out) {
    State state;
    hiprand_init(seed, sources.seed % 1000, sources.seed, &state);
    skipahead(3, &state);
    skipahead_subsequence(5, &state);
    skipahead_sequence(7, &state);
    draw_singles(&state, sources, out);
    draw_pairs(&state, out);
    return state;
}

template <typename State, typename... Directions>
__host__ __device__ void draw_sobol(const Sources& sources, Results& out,
                                    Directions... directions) {
    State state;
    hiprand_init(directions..., 1000, &state);
    skipahead(77, &state);
    draw_singles(&state, sources, out);
}

inline __host__ __device__ void draw_quads(hiprandStatePhilox4_32_10_t state,
                                           const Sources& sources, Results& out) {
    out.add(hiprand4(&state).w);
    out.add(rocrand_uniform2(&state).y);
    out.add(hiprand_uniform4(&state).w);
    out.add(hiprand_uniform2_double(&state).y);
    out.add(hiprand_uniform4_double(&state).w);
    out.add(hiprand_normal4(&state).w);
    out.add(hiprand_normal4_double(&state).w);
    out.add(hiprand_log_normal4(&state, 0.5f, 0.25f).w);
    out.add(hiprand_log_normal4_double(&state, 0.5, 0.25).w);
    out.add(hiprand_poisson4(&state, 9).w);
    out.add(hiprand_discrete4(&state, sources.table).w);
}

inline __host__ __device__ void draw_everything(const Sources& sources, hiprandStateMtgp32_t* mtgp,
                                                Results& out) {
    const unsigned long long seed = sources.seed;
    draw_seeded<hiprandState_t>(seed, sources, out);
    draw_seeded<hiprandStateMRG32k3a_t>(seed, sources, out);
    draw_seeded<rocrand_state_mrg31k3p>(seed, sources, out);
    draw_seeded<rocrand_state_lfsr113>(uint4{unsigned(seed) | 2, 80, 160, 1280}, sources, out);
    draw_quads(draw_seeded<hiprandStatePhilox4_32_10_t>(seed, sources, out), sources, out);
    auto narrow = draw_seeded<rocrand_state_threefry2x32_20>(seed, sources, out);
    auto wide = draw_seeded<rocrand_state_threefry4x64_20>(seed, sources, out);
    out.add(rocrand2(&narrow).y);
    out.add(rocrand4(&wide).w);
    draw_sobol<hiprandStateSobol32_t>(sources, out, sources.vectors32);
    draw_sobol<hiprandStateScrambledSobol64_t>(sources, out, sources.vectors64, seed);
    draw_singles(mtgp, sources, out);
    draw_pairs(mtgp, out);
}

#endif

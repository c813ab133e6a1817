// The part of rocrand_mtgp32.h that prepares states and parameters on the host.

#ifndef ANYROC_ROCRAND_DETAIL_MTGP32_HOST_H
#define ANYROC_ROCRAND_DETAIL_MTGP32_HOST_H

#include <memory>
#include <new>

#include "../rocrand.h"
#include "../rocrand_mtgp32.h"

#if __cplusplus >= 201402L
#define ANYROC_CONSTEXPR constexpr
#else
#define ANYROC_CONSTEXPR inline
#endif

namespace anyroc {
namespace rng {

// Copies `count` values to `destination`, on the device or the host, once `fill` has made them.
template <typename T, typename Fill>
rocrand_status build_and_copy(T* destination, size_t count, Fill fill) {
    const std::unique_ptr<T[]> values(new (std::nothrow) T[count]());
    if (!values) return ROCRAND_STATUS_ALLOCATION_FAILED;
    fill(values.get());
#ifdef __CUDACC__
    const auto error = cudaMemcpy(destination, values.get(), count * sizeof(T), cudaMemcpyDefault);
#else
    const auto error = hipMemcpy(destination, values.get(), count * sizeof(T), hipMemcpyDefault);
#endif
    return error ? ROCRAND_STATUS_ALLOCATION_FAILED : ROCRAND_STATUS_SUCCESS;
}

// A whole set from what differs between sets: entries 1, 2, 4 and 8 of two linear tables. The
// hash of its polynomial, which nothing reads, stays zero.
ANYROC_CONSTEXPR mtgp32_fast_params mtgp32_set(int pick, Array<u32, 4> recursion,
                                               Array<u32, 4> tempering) {
    mtgp32_fast_params set{MTGP_MEXP,    pick, Mtgp32::LEFT_SHIFT, Mtgp32::RIGHT_SHIFT, {}, {}, {},
                           Mtgp32::MASK, {}};
    for (int i = 0; i < MTGP_TS; ++i) {
        for (int bit = 0; bit < 4; ++bit) {
            set.tbl[i] ^= i >> bit & 1 ? recursion.at[bit] : 0;
            set.tmp_tbl[i] ^= i >> bit & 1 ? tempering.at[bit] : 0;
        }
        set.flt_tmp_tbl[i] = set.tmp_tbl[i] >> 9 | 0x3f800000;
    }
    return set;
}

inline void copy_tables(const mtgp32_fast_params& set, u32* recursion, u32* tempering,
                        u32* single) {
    for (int i = 0; i < MTGP_TS; ++i) {
        recursion[i] = set.tbl[i];
        tempering[i] = set.tmp_tbl[i];
        single[i] = set.flt_tmp_tbl[i];
    }
}

}  // namespace rng
}  // namespace anyroc

/// Seeds `n` states, one for each of the first `n` sets.
inline rocrand_status rocrand_make_state_mtgp32(rocrand_state_mtgp32* state,
                                                const mtgp32_fast_params params[], int n,
                                                unsigned long long seed) {
    if (n < 0) return ROCRAND_STATUS_ALLOCATION_FAILED;
    return anyroc::rng::build_and_copy(state, n, [&](rocrand_state_mtgp32* engines) {
        for (int id = 0; id < n; ++id) {
            rocrand_state_mtgp32& engine = engines[id];
            anyroc::rng::Mtgp32::start(engine.m_state.status, params[id].tbl, seed, id);
            engine.m_state.id = id;
            engine.pos_tbl = params[id].pos;
            engine.sh1_tbl = params[id].sh1;
            engine.sh2_tbl = params[id].sh2;
            engine.mask = params[0].mask;
            anyroc::rng::copy_tables(params[id], engine.param_tbl, engine.temper_tbl,
                                     engine.single_temper_tbl);
        }
    });
}

/// Lays out 512 sets for `rocrand_mtgp32_set_params`.
inline rocrand_status rocrand_make_constant(const mtgp32_fast_params params[], mtgp32_params* p) {
    return anyroc::rng::build_and_copy(p, 1, [&](mtgp32_params* all) {
        all->mask[0] = params[0].mask;
        for (int id = 0; id < MTGP_BN_MAX; ++id) {
            all->pos_tbl[id] = params[id].pos;
            all->sh1_tbl[id] = params[id].sh1;
            all->sh2_tbl[id] = params[id].sh2;
            anyroc::rng::copy_tables(params[id], all->param_tbl[id], all->temper_tbl[id],
                                     all->single_temper_tbl[id]);
        }
    });
}

#endif

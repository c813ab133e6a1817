// Prepares MTGP32's parameters and states for hipRAND's device API.

#ifndef ANYROC_HIPRAND_HIPRAND_MTGP32_HOST_H
#define ANYROC_HIPRAND_HIPRAND_MTGP32_HOST_H

#include "hiprand_kernel.h"

namespace anyroc {
namespace rng {

// The helpers fail in only one way.
inline hiprandStatus_t as_hiprand_status(rocrand_status status) {
    return status == ROCRAND_STATUS_SUCCESS ? HIPRAND_STATUS_SUCCESS
                                            : HIPRAND_STATUS_ALLOCATION_FAILED;
}

}  // namespace rng
}  // namespace anyroc

/// Lays out 512 sets for `hiprand_mtgp32_set_params`.
inline hiprandStatus_t hiprandMakeMTGP32Constants(const mtgp32_params_fast_t params[],
                                                  mtgp32_kernel_params_t* p) {
    return anyroc::rng::as_hiprand_status(rocrand_make_constant(params, p));
}

/// Seeds `n` states, one for each of the first `n` sets.
inline hiprandStatus_t hiprandMakeMTGP32KernelState(hiprandStateMtgp32_t* s,
                                                    const mtgp32_params_fast_t params[],
                                                    mtgp32_kernel_params_t*, int n,
                                                    unsigned long long seed) {
    return anyroc::rng::as_hiprand_status(rocrand_make_state_mtgp32(s, params, n, seed));
}

#endif

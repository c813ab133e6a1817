// cuBLAS's side of the race.
#include <cublas_v2.h>

#include "gpu/peers.h"

namespace {

template <class T, class Real>
Starter rotator_of(const Rotation& r, cublasStatus_t (*rot)(cublasHandle_t, int, T*, int, T*, int,
                                                            const Real*, const T*)) {
    T *x = static_cast<T*>(r.x), *y = static_cast<T*>(r.y);
    const auto* cosine = static_cast<const Real*>(r.cosine);
    const auto* sine = static_cast<const T*>(r.sine);
    return [=] {
        cublasHandle_t handle = nullptr;
        CHECK(cublasCreate(&handle));
        const std::shared_ptr<cublasContext> owner(handle, cublasDestroy);
        CHECK(cublasSetStream(handle, cuda_stream()));
        // cuBLAS has no batched rot.
        return [=] {
            for (int64_t at = 0; at < r.batch * r.stride; at += r.stride)
                CHECK(rot(owner.get(), r.length, x + at, 1, y + at, 1, cosine, sine));
        };
    };
}

}  // namespace

Starter peer_rotator(const Rotation& r) {
    if (r.type == "f32") return rotator_of(r, cublasSrot);
    if (r.type == "f64") return rotator_of(r, cublasDrot);
    return r.type == "c32" ? rotator_of(r, cublasCrot) : rotator_of(r, cublasZrot);
}

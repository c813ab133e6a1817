// Plane rotations, against cuBLAS.
#include <cublas_v2.h>

#include "gpu/gpu.h"
#include "race/library.h"
#include "race/timing.h"

namespace {

// The address of every vector, in device memory.
template <class T>
Buffer pointer_table(T* first, size_t length, size_t vectors) {
    std::vector<T*> pointers(vectors);
    for (size_t i = 0; i < vectors; ++i) pointers[i] = first + i * length;
    const size_t bytes = vectors * sizeof(T*);
    Buffer table = allocate(bytes);
    CHECK(cudaMemcpyAsync(table.get(), pointers.data(), bytes, cudaMemcpyHostToDevice,
                          cuda_stream()));
    finish();
    return table;
}

template <class PeerRot, class Real, class T>
Result race_rotation(const Case& c, PeerRot peer_rot, const std::string& our_name, Real cosine,
                     T sine) {
    const auto suffix = lookup<std::string>(
        {{"rot", ""}, {"rot-batched", "_batched"}, {"rot-strided", "_strided_batched"}}, c.op);
    const Entry create("rocblas_create_handle"), set_stream("rocblas_set_stream"),
        rot(our_name + suffix), destroy("rocblas_destroy_handle");

    const int length = c.shape[0], batch = c.batch;
    const size_t count = c.shape[0] * c.batch, bytes = 2 * count * sizeof(T), moved = 2 * bytes;
    Result result;
    result.peer_name = "cuBLAS";
    result.floor_us = copy_floor_us(moved);
    const Buffer data = allocate(bytes), want = allocate(bytes);
    T *x = static_cast<T*>(data.get()), *y = x + count;

    cublasHandle_t peer = nullptr;
    const Defer destroy_peer{[&] { cublasDestroy(peer); }};
    // cuBLAS has no batched rot.
    const auto run_peer = [&] {
        for (size_t at = 0; at < count; at += length) {
            CHECK(peer_rot(peer, length, x + at, 1, y + at, 1, &cosine, &sine));
        }
    };
    randomize(x, bytes, sizeof(Real));
    result.peer.first_ms = wall_ms([&] {
        CHECK(cublasCreate(&peer));
        CHECK(cublasSetStream(peer, cuda_stream()));
        run_peer();
    });
    copy(want.get(), x, bytes);
    result.peer.us = time_us(moved, run_peer);

    const Buffer table = pointer_table(x, length, 2 * c.batch);
    T **xs = static_cast<T**>(table.get()), **ys = xs + batch;
    const int64_t stride = length;
    void* ours = nullptr;
    const Defer destroy_ours{[&] {
        if (ours) destroy.unchecked(ours);
    }};
    const Action run_ours = lookup<Action>(
        {{"rot", [&] { rot(ours, length, x, 1, y, 1, &cosine, &sine); }},
         {"rot-batched", [&] { rot(ours, length, xs, 1, ys, 1, &cosine, &sine, batch); }},
         {"rot-strided",
          [&] { rot(ours, length, x, 1, stride, y, 1, stride, &cosine, &sine, batch); }}},
        c.op);
    randomize(x, bytes, sizeof(Real));
    result.ours.first_ms = wall_ms([&] {
        create(&ours);
        set_stream(ours, work_stream());
        run_ours();
    });
    result.judge(relative_l2(x, want.get(), bytes, sizeof(Real)), sizeof(Real) == 4 ? 1e-6 : 1e-14);
    result.ours.us = time_us(moved, run_ours);
    return result;
}

}  // namespace

Result race_cublas(const Case& c) {
    if (c.type == "f32") return race_rotation(c, cublasSrot, "rocblas_srot", 0.6f, 0.8f);
    if (c.type == "f64") return race_rotation(c, cublasDrot, "rocblas_drot", 0.6, 0.8);
    if (c.type == "c32") {
        return race_rotation(c, cublasCrot, "rocblas_crot", 0.6f, cuComplex{0.48f, 0.64f});
    }
    if (c.type == "c64") {
        return race_rotation(c, cublasZrot, "rocblas_zrot", 0.6, cuDoubleComplex{0.48, 0.64});
    }
    fail("unknown type '" + c.type + "'");
}

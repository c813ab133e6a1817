// Random-number and rotation cases, decoded and bound to their memory.
#pragma once

#include "harness/support.h"

// Makes a generator or a handle, and gives the call that is timed. Dropping that destroys it.
using Starter = std::function<Action()>;

enum class Distribution { u32, u64, uniform_f32, uniform_f64, normal_f32, normal_f64, poisson };

struct Draw {
    static constexpr unsigned long long seed = 20240229;

    std::string engine;
    Distribution distribution;
    double lambda;
    size_t count;
    void* out = nullptr;
    bool dynamic_ordering = false;

    bool is_seeded() const { return engine.rfind("sobol", 0) != 0; }
};

struct Rotation {
    std::string op, type;
    int length, batch;
    int64_t stride;  // In elements.
    void *x, *y;
    void **xs, **ys;  // The address of every vector, in device memory.
    const void *cosine, *sine;
};

// Through the API of the rocRAND or rocBLAS in a folder.
Starter rocrand_generator_in(const std::string& folder, const Draw& draw);
Starter rocblas_rotator_in(const std::string& folder, const Rotation& rotation);

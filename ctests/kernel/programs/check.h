#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define HIP_CHECK(call)                                                         \
    do {                                                                        \
        const hipError_t status = (call);                                       \
        if (status != hipSuccess) {                                             \
            std::fprintf(stderr, "%s: %s\n", #call, hipGetErrorString(status)); \
            std::exit(EXIT_FAILURE);                                            \
        }                                                                       \
    } while (0)

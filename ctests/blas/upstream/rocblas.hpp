// The batched rot for each combination of types, called directly or by way of caller.f90.
#pragma once

#include <rocblas/rocblas.h>

template <typename T, typename Cosine, typename Sine>
using RotBatched = rocblas_status(rocblas_handle, rocblas_int, T* const*, rocblas_int, T* const*,
                                  rocblas_int, const Cosine*, const Sine*, rocblas_int);

template <typename T, typename Cosine, typename Sine, bool fortran>
RotBatched<T, Cosine, Sine>* const rocblas_rot_batched = nullptr;

#define MAP_ROT_BATCHED(name, ...)                                                  \
    extern "C" RotBatched<__VA_ARGS__> fortran_##name;                              \
    template <>                                                                     \
    inline RotBatched<__VA_ARGS__>* const rocblas_rot_batched<__VA_ARGS__, false> = \
        rocblas_##name##_batched;                                                   \
    template <>                                                                     \
    inline RotBatched<__VA_ARGS__>* const rocblas_rot_batched<__VA_ARGS__, true> = fortran_##name

MAP_ROT_BATCHED(srot, float, float, float);
MAP_ROT_BATCHED(drot, double, double, double);
MAP_ROT_BATCHED(crot, rocblas_float_complex, float, rocblas_float_complex);
MAP_ROT_BATCHED(zrot, rocblas_double_complex, double, rocblas_double_complex);
MAP_ROT_BATCHED(csrot, rocblas_float_complex, float, float);
MAP_ROT_BATCHED(zdrot, rocblas_double_complex, double, double);

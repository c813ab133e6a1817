// Each routine as a type, whose `call` reaches any of its six entry points.
#pragma once

#include "blas/batch.h"

inline namespace blas {

// The arguments that describe one vector, in each form.
#define PLAIN_VECTOR(v) v.at(), v.layout.increment
#define LISTED_VECTOR(v) v.list(), v.layout.increment
#define STRIDED_VECTOR(v) v.at(), v.layout.increment, v.layout.stride

// `routine` is called with the arguments in whichever parentheses go with the way's form.
#define BY_FORM(routine, suffix, single, listed, spaced)                                 \
    (way.form == Form::plain ? EITHER_WIDTH(way, routine##suffix, handle, UNWRAP single) \
     : way.form == Form::batched                                                         \
         ? EITHER_WIDTH(way, routine##_batched##suffix, handle, UNWRAP listed)           \
         : EITHER_WIDTH(way, routine##_strided_batched##suffix, handle, UNWRAP spaced))
#define UNWRAP(...) __VA_ARGS__

#define ROT(name, T, C, S)                                                                   \
    struct name {                                                                            \
        using Element = T;                                                                   \
        using Cosine = C;                                                                    \
        using Sine = S;                                                                      \
        static rocblas_status call(rocblas_handle handle, Way way, Batch<T>& x, Batch<T>& y, \
                                   const C* c, const S* s) {                                 \
            const int n = x.layout.length, count = x.layout.members;                         \
            return BY_FORM(rocblas_##name, , (n, PLAIN_VECTOR(x), PLAIN_VECTOR(y), c, s),    \
                           (n, LISTED_VECTOR(x), LISTED_VECTOR(y), c, s, count),             \
                           (n, STRIDED_VECTOR(x), STRIDED_VECTOR(y), c, s, count));          \
        }                                                                                    \
    }
ROT(srot, float, float, float);
ROT(drot, double, double, double);
ROT(crot, C32, float, C32);
ROT(zrot, C64, double, C64);
ROT(csrot, C32, float, float);
ROT(zdrot, C64, double, double);

template <typename T>
constexpr rocblas_datatype datatype = std::is_same_v<T, Half>       ? rocblas_datatype_f16_r
                                      : std::is_same_v<T, Bfloat16> ? rocblas_datatype_bf16_r
                                      : std::is_same_v<T, float>    ? rocblas_datatype_f32_r
                                      : std::is_same_v<T, double>   ? rocblas_datatype_f64_r
                                      : std::is_same_v<T, C32>      ? rocblas_datatype_f32_c
                                                                    : rocblas_datatype_f64_c;

template <typename T, typename S = T, typename Execution = T>
struct rot_ex {
    using Element = T;
    using Cosine = S;
    using Sine = S;
    static rocblas_status call(rocblas_handle handle, Way way, Batch<T>& x, Batch<T>& y, const S* c,
                               const S* s) {
        const auto type = datatype<T>, cs_type = datatype<S>, execution = datatype<Execution>;
        const int n = x.layout.length, count = x.layout.members;
        const int incx = x.layout.increment, incy = y.layout.increment;
        return BY_FORM(
            rocblas_rot, _ex, (n, x.at(), type, incx, y.at(), type, incy, c, s, cs_type, execution),
            (n, x.list(), type, incx, y.list(), type, incy, c, s, cs_type, count, execution),
            (n, x.at(), type, incx, x.layout.stride, y.at(), type, incy, y.layout.stride, c, s,
             cs_type, count, execution));
    }
};

#define ROTM(name, T)                                                                           \
    struct name {                                                                               \
        using Element = T;                                                                      \
        static rocblas_status call(rocblas_handle handle, Way way, Batch<T>& x, Batch<T>& y,    \
                                   Batch<T>& param) {                                           \
            const int n = x.layout.length, count = x.layout.members;                            \
            return BY_FORM(rocblas_##name, , (n, PLAIN_VECTOR(x), PLAIN_VECTOR(y), param.at()), \
                           (n, LISTED_VECTOR(x), LISTED_VECTOR(y), param.list(), count),        \
                           (n, STRIDED_VECTOR(x), STRIDED_VECTOR(y), STRIDED(param), count));   \
        }                                                                                       \
    }
ROTM(srotm, float);
ROTM(drotm, double);

// For the routines whose arguments are all batches of scalars.
template <typename Plain, typename Listed, typename Strided, typename... Batches>
rocblas_status call_with_scalars(rocblas_handle handle, Form form, Plain plain, Listed listed,
                                 Strided strided, Batches&... batches) {
    const int count = std::max({batches.layout.members...});
    if (form == Form::plain) return plain(handle, batches.at()...);
    if (form == Form::batched) return listed(handle, batches.list()..., count);
    return std::apply(strided, std::tuple_cat(std::tuple(handle), std::tuple(STRIDED(batches))...,
                                              std::tuple(count)));
}

#define CONSTRUCTOR(name, T, R)                                                                  \
    struct name {                                                                                \
        using Element = T;                                                                       \
        using Real = R;                                                                          \
        static rocblas_status call(rocblas_handle handle, Way way, auto&... batches) {           \
            return way.wide ? call_with_scalars(handle, way.form, rocblas_##name##_64,           \
                                                rocblas_##name##_batched_64,                     \
                                                rocblas_##name##_strided_batched_64, batches...) \
                            : call_with_scalars(handle, way.form, rocblas_##name,                \
                                                rocblas_##name##_batched,                        \
                                                rocblas_##name##_strided_batched, batches...);   \
        }                                                                                        \
    }
CONSTRUCTOR(srotg, float, float);
CONSTRUCTOR(drotg, double, double);
CONSTRUCTOR(crotg, C32, float);
CONSTRUCTOR(zrotg, C64, double);
CONSTRUCTOR(srotmg, float, float);
CONSTRUCTOR(drotmg, double, double);

}  // namespace blas

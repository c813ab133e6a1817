/* Half precision as a storage type. In C++ it converts to and from float, which does its
 * arithmetic. */

#ifndef ANYROC_HIP_FP16_H
#define ANYROC_HIP_FP16_H

#if defined(__CUDACC__) && !defined(__HIP__)
#include <cuda_fp16.h>
#else

typedef struct __half_raw {
    unsigned short x;
} __half_raw;

#ifndef __cplusplus
typedef __half_raw __half;
#else
extern "C++" {

namespace anyroc {

/* Rounds to nearest, ties to even. */
inline unsigned short half_bits(float value) {
    unsigned bits;
    __builtin_memcpy(&bits, &value, sizeof bits);
    const unsigned sign = bits >> 16 & 0x8000, size = bits & 0x7fffffff;
    const unsigned least_normal = 113u << 23, too_large = 143u << 23, infinity = 255u << 23;
    unsigned half = size > infinity ? 0x7e00 : 0x7c00;
    if (size < least_normal) {
        half = static_cast<unsigned>(__builtin_rintf(__builtin_fabsf(value) * 16777216.0f));
    } else if (size < too_large) {
        half = (size - (112u << 23) + 0xfff + (size >> 13 & 1)) >> 13;
    }
    return static_cast<unsigned short>(sign | half);
}

inline float half_value(unsigned short half) {
    const unsigned size = half & 0x7fffu;
    const unsigned bits = (size << 13) + (size >= 0x7c00 ? 224u << 23 : 112u << 23);
    float value;
    __builtin_memcpy(&value, &bits, sizeof value);
    if (size < 0x400) value = static_cast<float>(size) / 16777216.0f;
    return half & 0x8000 ? -value : value;
}

}  // namespace anyroc

struct __half {
    __half() = default;
    __half(__half_raw raw) : __x(raw.x) {}
    __half(float value) : __x(anyroc::half_bits(value)) {}
    operator __half_raw() const { return {__x}; }
    operator float() const { return anyroc::half_value(__x); }

  private:
    unsigned short __x;
};

inline __half __float2half(float value) { return value; }
inline __half __float2half_rn(float value) { return value; }
inline float __half2float(__half value) { return value; }
inline __half __ushort_as_half(unsigned short bits) { return __half_raw{bits}; }
inline unsigned short __half_as_ushort(__half value) { return value.operator __half_raw().x; }
}
#endif

typedef __half half;

#endif
#endif

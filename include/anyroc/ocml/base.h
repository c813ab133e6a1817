// The few operations that everything in this folder is made of. None of it is API.

#ifndef ANYROC_OCML_BASE_H
#define ANYROC_OCML_BASE_H

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "anyroc/ocml.h needs IEEE arithmetic: compile without -ffast-math and its parts"
#endif

// Our own hipcc defines __HIP__ too, and builds for the CPU.
#if defined(__HIP__) && !defined(ANYROC_REWRITTEN)
#define ANYROC_OCML_HIP
#endif

// What is RARE stays out of line, and so out of the way of the code that nearly always runs.
#if defined(ANYROC_OCML_HIP)
#define ANYROC_OCML_INLINE __attribute__((host, device, always_inline)) inline
#define ANYROC_OCML_RARE __attribute__((host, device, noinline)) inline
#elif defined(__CUDACC__)
#define ANYROC_OCML_INLINE __host__ __device__ __forceinline__
#define ANYROC_OCML_RARE __host__ __device__ __noinline__ inline
#else
#define ANYROC_OCML_INLINE inline
#define ANYROC_OCML_RARE __attribute__((noinline)) inline
#endif

// A kernel is given the registers of its hungriest path, so the rare ones keep their loops.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define ANYROC_OCML_ROLLED _Pragma("unroll 1")
#else
#define ANYROC_OCML_ROLLED
#endif

#ifdef __CUDA_ARCH__
#define ANYROC_OCML_BUILTIN(name) ::name
#else
#define ANYROC_OCML_BUILTIN(name) __builtin_##name
#endif

namespace anyroc {
namespace ocml {

using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;

template <typename To, typename From>
ANYROC_OCML_INLINE To bit_cast(From from) {
    static_assert(sizeof(To) == sizeof(From), "the sizes must agree");
    To to;
    ANYROC_OCML_BUILTIN(memcpy)(&to, &from, sizeof to);
    return to;
}

ANYROC_OCML_INLINE u32 high_word(double x) { return u32(bit_cast<u64>(x) >> 32); }
ANYROC_OCML_INLINE u32 low_word(double x) { return u32(bit_cast<u64>(x)); }
ANYROC_OCML_INLINE double from_words(u32 high, u32 low) {
    return bit_cast<double>(u64(high) << 32 | low);
}

ANYROC_OCML_INLINE double infinity() { return from_words(0x7ff00000, 0); }
// Devices disagree on the bits of a computed NaN, so every NaN that we return is this one.
ANYROC_OCML_INLINE double not_a_number() { return from_words(0x7ff80000, 0); }

// Of a normal number.
ANYROC_OCML_INLINE int exponent_of(double x) { return int(high_word(x) >> 20 & 0x7ff) - 1023; }
// For an exponent from -1022 to 1023.
ANYROC_OCML_INLINE double power_of_two(int exponent) {
    return from_words((u32(exponent) + 1023) << 20, 0);
}

ANYROC_OCML_INLINE bool sign_bit(double x) { return high_word(x) >> 31; }
ANYROC_OCML_INLINE double negate_if(bool negate, double x) {
    return from_words(high_word(x) ^ u32(negate) << 31, low_word(x));
}

ANYROC_OCML_INLINE double abs(double x) { return ANYROC_OCML_BUILTIN(fabs)(x); }
ANYROC_OCML_INLINE double copysign(double x, double sign) {
    return ANYROC_OCML_BUILTIN(copysign)(x, sign);
}
ANYROC_OCML_INLINE double fma(double a, double b, double c) {
    return ANYROC_OCML_BUILTIN(fma)(a, b, c);
}

ANYROC_OCML_INLINE double sqrt(double x) {
#if defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__) && __clang_major__ < 18
    // There the builtin is an instruction that only approximates the root.
    return __ocml_sqrt_f64(x);
#else
    return ANYROC_OCML_BUILTIN(sqrt)(x);
#endif
}

// A product that no compiler can fuse with a later sum, whatever its flags. An exact zero is +0.
ANYROC_OCML_INLINE double mul(double a, double b) { return fma(a, b, 0); }

// Keeps a NaN.
ANYROC_OCML_INLINE double clamp(double x, double limit) {
    return abs(x) > limit ? copysign(limit, x) : x;
}

// The coefficients start with the constant one.
ANYROC_OCML_INLINE double horner(double, double constant) { return constant; }
template <typename... Higher>
ANYROC_OCML_INLINE double horner(double x, double constant, Higher... higher) {
    return fma(horner(x, higher...), x, constant);
}

struct Integer {
    double value;
    int low_bits;
};

// To a product under 2^51. The sum has no room for a fraction, and ends in the integer's bits.
ANYROC_OCML_INLINE Integer nearest_integer(double x, double factor) {
    const double sum = fma(x, factor, 0x1.8p52);
    return {sum - 0x1.8p52, int(low_word(sum))};
}

// nvcc's own conversions would lose subnormals under --use_fast_math.
ANYROC_OCML_INLINE double widen(float x) {
#ifdef __CUDA_ARCH__
    double wide;
    asm("cvt.f64.f32 %0, %1;" : "=d"(wide) : "f"(x));
    return wide;
#else
    return x;
#endif
}

ANYROC_OCML_INLINE float narrow(double x) {
#ifdef __CUDA_ARCH__
    float narrowed;
    asm("cvt.rn.f32.f64 %0, %1;" : "=f"(narrowed) : "d"(x));
    return narrowed;
#else
    return float(x);
#endif
}

}  // namespace ocml
}  // namespace anyroc

#endif

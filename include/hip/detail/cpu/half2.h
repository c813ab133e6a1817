// __half2 on the CPU: the functions of half.h, applied to each of two.

#ifndef ANYROC_HIP_DETAIL_CPU_HALF2_H
#define ANYROC_HIP_DETAIL_CPU_HALF2_H

#include "../../hip_vector_types.h"
#include "half.h"

struct alignas(4) __half2 {
    __half x, y;

    __half2() = default;
    constexpr __half2(__half low, __half high) : x(low), y(high) {}
    constexpr __half2(__half2_raw raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y}) {}
    operator __half2_raw() const { return {__half_as_ushort(x), __half_as_ushort(y)}; }
};

inline __half2 make_half2(__half low, __half high) { return {low, high}; }
inline __half2 __halves2half2(__half low, __half high) { return {low, high}; }
inline __half2 __half2half2(__half both) { return {both, both}; }
inline __half2 __float2half2_rn(float both) { return {both, both}; }
inline __half2 __floats2half2_rn(float low, float high) { return {low, high}; }
inline __half2 __float22half2_rn(float2 pair) { return {pair.x, pair.y}; }
inline float2 __half22float2(__half2 a) { return {a.x, a.y}; }
inline __half __low2half(__half2 a) { return a.x; }
inline __half __high2half(__half2 a) { return a.y; }
inline float __low2float(__half2 a) { return a.x; }
inline float __high2float(__half2 a) { return a.y; }
inline __half2 __low2half2(__half2 a) { return {a.x, a.x}; }
inline __half2 __high2half2(__half2 a) { return {a.y, a.y}; }
inline __half2 __lowhigh2highlow(__half2 a) { return {a.y, a.x}; }
inline __half2 __lows2half2(__half2 a, __half2 b) { return {a.x, b.x}; }
inline __half2 __highs2half2(__half2 a, __half2 b) { return {a.y, b.y}; }

#define ANYROC_UNARY(name, each) \
    inline __half2 name(__half2 a) { return {each(a.x), each(a.y)}; }

#define ANYROC_BINARY(name, each) \
    inline __half2 name(__half2 a, __half2 b) { return {each(a.x, b.x), each(a.y, b.y)}; }

#define ANYROC_TERNARY(name, each)                         \
    inline __half2 name(__half2 a, __half2 b, __half2 c) { \
        return {each(a.x, b.x, c.x), each(a.y, b.y, c.y)}; \
    }

#define ANYROC_OPERATOR(op, assign, name, each) \
    ANYROC_BINARY(name, each)                   \
    ANYROC_BINARY(name##_rn, each)              \
    ANYROC_BINARY(operator op, each)            \
    inline __half2& operator assign(__half2& a, __half2 b) { return a = a op b; }

#define ANYROC_COMPARISON(name, test)                      \
    ANYROC_BINARY(__h##name##2, __h##name)                 \
    inline bool __hb##name##2(__half2 a, __half2 b) {      \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y); \
    }

#define ANYROC_FUNCTION(name, value) ANYROC_UNARY(h2##name, h##name)

ANYROC_OPERATOR(+, +=, __hadd2, __hadd)
ANYROC_OPERATOR(-, -=, __hsub2, __hsub)
ANYROC_OPERATOR(*, *=, __hmul2, __hmul)
ANYROC_OPERATOR(/, /=, __h2div, __hdiv)
ANYROC_UNARY(operator+, +)
ANYROC_UNARY(operator-, -)
ANYROC_UNARY(__hneg2, __hneg)
ANYROC_UNARY(__habs2, __habs)
ANYROC_UNARY(__hisnan2, __hisnan)
ANYROC_UNARY(__hisinf2, !!__hisinf)
ANYROC_BINARY(__hadd2_sat, __hadd_sat)
ANYROC_BINARY(__hsub2_sat, __hsub_sat)
ANYROC_BINARY(__hmul2_sat, __hmul_sat)
ANYROC_BINARY(__hmax2, __hmax)
ANYROC_BINARY(__hmin2, __hmin)
ANYROC_TERNARY(__hfma2, __hfma)
ANYROC_TERNARY(__hfma2_sat, __hfma_sat)
ANYROC_EACH_HALF_COMPARISON(ANYROC_COMPARISON)
ANYROC_EACH_HALF_FUNCTION(ANYROC_FUNCTION)

#undef ANYROC_FUNCTION
#undef ANYROC_COMPARISON
#undef ANYROC_OPERATOR
#undef ANYROC_TERNARY
#undef ANYROC_BINARY
#undef ANYROC_UNARY

inline bool operator==(__half2 a, __half2 b) { return __hbeq2(a, b); }
inline bool operator!=(__half2 a, __half2 b) { return !(a == b); }
inline bool operator<(__half2 a, __half2 b) { return __hblt2(a, b); }
inline bool operator<=(__half2 a, __half2 b) { return __hble2(a, b); }
inline bool operator>(__half2 a, __half2 b) { return __hbgt2(a, b); }
inline bool operator>=(__half2 a, __half2 b) { return __hbge2(a, b); }

#endif

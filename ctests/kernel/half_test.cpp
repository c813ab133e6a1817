// __half and __half2 in kernels. ctests/hip/half_test.cpp covers the conversions of every half.

#include <hip/hip_fp16.h>

#include "harness.h"

__device__ static float value(__half half) { return __half2float(half); }
__device__ static __half h(float real) { return __float2half(real + threadIdx.x); }
__device__ static __half2 h2(float low, float high) { return __halves2half2(h(low), h(high)); }

__device__ static bool is(__half2 pair, float low, float high) {
    return __low2float(pair) == low && __high2float(pair) == high;
}

KERNEL_TEST(arithmetic_rounds_to_half_once, 1, 1, 0) {
    EXPECT(value(h(2048) + h(1) + h(1)) == 2048 && value(__hadd(h(2048), h(3))) == 2052);
    EXPECT(value(h(3) * -h(0.5f) - h(1) / h(4)) == -1.75f && value(__habs(h(-2))) == 2);
    // The product is a tie, which the least addend breaks.
    EXPECT(value(__hmul(h(3), h(683))) == 2048);
    EXPECT(value(__hfma(h(3), h(683), __ushort_as_half(1))) == 2050);
    EXPECT(value(__hadd_sat(h(1), h(1))) == 1 && value(__hfma_sat(h(1), h(-2), h(1))) == 0);
    __half sum = h(1);
    sum += h(2);
    EXPECT(value(sum++) == 3 && value(sum) == 4);
    EXPECT(value(hsqrt(h(9))) == 3 && value(hrcp(h(4))) == 0.25f && value(hfloor(h(-0.5f))) == -1);
}

KERNEL_TEST(comparisons_know_nan, 1, 1, 0) {
    const __half nan = h(NAN), one = h(1);
    EXPECT(one < h(2) && one == h(1) && __hge(one, one) && !__hne(nan, one) && __hneu(nan, one));
    EXPECT(!__hlt(nan, one) && __hltu(nan, one) && __hisnan(nan) && __hisinf(h(-1e9f)) == -1);
    EXPECT(__hmax(nan, one) == one && __hisnan(__hmin_nan(one, nan)));
}

KERNEL_TEST(conversions_of_halves_round_as_named, 1, 1, 0) {
    const float x = -2049.f - threadIdx.x;
    EXPECT(value(__float2half_rn(x)) == -2048 && value(__float2half_rd(x)) == -2050);
    EXPECT(value(__float2half_ru(x)) == -2048 && value(__int2half_ru(int(-x))) == 2050);
    EXPECT(value(__float2half_rz(x * 100)) == -65504 && value(__double2half(x - 1e-9)) == -2050);
    EXPECT(__half_as_ushort(__float2half_rd(x * 1e-20f)) == 0x8001);
    EXPECT(__half2int_rn(h(2.5f)) == 2 && __half2short_ru(h(60000)) == 32767);
}

KERNEL_TEST(pairs_work_half_by_half, 1, 1, 0) {
    const __half2 a = h2(1, 4), b = h2(2, -8);
    EXPECT(is(a + b, 3, -4) && is(__hmul2(a, b), 2, -32) && is(__hfma2(a, b, a), 3, -28));
    EXPECT(is(-a / b, -0.5f, 0.5f) && is(h2sqrt(a), 1, 2) && is(__hlt2(a, b), 1, 0));
    EXPECT(is(__lowhigh2highlow(a), 4, 1) && is(__highs2half2(a, b), 4, -8));
    EXPECT(__hbne2(a, b) && !__hblt2(a, b) && a == __float22half2_rn(__half22float2(a)));
}

KERNEL_TEST(halves_are_shuffled_and_added_atomically, 1, 64, 0) {
    __shared__ __half2 pair;
    __shared__ __half single;
    if (threadIdx.x == 0) pair = __float2half2_rn(0), single = __float2half(0);
    __syncthreads();
    atomicAdd(&pair, __floats2half2_rn(1, 2));
    atomicAdd(&single, __float2half(2));
    __syncthreads();
    EXPECT(is(pair, 64, 128) && value(single) == 128);
    EXPECT(value(__shfl_xor(h(0), 1)) == (threadIdx.x ^ 1));
}

#if defined(__FLT16_MAX__) && !defined(__CUDACC__)
KERNEL_TEST(the_compilers_own_half_converts, 1, 1, 0) {
    const _Float16 native = _Float16(float(h(1.5f)));
    EXPECT(value(__half(native * native)) == 2.25f && __shfl(native, 0) == min(native, 2));
}
#endif

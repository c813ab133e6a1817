// Integer and conversion intrinsics, math functions, vectors and complex numbers.

#include <hip/hip_complex.h>

#include <algorithm>
#include <climits>

#include "harness.h"

// Programs do this, and std::min then competes with ours.
using namespace std;

// Zero, though the compiler cannot tell, so that the device does the work.
#define ZERO int(threadIdx.x)

KERNEL_TEST(bits_are_counted_and_moved, 1, 1, 0) {
    const unsigned zero = ZERO, word = 0x00f0a100 + zero;
    const unsigned long long wide = 1ull * word << 24;
    EXPECT(__popc(word) == 7 && __popcll(wide) == 7);
    EXPECT(__clz(word) == 8 && __clz(zero) == 32 && __clzll(wide) == 16 && __clzll(zero) == 64);
    EXPECT(__ffs(word) == 9 && __ffs(zero) == 0 && __ffsll(wide) == 33);
    EXPECT(__brev(word) == 0x00850f00 && __brevll(wide) == 0x00850f0000);
    EXPECT(__byte_perm(0x33221100 + zero, 0x77665544, 0x1730) == 0x11773300);
    EXPECT(__funnelshift_l(word, 1, 48) == 0x100f0 && __funnelshift_lc(word, 1, 48) == word);
    EXPECT(__funnelshift_r(word, 1, 48) == 0x100f0 && __funnelshift_rc(word, 1, 48) == 1);
}

KERNEL_TEST(integer_arithmetic_does_not_overflow, 1, 1, 0) {
    const int most = INT_MAX - ZERO;
    EXPECT(__mul24(most, 3) == -3 && __umul24(most, 0x1000002) == 0x1fffffe);
    EXPECT(__mulhi(-most, 4) == -2 && __umulhi(most, 16) == 7);
    EXPECT(__mul64hi(LLONG_MIN + ZERO, 6) == -3 && __umul64hi(~0ull - ZERO, 6) == 5);
    EXPECT(__hadd(most, most - 1) == most - 1 && __rhadd(most, most - 1) == most);
    EXPECT(__uhadd(~0u, most) == 0xbfffffff && __urhadd(~0u, ZERO) == 0x80000000);
    EXPECT(__sad(-most, most, 1) == ~0u && __usad(ZERO, 5, 1) == 6);
}

KERNEL_TEST(conversions_round_as_named_and_saturate, 1, 1, 0) {
    const float x = -2.5f + ZERO;
    EXPECT(__float2int_rn(x) == -2 && __float2int_rz(x) == -2 && __float2int_rd(x) == -3);
    EXPECT(__float2ll_ru(-x) == 3 && __double2uint_rn(1 - x) == 4 && __float2uint_rd(x) == 0);
    EXPECT(__float2int_rn(x * 1e20f) == INT_MIN && __double2ull_rz(x * -1e20) == ULLONG_MAX);
    EXPECT(__float2int_rn(sqrtf(x)) == 0);
    const int odd = (1 << 24) + 1 + ZERO;
    EXPECT(__int2float_rn(odd) == odd - 1 && __int2float_ru(odd) == odd + 1);
    EXPECT(__int2float_rz(-odd) == 1 - odd && __ll2float_rd(-odd) == -1 - odd);
    EXPECT(__ull2double_rz(~0ull - ZERO) == 18446744073709549568.0);
    EXPECT(__double2float_rz(x * 1e300) == -3.40282347e38f && __double2float_rd(x * 1e-300) < 0);
    EXPECT(__float_as_uint(x) == 0xc0200000 && __int_as_float(__float_as_int(x)) == x);
    EXPECT(__double2hiint(-x) == 0x40040000 && __double2loint(__hiloint2double(1, -odd)) == -odd);
    EXPECT(__longlong_as_double(__double_as_longlong(x) + 1) == nextafter(double(x), -9.0));
}

KERNEL_TEST(minimum_and_maximum_take_mixed_types, 1, 1, 0) {
    EXPECT(min(ZERO, -1) == -1 && max(threadIdx.x, 3) == 3 && min(2.5f, 1.0 + ZERO) == 1);
    EXPECT(max(NAN, 1.0 * ZERO) == 0 && min(1.0 * ZERO, NAN) == 0);
    EXPECT(__saturatef(1.5f + ZERO) == 1 && __saturatef(NAN + ZERO) == 0);
}

// The bound is that of CUDA's least accurate function here, and far above ours.
template <typename T>
__device__ static bool near(T value, double expected) {
    return fabs(value - expected) <= (sizeof(T) == 4 ? 1e-6 : 3e-15) * fabs(expected);
}

KERNEL_TEST(functions_beyond_the_c_library_have_their_known_values, 1, 1, 0) {
    const double one = 1 + ZERO, parts[] = {one, 2, 2, 4};
    EXPECT(near(rsqrt(4 * one), 0.5) && near(rsqrtf(16 * one), 0.25) && near(rcbrt(8 * one), 0.5));
    static_assert(sizeof(rsqrt(1.f)) == sizeof(float), "there is an overload for float");
    EXPECT(near(rhypot(3 * one, 4.0), 0.2) && near(norm3df(one, 2, 2), 3));
    EXPECT(near(rnorm4d(one, 2.0, 2.0, 4.0), 0.2) && near(norm(4, parts), 5));
    EXPECT(near(erfcx(one), 0.42758357615580700) && near(erfcx(100 * one), 0.0056416137829894329));
    EXPECT(near(normcdf(one), 0.84134474606854295));
    EXPECT(near(normcdfinv(0.975 * one), 1.9599639845400539));
    EXPECT(near(cyl_bessel_i0(one), 1.2660658777520083));
    EXPECT(near(cyl_bessel_i1f(-one), -0.56515910399248503));
    EXPECT(erfinv(one) == INFINITY && erfcinv(2 * one) == -INFINITY && erfinv(one - 1) == 0);
    EXPECT(erfinv(2 * one) != erfinv(2 * one) && erfcinv(-one) != erfcinv(-one));
    EXPECT(near(__expf(one), M_E) && near(__powf(2, 3 * one), 8) && near(__fdividef(one, 4), 0.25));
    const float above_one = 1 + 1.f / 4096 * float(one);
    EXPECT(__fmul_rn(above_one, above_one) - 1 == 1.f / 2048);
}

KERNEL_TEST(inverse_error_functions_invert, 4, 250, 0) {
    const double fraction = (blockIdx.x * 250 + threadIdx.x + 1) / 1000.0;
    EXPECT(near(erfinv(erf(fraction - 0.2)), fraction - 0.2));
    EXPECT(near(erfcinv(erfc(0.5 + 25 * fraction)), 0.5 + 25 * fraction));
}

KERNEL_TEST(half_turns_are_reduced_exactly, 1, 200, 0) {
    const double x = (int(threadIdx.x) - 100) / 16.0;
    double sine, cosine;
    sincospi(x + 1e12, &sine, &cosine);
    EXPECT(fabs(sine - sin(M_PI * x)) < 4e-15 && fabs(cosine - cos(M_PI * x)) < 4e-15);
    EXPECT(sinpi(16 * x) == 0 && cospif(float(16 * x) + 0.5f) == 0 && cospi(32 * x) == 1);
}

KERNEL_TEST(vectors_and_complex_numbers_work_in_kernels, 1, 1, 0) {
    int4 a = make_int4(1, 2, 3, 4 + ZERO);
    EXPECT(12 / a + (a << 1) == make_int4(14, 10, 10, 11) && -~a != a);
    EXPECT(a++ == make_int4(1, 2, 3, 4) && a.w == 5);
    float3 scaled = make_float3(1, 2, 3);
    scaled *= 0.5;
    EXPECT(scaled * scaled - 1 == make_float3(-0.75f, 0, 1.25f));
    const hipDoubleComplex z = make_hipDoubleComplex(3, 4 + ZERO);
    EXPECT(hipCmul(z, hipConj(z)) == make_double2(25, 0) && near(hipCabs(z), 5));
    EXPECT(hipCdivf(hipComplexDoubleToFloat(z), make_hipComplex(0, 1)) == make_float2(4, -3));
}

// hip_fp16.h's conversions, over every half.

#include <gtest/gtest.h>
#include <hip/hip_fp16.h>

#include <cmath>

namespace {

constexpr unsigned short infinity_bits = 0x7c00, sign_bit = 0x8000;

// By IEEE 754's definition. For infinity's bits it gives 2^16, which rounding aims at.
float value_of(int bits) {
    const int exponent = bits >> 10, fraction = bits & 0x3ff;
    return exponent == 0 ? std::ldexp(float(fraction), -24)
                         : std::ldexp(float(1024 + fraction), exponent - 25);
}

unsigned short rounded(float value) { return __half_as_ushort(__float2half(value)); }

TEST(HipHalf, WidensExactlyAndRoundsToNearestEven) {
    for (unsigned short bits = 0; bits < infinity_bits; ++bits) {
        const float value = value_of(bits), midway = (value + value_of(bits + 1)) / 2;
        ASSERT_EQ(__half2float(__ushort_as_half(bits)), value);
        ASSERT_EQ(__half2float(__ushort_as_half(bits | sign_bit)), -value);
        ASSERT_EQ(rounded(-value), bits | sign_bit);
        ASSERT_EQ(rounded(std::nextafter(midway, 0.0f)), bits);
        ASSERT_EQ(rounded(midway), bits + bits % 2);
        ASSERT_EQ(rounded(std::nextafter(midway, INFINITY)), bits + 1);
    }
}

TEST(HipHalf, KeepsInfinityAndNan) {
    EXPECT_EQ(__half2float(__float2half(1e30f)), INFINITY);
    EXPECT_EQ(__half2float(__float2half(-INFINITY)), -INFINITY);
    EXPECT_TRUE(std::isnan(__half2float(__float2half(NAN))));
}

}  // namespace

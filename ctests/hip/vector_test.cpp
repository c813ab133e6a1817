#include <gtest/gtest.h>
#include <hip/hip_complex.h>
#include <hip/hip_vector_types.h>

#include <type_traits>

static_assert(sizeof(float2) == 8 && alignof(float2) == 8);
static_assert(sizeof(float3) == 12 && alignof(float3) == 4);
static_assert(sizeof(uint4) == 16 && alignof(uint4) == 16);
static_assert(std::is_trivial_v<double2> && std::is_standard_layout_v<double2>);

TEST(HipVector, OperatorsWorkLaneByLane) {
    const int4 a = {1, 2, 3, 4};
    const int4 sum = a + make_int4(10, 20, 30, 40);
    EXPECT_TRUE(sum.x == 11 && sum.y == 22 && sum.z == 33 && sum.w == 44);
    EXPECT_TRUE(12 / a == int4(12, 6, 4, 3));
    EXPECT_TRUE((a << 1) == int4(2, 4, 6, 8));
    EXPECT_TRUE(a != int4(1, 2, 3, 5));

    float3 scaled(1, 2.0, 3.f);
    scaled *= 0.5;
    EXPECT_TRUE(-scaled == float3(-0.5, -1, -1.5));
}

TEST(HipComplex, DivisionUndoesMultiplication) {
    const hipDoubleComplex a = make_hipDoubleComplex(3, 4), b = make_hipDoubleComplex(1, -2);
    EXPECT_TRUE(hipCmul(a, b) == double2(11, -2));
    EXPECT_TRUE(hipCdiv(hipCmul(a, b), b) == a);
    EXPECT_TRUE(hipCfma(a, hipConj(a), b) == double2(26, -2));
    EXPECT_EQ(hipCabs(a), 5);

    const hipFloatComplex huge = make_hipFloatComplex(1e30f, 1e30f);
    EXPECT_TRUE(hipCdivf(huge, huge) == float2(1, 0));
}

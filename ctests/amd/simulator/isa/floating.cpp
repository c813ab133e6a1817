// The vector unit's floating point. What hardware approximates is correctly rounded here.

#include <cmath>
#include <numbers>

#include "isa/operations.h"

namespace {

// Half precision is computed in double and rounded once.
auto wide(auto value) { return value; }
f64 wide(f16 value) { return value; }

template <typename Integer>
Integer saturated(f64 value) {
    using Limits = std::numeric_limits<Integer>;
    return std::isnan(value) ? 0 : std::clamp<f64>(value, Limits::min(), Limits::max());
}

template <typename T>
T mantissa(T value) {
    int exponent;
    return std::isfinite(value) ? std::frexp(value, &exponent) : value;
}

i32 exponent(f64 value) { return std::isfinite(value) && value != 0 ? std::ilogb(value) + 1 : 0; }

template <typename T>
T fraction(T value) {
    return std::min(value - std::floor(value), std::nextafter(T(1), T(0)));
}

// The classes are two of NaN, and then from minus infinity by way of both zeros to infinity.
bool is_in_class(f64 value, f64 least_normal, u32 classes) {
    if (std::isnan(value)) return classes & 2;
    const int size = (value != 0) + (std::abs(value) >= least_normal) + std::isinf(value);
    return classes >> (std::signbit(value) ? 5 - size : 6 + size) & 1;
}

// 53 bits of 2/π, from where they matter to the reduction of this angle.
f64 part_of_two_over_pi(u64 angle, u32 part) {
    static constexpr u64 words[] = {
        0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
        0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
        0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
        0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
        0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
    };
    const int biased_exponent = angle >> 52 & 2047;
    const u32 first = (part & 31) * 53 + std::max(biased_exponent - 1077, 0);
    u64 bits = 0;
    for (u32 bit = first; bit < first + 53; ++bit) {
        bits =
            2 * bits + (bit / 64 < std::size(words) ? words[bit / 64] >> (63 - bit % 64) & 1 : 0);
    }
    return std::ldexp(f64(bits), (biased_exponent >= 1968 ? 128 : 0) - 53 - int(first));
}

u32 packed(f16 low, f16 high) {
    return std::bit_cast<u16>(low) | u32(std::bit_cast<u16>(high)) << 16;
}

constexpr f64 turn = 2 * std::numbers::pi;

}  // namespace

template <typename T>
void LaneOperations::add_floating(const std::string& suffix) {
    add_comparison<T>(suffix);
    add("cmp_class_" + suffix, [](T a, u32 classes) {
        return is_in_class(a,
                           sizeof(T) == 2   ? 0x1p-14
                           : sizeof(T) == 4 ? 0x1p-126
                                            : 0x1p-1022,
                           classes);
    });
    add("add_" + suffix, [](T a, T b) -> T { return a + b; });
    add("sub_" + suffix, [](T a, T b) -> T { return a - b; });
    add("subrev_" + suffix, [](T a, T b) -> T { return b - a; });
    add("mul_" + suffix, [](T a, T b) -> T { return a * b; });
    add("fma_" + suffix, [](T a, T b, T c) -> T { return std::fma(wide(a), wide(b), wide(c)); });
    add("min_" + suffix, [](T a, T b) -> T { return std::fmin(wide(a), wide(b)); });
    add("max_" + suffix, [](T a, T b) -> T { return std::fmax(wide(a), wide(b)); });
    add("trunc_" + suffix, [](T a) -> T { return std::trunc(wide(a)); });
    add("floor_" + suffix, [](T a) -> T { return std::floor(wide(a)); });
    add("ceil_" + suffix, [](T a) -> T { return std::ceil(wide(a)); });
    add("rndne_" + suffix, [](T a) -> T { return std::nearbyint(wide(a)); });
    add("fract_" + suffix, [](T a) -> T { return fraction(wide(a)); });
    add("frexp_mant_" + suffix, [](T a) -> T { return mantissa(wide(a)); });
    add("rcp_" + suffix, [](T a) -> T { return 1 / wide(a); });
    add("sqrt_" + suffix, [](T a) -> T { return std::sqrt(wide(a)); });
    add("rsq_" + suffix, [](T a) -> T { return 1 / std::sqrt(f64(a)); });
    add("log_" + suffix, [](T a) -> T { return std::log2(wide(a)); });
    add("exp_" + suffix, [](T a) -> T { return std::exp2(wide(a)); });
    add("sin_" + suffix, [](T a) -> T { return std::sin(turn * a); });
    add("cos_" + suffix, [](T a) -> T { return std::cos(turn * a); });

    // Of a division's three steps, the last is given both operands, and here it does all the work.
    add("div_scale_" + suffix, [](T a, T, T) { return Flagged<T>{a, false}; });
    add("div_fmas_" + suffix,
        [](T a, T b, T c) -> T { return std::fma(wide(a), wide(b), wide(c)); });
    add("div_fixup_" + suffix, [](T, T below, T above) -> T { return wide(above) / wide(below); });
}

void LaneOperations::add_floating() {
    add_floating<f16>("f16");
    add_floating<f32>("f32");
    add_floating<f64>("f64");

    add("mad_f32", [](f32 a, f32 b, f32 c) { return a * b + c; });
    add("fma_mix_f16", [](f32 a, f32 b, f32 c) -> f16 { return std::fma(a, b, c); });
    add("min3_f32", [](f32 a, f32 b, f32 c) { return std::fmin(std::fmin(a, b), c); });
    add("med3_f32", [](f32 a, f32 b, f32 c) {
        return std::fmax(std::fmin(a, b), std::fmin(std::fmax(a, b), c));
    });
    add("max3_f32", [](f32 a, f32 b, f32 c) { return std::fmax(std::fmax(a, b), c); });
    add("rcp_iflag_f32", [](f32 a) { return 1 / a; });
    add("ldexp_f32", [](f32 a, i32 by) { return std::ldexp(a, by); });
    add("ldexp_f64", [](f64 a, i32 by) { return std::ldexp(a, by); });
    add("frexp_exp_i32_f32", [](f32 a) { return exponent(a); });
    add("frexp_exp_i32_f64", [](f64 a) { return exponent(a); });
    add("trig_preop_f64",
        [](f64 a, u32 part) { return part_of_two_over_pi(std::bit_cast<u64>(a), part); });

    add("cvt_f16_u16", [](u16 a) -> f16 { return a; });
    add("cvt_f16_i16", [](i16 a) -> f16 { return a; });
    add("cvt_f16_f32", [](f32 a) -> f16 { return a; });
    add("cvt_pk_f16_f32", [](f32 a, f32 b) { return packed(a, b); });
    add("cvt_f32_f16", [](f16 a) -> f32 { return a; });
    add("cvt_hi_f32_f16", [](u32 a) -> f32 { return std::bit_cast<f16>(u16(a >> 16)); });
    add("cvt_f32_f64", [](f64 a) -> f32 { return a; });
    add("cvt_f32_u32", [](u32 a) -> f32 { return a; });
    add("cvt_f32_i32", [](i32 a) -> f32 { return a; });
    add("cvt_f32_ubyte0", [](u32 a) -> f32 { return u8(a); });
    add("cvt_f32_ubyte1", [](u32 a) -> f32 { return u8(a >> 8); });
    add("cvt_f32_ubyte2", [](u32 a) -> f32 { return u8(a >> 16); });
    add("cvt_f32_ubyte3", [](u32 a) -> f32 { return u8(a >> 24); });
    add("cvt_f64_f32", [](f32 a) -> f64 { return a; });
    add("cvt_f64_u32", [](u32 a) -> f64 { return a; });
    add("cvt_f64_i32", [](i32 a) -> f64 { return a; });
    add("cvt_u32_f32", [](f32 a) { return saturated<u32>(a); });
    add("cvt_i32_f32", [](f32 a) { return saturated<i32>(a); });
    add("cvt_u32_f64", [](f64 a) { return saturated<u32>(a); });
    add("cvt_i32_f64", [](f64 a) { return saturated<i32>(a); });
}

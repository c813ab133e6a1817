// Angles, reduced to whole parts of a turn and a small rest.

#ifndef ANYROC_OCML_ANGLE_H
#define ANYROC_OCML_ANGLE_H

#include "coefficients.h"
#include "tables.h"

namespace anyroc {
namespace ocml {

// (whole + fraction) quarter turns, with a fraction of at most 1/2.
struct Quarters {
    u32 whole;
    double fraction;
};

// Of a float in radians. No float's fraction is under 2^-30, and its error here is under 2^-73.
ANYROC_OCML_INLINE Quarters in_quarters(double x) {
    Pair rate = two_over_pi();
    if (exponent_of(x) >= 32) rate = quarters_per_radian()[exponent_of(x) >> 3 & 15];
    const Integer whole = nearest_integer(x, rate.hi);
    return {u32(whole.low_bits), fma(x, rate.lo, fma(x, rate.hi, -whole.value))};
}

// Of a float in half turns. The large ones are all even.
ANYROC_OCML_INLINE Quarters half_turns_in_quarters(double x) {
    if (abs(x) > 0x1p24) x = mul(x, 0);
    const Integer whole = nearest_integer(x, 2);
    return {u32(whole.low_bits), fma(x, 2, -whole.value)};
}

constexpr int quarter_turn = 128, half_turn = 2 * quarter_turn;

// `steps` of pi / 256, and a rest in radians of about half a step at most.
struct Angle {
    int steps;
    Pair rest;

    ANYROC_OCML_INLINE Pair radians() const { return ordered_sum(angle_step() * steps, rest); }
};

ANYROC_OCML_INLINE Integer nearest_step(double radians) {
    return nearest_integer(radians, two_over_pi().hi * quarter_turn);
}

ANYROC_OCML_INLINE Pair sine_of_steps(int steps) {
    const int within = steps & (half_turn - 1), mirrored = half_turn - within;
    return negate_if(steps & half_turn, sines()[within < mirrored ? within : mirrored]);
}

// Payne and Hanek's reduction, for any finite x >= 0. It multiplies the significand by the 224 bits
// of 1 / (2 pi) that give neither whole turns nor less than 2^-171 of one. No double is within
// 2^-64 turns of an axis, so a pair's worth of bits is always left.
ANYROC_OCML_RARE Angle precise_angle(double x) {
    if (x < 0x1p-8) return {0, {x, 0}};
    const int first_bit = exponent_of(x) - 52 + 64;
    const u32* words = turns_per_radian() + first_bit / 32;
    const u64 upper = (high_word(x) & 0xfffff) | 0x100000, lower = low_word(x);
    Pair rest = {0, 0};
    u64 carry = 0;
    int steps = 0;
    ANYROC_OCML_ROLLED
    for (int i = 6; i >= 0; --i) {
        const u32 word = u32((u64(words[i]) << 32 | words[i + 1]) >> (32 - first_bit % 32));
        const u64 product = word * lower + u32(carry);
        // With signed digits, a rest just under zero is not the difference of two large numbers.
        int digit = int(u32(product));
        carry = word * upper + (carry >> 32) + (product >> 32) + (digit < 0);
        if (i == 0) {
            steps = int((u32(digit) + (1 << 22)) >> 23);
            digit = int(u32(digit) - (u32(steps) << 23));
        }
        rest = times_power_of_two(rest, 0x1p-32) + digit;
    }
    return {steps, times_power_of_two(rest, 0x1p-23) * angle_step()};
}

// Cody and Waite's reduction where three doubles' worth of pi is enough, for any finite x >= 0.
ANYROC_OCML_INLINE Angle fine_angle(double x) {
    if (x >= 0x1p24) return precise_angle(x);
    const Integer steps = nearest_step(x);
    const Pair second = exact_product(-steps.value, angle_step().lo);
    const Pair rest = ordered_sum(fma(-steps.value, angle_step().hi, x), second.hi);
    return {steps.low_bits,
            {rest.hi, rest.lo + fma(-steps.value, angle_step_tail().hi, second.lo)}};
}

// Of a float in half turns, under 2^23.
ANYROC_OCML_INLINE Angle half_turns_as_angle(double x) {
    const Integer steps = nearest_integer(x, half_turn);
    return {steps.low_bits & (2 * half_turn - 1), angle_step() * fma(x, half_turn, -steps.value)};
}

}  // namespace ocml
}  // namespace anyroc

#endif

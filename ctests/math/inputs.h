// Sets of arguments. Each is a function of its index, so the CPU and a GPU can make the same ones.
#pragma once

#include "math/functions.h"

enum class Kind {
    every,     // All bit patterns in turn.
    bits,      // Random bit patterns: most are huge or tiny.
    moderate,  // Uniform over the function's everyday range.
    near,      // From 2^-64 to 2^16 away from 0, 1 or -1, with each octave as likely as another.
    listed,    // See edges.cpp.
};

// SplitMix64's output at this position.
EVERYWHERE uint64_t scramble(uint64_t position) {
    uint64_t z = position * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

// A checksum is the sum of these, in any order.
EVERYWHERE uint64_t checksum_term(uint64_t index, uint64_t result) {
    return scramble((index << 32 | index >> 32) + result);
}

// Of a float or a double.
EVERYWHERE uint64_t bits_of(double value, int width) {
    return width == 32 ? bit_cast<uint32_t>(anyroc::ocml::narrow(value))
                       : bit_cast<uint64_t>(value);
}

struct Inputs {
    Kind kind;
    uint64_t count, seed;
    int width, arity;
    double low, high;
    const Arguments* list;

    EVERYWHERE Arguments operator[](uint64_t index) const {
        if (kind == Kind::every) return {index, 0};
        if (kind == Kind::listed) return list[index];
        const uint64_t position = seed + 2 * index;
        return {draw(scramble(position)), arity == 2 ? draw(scramble(position + 1)) : 0};
    }

    EVERYWHERE uint64_t draw(uint64_t noise) const {
        using anyroc::ocml::fma;
        if (kind == Kind::bits) return noise >> (64 - width);
        const double fraction = double(int64_t(noise >> 11)) * 0x1p-53;
        if (kind == Kind::moderate) return bits_of(fma(fraction, high - low, low), width);
        const uint32_t choice = uint32_t(scramble(noise));
        const double centre = choice & 1 ? 0 : choice & 2 ? 1 : -1;
        const double octave = anyroc::ocml::power_of_two(int((choice >> 3) % 80) - 64);
        return bits_of(fma(1 + fraction, choice & 4 ? octave : -octave, centre), width);
    }
};

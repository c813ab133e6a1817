// What every part of the simulated GPU uses. See docs/maintainers/amd.md.
#pragma once

#include <cstdint>
#include <string_view>

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using i8 = int8_t;
using i16 = int16_t;
using i32 = int32_t;
using i64 = int64_t;
using f16 = _Float16;
using f32 = float;
using f64 = double;

// Throws. Whatever the simulator finds wrong or does not know ends the program.
[[noreturn, gnu::format(printf, 1, 2)]] void fail(const char* format, ...);

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != text.npos;
}

constexpr u64 low_bits(int count) { return count < 64 ? (u64(1) << count) - 1 : ~u64(0); }

constexpr i64 sign_extended(u64 value, int bits) {
    return bits ? i64(value << (64 - bits)) >> (64 - bits) : 0;
}

constexpr u64 divided_up(u64 value, u64 unit) { return (value + unit - 1) / unit; }

// State that is never destroyed, since HIP calls us from exit handlers and our threads outlive
// them.
template <typename T>
T& immortal() {
    static T& instance = *new T;
    return instance;
}

// What one call drew.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <vector>

// An unsigned integer, or a half, a float or a double.
struct Element {
    size_t bytes = 1;
    bool is_integer = true;

    bool operator==(const Element&) const = default;
    bool is_half() const { return !is_integer && bytes == 2; }
    double value_of(uint64_t bits) const;
};

struct Sample {
    Element element = {};
    std::vector<std::byte> bytes = {};

    // Bit for bit.
    bool operator==(const Sample&) const = default;
    size_t size() const { return bytes.size() / element.bytes; }
    uint64_t bits(size_t index) const;
    std::vector<double> values() const;
    // The least and the greatest value. Both are NaN if any value is.
    std::pair<double, double> extremes() const;
    Sample slice(size_t first, size_t count) const;
};

// Its size, checksum and first values.
std::ostream& operator<<(std::ostream& out, const Sample& sample);

// The CRC-32 of zlib.
uint32_t checksum(std::span<const std::byte> bytes);

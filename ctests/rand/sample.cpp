#include "rand/sample.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "support/text.h"

// The compiler converts a half in software, many times slower.
static const std::vector<float>& halves() {
    static const std::vector<float> values = [] {
        std::vector<float> values(1 << 16);
        for (size_t bits = 0; bits < values.size(); ++bits)
            values[bits] = std::bit_cast<_Float16>(static_cast<uint16_t>(bits));
        return values;
    }();
    return values;
}

double Element::value_of(uint64_t bits) const {
    if (is_integer) return bits;
    if (is_half()) return halves()[bits];
    return bytes == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                      : std::bit_cast<double>(bits);
}

uint64_t Sample::bits(size_t index) const {
    uint64_t bits = 0;
    std::memcpy(&bits, &bytes.at(index * element.bytes), element.bytes);
    return bits;
}

std::vector<double> Sample::values() const {
    std::vector<double> values(size());
    for (size_t i = 0; i < values.size(); ++i) values[i] = element.value_of(bits(i));
    return values;
}

std::pair<double, double> Sample::extremes() const {
    double least = INFINITY, greatest = -INFINITY;
    for (size_t i = 0; i < size(); ++i) {
        const double value = element.value_of(bits(i));
        if (std::isnan(value)) return {value, value};
        least = std::min(least, value);
        greatest = std::max(greatest, value);
    }
    return {least, greatest};
}

Sample Sample::slice(size_t first, size_t count) const {
    if (first + count > size()) throw std::out_of_range("the slice ends past the sample");
    const auto start = bytes.begin() + first * element.bytes;
    return {element, {start, start + count * element.bytes}};
}

std::ostream& operator<<(std::ostream& out, const Sample& sample) {
    out << text(sample.size(), " values with CRC ", std::hex, checksum(sample.bytes), ':');
    for (const double value : sample.slice(0, std::min<size_t>(sample.size(), 4)).values())
        out << ' ' << value;
    return out;
}

uint32_t checksum(std::span<const std::byte> bytes) {
    static constexpr auto remainders = [] {
        std::array<uint32_t, 256> table;
        for (uint32_t byte = 0; byte < 256; ++byte) {
            table[byte] = byte;
            for (int bit = 0; bit < 8; ++bit)
                table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * 0xedb88320;
        }
        return table;
    }();
    uint32_t crc = ~0u;
    for (const std::byte byte : bytes) crc = crc >> 8 ^ remainders[(crc ^ uint32_t(byte)) & 0xff];
    return ~crc;
}

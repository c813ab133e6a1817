#include "math/reference.h"

#include <cmath>
#include <tuple>
#include <vector>

#include "support/text.h"

namespace {

// CORE-MATH has no function for a half, so its double is rounded again. That is harmless here: no
// half's result is within a double's last place of a halfway case, unless it is one.
template <auto FUNCTION>
using ReferenceValue =
    std::conditional_t<sizeof(typename SignatureOf<FUNCTION>::Value) == 4, float, double>;

template <auto FUNCTION, typename T = ReferenceValue<FUNCTION>>
using ReferenceFor = std::conditional_t<SignatureOf<FUNCTION>::arity == 1, T(T), T(T, T)>;

}  // namespace

extern "C" {
#define DECLARE(label, function, c_name, ...) ReferenceFor<function> cr_##c_name;
EACH_FUNCTION(DECLARE)

float cr_roundf(float x) { return std::round(x); }
float cr_powf_round(float x, float y) { return cr_powf(x, std::round(y)); }
}

namespace {

// Ours make no difference between signalling and quiet NaNs, where pow and hypot may.
template <typename T>
T plain_nan(T x) {
    return x == x ? x : T(NAN);
}

template <auto REFERENCE, typename T, typename... Parameters>
T rounded(Parameters... x) {
    return plain_nan(T(REFERENCE(plain_nan(x)...)));
}

template <auto REFERENCE, typename T, typename... Parameters>
constexpr Batch batch_like(T (*)(Parameters...)) {
    return call_each<rounded<REFERENCE, T, Parameters...>>;
}

#define BATCH(label, function, c_name, ...) batch_like<cr_##c_name>(function),
constexpr Batch references[] = {EACH_FUNCTION(BATCH)};

// In representable steps. The two zeros are one apart.
uint64_t distance(uint64_t a, uint64_t b, int width) {
    if (std::isnan(value_of(a, width)) || std::isnan(value_of(b, width))) return Score::wrong_nan;
    const uint64_t sign = uint64_t{1} << (width - 1);
    if ((a ^ b) & sign) return (a & ~sign) + (b & ~sign) + 1;
    return std::max(a, b) - std::min(a, b);
}

}  // namespace

double value_of(uint64_t bits, int width) {
    if (width == 16) return bit_cast<_Float16>(uint16_t(bits));
    return width == 32 ? bit_cast<float>(uint32_t(bits)) : bit_cast<double>(bits);
}

void Score::judge(size_t function, const Arguments* arguments, size_t size,
                  const uint64_t* results) {
    std::vector<uint64_t> expected(size);
    references[function](arguments, size, expected.data());
    count += size;
    for (size_t i = 0; i < size; ++i)
        if (results[i] != expected[i])
            add({0, 1, distance(results[i], expected[i], functions[function].width), arguments[i]});
}

void Score::add(const Score& other) {
    count += other.count;
    inexact += other.inexact;
    // Ties go by the input, so that the order in which threads finish does not show.
    const auto rank = [](const Score& score) {
        return std::tie(score.worst, score.worst_input.x, score.worst_input.y);
    };
    if (rank(other) > rank(*this)) {
        worst = other.worst;
        worst_input = other.worst_input;
    }
}

std::string Score::worst_input_text(const Function& function) const {
    if (worst == 0) return "-";
    const std::string first = text(std::hexfloat, value_of(worst_input.x, function.width));
    if (function.arity == 1) return first;
    return text(first, ',', std::hexfloat, value_of(worst_input.y, function.width));
}

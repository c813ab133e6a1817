// One way to call and describe the functions, whatever their types.
#pragma once

#include <cstddef>
#include <cstdint>

#include <type_traits>

#include "math/list.h"

using anyroc::ocml::bit_cast;

template <typename>
struct Signature;

template <typename T, typename... Parameters>
struct Signature<T (*)(Parameters...)> {
    using Value = T;
    using Bits = std::conditional_t<sizeof(T) == 2, uint16_t,
                                    std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>;
    static constexpr int arity = sizeof...(Parameters);
};

template <auto FUNCTION>
using SignatureOf = Signature<decltype(FUNCTION)>;

// Numbers of any width travel as their bits. A function of one argument ignores y.
struct Arguments {
    uint64_t x, y;
};

template <auto FUNCTION>
EVERYWHERE uint64_t call(Arguments arguments) {
    using T = typename SignatureOf<FUNCTION>::Value;
    using Bits = typename SignatureOf<FUNCTION>::Bits;
    const T x = bit_cast<T>(Bits(arguments.x));
    if constexpr (SignatureOf<FUNCTION>::arity == 1) {
        return bit_cast<Bits>(FUNCTION(x));
    } else {
        return bit_cast<Bits>(FUNCTION(x, bit_cast<T>(Bits(arguments.y))));
    }
}

using Batch = void (*)(const Arguments* arguments, size_t count, uint64_t* results);

template <auto FUNCTION>
void call_each(const Arguments* arguments, size_t count, uint64_t* results) {
    for (size_t i = 0; i < count; ++i) results[i] = call<FUNCTION>(arguments[i]);
}

struct Function {
    const char* label;
    int width, arity;
    double low, high;
};

// Other tables of functions are in the same order.
#define DESCRIBE(label, function, c_name, kernel, low, high) \
    {#label, 8 * sizeof(SignatureOf<function>::Value), SignatureOf<function>::arity, low, high},
constexpr Function functions[] = {EACH_FUNCTION(DESCRIBE)};
#undef DESCRIBE

// In ours.cpp.
extern const Batch ours[];

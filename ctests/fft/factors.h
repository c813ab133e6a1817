// Classes of lengths, by their prime factors.
#pragma once

#include <cstddef>

// The length itself when it is prime, or 1.
inline size_t smallest_factor(size_t length) {
    for (size_t factor = 2; factor * factor <= length; ++factor)
        if (length % factor == 0) return factor;
    return length;
}

inline bool has_no_factor_above(size_t limit, size_t length) {
    for (size_t factor = 2; factor <= limit; ++factor)
        while (length % factor == 0) length /= factor;
    return length == 1;
}

// Such lengths need no Bluestein padding, so the bound on work memory applies to them.
inline bool is_smooth(size_t length) { return has_no_factor_above(13, length); }

inline bool is_prime(size_t length) { return length > 1 && smallest_factor(length) == length; }

// The first length from `length` on that `wanted` accepts.
inline size_t first_from(size_t length, bool (*wanted)(size_t)) {
    while (!wanted(length)) ++length;
    return length;
}

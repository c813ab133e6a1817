#pragma once

#include <cstddef>
#include <tuple>
#include <vector>

// Steps to the next index, the last axis fastest. False once it is back at the first.
inline bool increment_rowmajor(std::vector<size_t>& index, const std::vector<size_t>& lengths) {
    for (size_t axis = index.size(); axis-- > 0;) {
        if (++index[axis] < lengths[axis]) return true;
        index[axis] = 0;
    }
    return false;
}

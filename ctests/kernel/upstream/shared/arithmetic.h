#pragma once

template <typename T>
constexpr T DivRoundingUp(T dividend, T divisor) {
    return dividend / divisor + (dividend % divisor != 0);
}

// Roots of unity. One function serves the compiler, for the constants inside butterflies, and the
// device, for the twiddles of long transforms, whose tables would be as large as the data.

// The first TERMS terms of 1/FIRST! - square/(FIRST+2)! + square^2/(FIRST+4)! - ...
template <int TERMS, int FIRST, typename T>
INLINE constexpr T alternating_series(T square, double factorial = 1) {
    const T leading = static_cast<T>(1 / factorial);
    if constexpr (TERMS == 1) {
        return leading;
    } else {
        const double next = factorial * (FIRST + 1) * (FIRST + 2);
        return leading - square * alternating_series<TERMS - 1, FIRST + 2>(square, next);
    }
}

// exp(-2 pi i power / order), where 8 * max(power, order) fits Int. The angle is reduced
// to [-pi/4, pi/4] in integers, where that is exact and Taylor's series is short.
template <typename T, typename Int>
INLINE constexpr Complex<T> root(Int power, Int order) {
    constexpr int TERMS = sizeof(T) == sizeof(float) ? 5 : 9;
    constexpr double HALF_PI = 1.5707963267948966;
    const Int quadrant = (4 * power + order / 2) / order;
    const T angle = static_cast<T>(4 * power - quadrant * order) * static_cast<T>(HALF_PI / order);
    const T cosine = alternating_series<TERMS, 0>(angle * angle);
    const T sine = alternating_series<TERMS, 1>(angle * angle) * angle;
    const T re = quadrant & 1 ? -sine : cosine;
    const T im = quadrant & 1 ? -cosine : -sine;
    return quadrant & 2 ? Complex<T>{-re, -im} : Complex<T>{re, im};
}

template <typename T, i64 ORDER>
INLINE Complex<T> root(u64 power) {
    if constexpr (ORDER < (1 << 26)) {
        return root<T>(static_cast<int>(power), static_cast<int>(ORDER));
    } else {
        return root<T>(static_cast<i64>(power), ORDER);
    }
}

// The powers 0, STEP, 2 STEP... of the root of order ORDER. Declared constexpr and indexed in an
// unrolled loop, each becomes an immediate operand.
template <typename T, int COUNT, i64 STEP, i64 ORDER>
struct Roots {
    T re[COUNT] = {}, im[COUNT] = {};

    __device__ constexpr Roots() {
        for (int k = 0; k < COUNT; ++k) {
            const Complex<double> exact = root<double>(k * STEP % ORDER, ORDER);
            re[k] = static_cast<T>(exact.re);
            im[k] = static_cast<T>(exact.im);
        }
    }

    INLINE Complex<T> operator[](int k) const { return {re[k], im[k]}; }
};

// Multiplies v[r] by base * w^r, given power(p) = w^p for the powers of two. Each factor is a
// product of at most log2(COUNT) + 1 exact ones, and only that many are live at once.
template <bool HAS_BASE, int COUNT, typename T, typename Power>
INLINE void multiply_by_powers(Complex<T> (&v)[COUNT], Complex<T> base, Power power) {
    Complex<T> steps[COUNT] = {}, factors[COUNT] = {base};
    UNROLL for (int p = 1; p < COUNT; p *= 2) steps[p] = power(p);
    if (HAS_BASE) v[0] = v[0] * base;
    UNROLL for (int r = 1; r < COUNT; ++r) {
        const int low_bit = r & -r;
        factors[r] = HAS_BASE || r != low_bit ? factors[r - low_bit] * steps[low_bit] : steps[r];
        v[r] = v[r] * factors[r];
    }
}

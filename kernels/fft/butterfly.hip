// The forward DFT of a few points in one thread's registers, for any radix, from the mathematics.

__device__ constexpr int smallest_prime_factor(int n) {
    int factor = 2;
    while (n % factor != 0) ++factor;
    return factor;
}

// The largest power of `prime` that divides n.
__device__ constexpr int prime_power_in(int n, int prime) {
    int power = 1;
    while (n % (power * prime) == 0) power *= prime;
    return power;
}

// value * roots[k], for a constant k. The common factor is applied last, so that the compiler
// fuses it into the additions that follow: a radix-2 step with its twiddle is six operations.
template <int ORDER, typename T, typename Table>
INLINE Complex<T> rotate(Complex<T> value, const Table& roots, int k) {
    if (k == 0) return value;
    if (4 * k == ORDER) return times_minus_i(value);
    const Complex<T> w = roots[k];
    const T tangent = w.im / w.re;
    return Complex<T>{value.re - tangent * value.im, value.im + tangent * value.re} * w.re;
}

// Bins k and P - k share their products, as do inputs j and P - j.
template <int P, typename T>
INLINE void odd_prime_butterfly(Complex<T> (&v)[P]) {
    constexpr Roots<T, P, 1, P> roots;
    const Complex<T> first = v[0];
    Complex<T> sums[P / 2], differences[P / 2];
    UNROLL for (int j = 0; j < P / 2; ++j) {
        sums[j] = v[j + 1] + v[P - 1 - j];
        differences[j] = v[j + 1] - v[P - 1 - j];
        v[0] = v[0] + sums[j];
    }
    UNROLL for (int k = 1; k <= P / 2; ++k) {
        Complex<T> even = first + sums[0] * roots.re[k], odd = differences[0] * roots.im[k];
        UNROLL for (int j = 1; j < P / 2; ++j) {
            even = even + sums[j] * roots.re[(j + 1) * k % P];
            odd = odd + differences[j] * roots.im[(j + 1) * k % P];
        }
        v[k] = even - times_minus_i(odd);
        v[P - k] = even + times_minus_i(odd);
    }
}

template <int RADIX, typename T>
INLINE void butterfly(Complex<T> (&v)[RADIX]);

// A transforms of B points, then B of A points. Coprime factors need no twiddles (Good and
// Thomas); the others are Cooley and Tukey's.
template <int A, int B, bool COPRIME, typename T>
INLINE void composite_butterfly(Complex<T> (&v)[A * B]) {
    constexpr int RADIX = A * B;
    constexpr Roots<T, COPRIME ? 1 : RADIX, 1, RADIX> roots;
    Complex<T> grid[B][A];
    UNROLL for (int a = 0; a < A; ++a) {
        Complex<T> part[B];
        UNROLL for (int b = 0; b < B; ++b) part[b] = v[(a * (COPRIME ? B : 1) + b * A) % RADIX];
        butterfly(part);
        UNROLL for (int b = 0; b < B; ++b) {
            grid[b][a] = COPRIME ? part[b] : rotate<RADIX>(part[b], roots, a * b);
        }
    }
    UNROLL for (int b = 0; b < B; ++b) butterfly(grid[b]);
    UNROLL for (int k = 0; k < RADIX; ++k) v[k] = grid[k % B][COPRIME ? k % A : k / B];
}

template <int RADIX, typename T>
INLINE void butterfly(Complex<T> (&v)[RADIX]) {
    constexpr int PRIME = smallest_prime_factor(RADIX), POWER = prime_power_in(RADIX, PRIME);
    if constexpr (RADIX == 2) {
        const Complex<T> difference = v[0] - v[1];
        v[0] = v[0] + v[1];
        v[1] = difference;
    } else if constexpr (RADIX == PRIME) {
        odd_prime_butterfly(v);
    } else if constexpr (RADIX == POWER) {
        composite_butterfly<PRIME, RADIX / PRIME, false>(v);
    } else {
        composite_butterfly<POWER, RADIX / POWER, true>(v);
    }
}

// The forward DFT of a few points in one thread's registers, for any radix, from the mathematics.

// A number that a specialised kernel is compiled for, where the general one has a variable.
template <auto VALUE>
struct Known {
    INLINE constexpr operator decltype(VALUE)() const { return VALUE; }
};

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

// A product that is left to the additions that follow, so that a radix-2 step with its twiddle is
// six operations.
template <typename T>
struct Scaled {
    Complex<T> value;
    T factor;
};

// value * roots[k], for a constant k.
template <int ORDER, typename T, typename Table>
INLINE Scaled<T> rotate(Complex<T> value, const Table& roots, int k) {
    if (4 * k == ORDER) return {times_minus_i(value), 1};
    const Complex<T> w = roots[k];
    return {fused(times_i(value), w.im / w.re, value), w.re};
}

template <typename T>
struct Pair {
    Complex<T> sum, difference;
};

template <typename T>
INLINE Pair<T> pair_of(Complex<T> a, Complex<T> b) {
    return {a + b, a - b};
}

template <typename T>
INLINE Pair<T> pair_of(Complex<T> a, Scaled<T> b) {
    return {fused(b.value, b.factor, a), fused(b.value, -b.factor, a)};
}

template <typename T>
INLINE Pair<T> pair_of(Scaled<T> a, Scaled<T> b) {
    return pair_of(a.value * a.factor, b);
}

// Bins k and prime - k of an odd prime, which share their products. So do inputs j and prime - j,
// which come as `pairs`. The loop is unrolled if the prime is `Known`.
template <typename T, typename Pairs, typename Table, typename Prime>
INLINE Pair<T> opposite_bins(Complex<T> first, const Pairs& pairs, const Table& roots, Prime prime,
                             int k) {
    Complex<T> even = fused(pairs[0].sum, roots[k].re, first);
    if (prime == 3) return pair_of(even, Scaled<T>{times_i(pairs[0].difference), roots[k].im});
    Complex<T> odd = pairs[0].difference * roots[k].im;
    int power = k;
    UNROLL for (int j = 1; j < prime / 2; ++j) {
        power += power + k < prime ? k : k - prime;
        const Complex<T> w = roots[power];
        even = fused(pairs[j].sum, w.re, even);
        odd = fused(pairs[j].difference, w.im, odd);
    }
    return pair_of(even, times_i(odd));
}

// Of `first` and the P - 1 `others`, which may be Scaled, into v.
template <int P, typename T, typename Point>
INLINE void prime_butterfly(Complex<T> first, const Point* others, Complex<T> (&v)[P]) {
    if constexpr (P == 2) {
        const Pair<T> bins = pair_of(first, others[0]);
        v[0] = bins.sum, v[1] = bins.difference;
    } else {
        constexpr Roots<T, P, 1, P> roots;
        Pair<T> pairs[P / 2];
        v[0] = first;
        UNROLL for (int j = 0; j < P / 2; ++j) {
            pairs[j] = pair_of(others[j], others[P - 2 - j]);
            v[0] = v[0] + pairs[j].sum;
        }
        UNROLL for (int k = 1; k <= P / 2; ++k) {
            const Pair<T> bins = opposite_bins(first, pairs, roots, Known<P>{}, k);
            v[k] = bins.sum, v[P - k] = bins.difference;
        }
    }
}

template <int RADIX, typename T>
INLINE void butterfly(Complex<T> (&v)[RADIX]);

// A transforms of B points, then B of A points. Coprime factors need no twiddles (Good and
// Thomas). The others are Cooley and Tukey's, and then A is a prime.
template <int A, int B, bool COPRIME, typename T>
INLINE void composite_butterfly(Complex<T> (&v)[A * B]) {
    constexpr int RADIX = A * B;
    Complex<T> grid[B][A];
    UNROLL for (int a = 0; a < A; ++a) {
        Complex<T> part[B];
        UNROLL for (int b = 0; b < B; ++b) part[b] = v[(a * (COPRIME ? B : 1) + b * A) % RADIX];
        butterfly(part);
        UNROLL for (int b = 0; b < B; ++b) grid[b][a] = part[b];
    }
    if constexpr (COPRIME) {
        UNROLL for (int b = 0; b < B; ++b) butterfly(grid[b]);
    } else {
        constexpr Roots<T, RADIX, 1, RADIX> roots;
        butterfly(grid[0]);
        UNROLL for (int b = 1; b < B; ++b) {
            Scaled<T> turned[A - 1];
            UNROLL for (int a = 1; a < A; ++a) {
                turned[a - 1] = rotate<RADIX>(grid[b][a], roots, a * b);
            }
            prime_butterfly(grid[b][0], turned, grid[b]);
        }
    }
    UNROLL for (int k = 0; k < RADIX; ++k) v[k] = grid[k % B][COPRIME ? k % A : k / B];
}

template <int RADIX, typename T>
INLINE void butterfly(Complex<T> (&v)[RADIX]) {
    constexpr int PRIME = smallest_prime_factor(RADIX), POWER = prime_power_in(RADIX, PRIME);
    if constexpr (RADIX == PRIME) {
        prime_butterfly(v[0], v + 1, v);
    } else if constexpr (RADIX == POWER) {
        composite_butterfly<PRIME, RADIX / PRIME, false>(v);
    } else {
        composite_butterfly<POWER, RADIX / POWER, true>(v);
    }
}

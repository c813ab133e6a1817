// A butterfly of any radix, one coprime factor at a time. `composite_butterfly` joins such factors
// by indices alone, so the arithmetic is its own, and only the powers of primes need code.

// Steps through the points of one of a factor's transforms, which wrap round at `radix`.
template <typename T>
struct Walk {
    Held<T> points;
    int at, step, radix;

    INLINE Complex<T>& next() {
        Complex<T>& point = points[at];
        at += at + step < radix ? step : step - radix;
        return point;
    }

    // From the last point.
    INLINE Walk backwards() const {
        Walk reversed{points, at, radix - step, radix};
        reversed.next();
        return reversed;
    }
};

template <int LEN, typename T>
OUT_OF_LINE void unrolled_factor(Walk<T> from, int write_step);

template <typename T>
OUT_OF_LINE void looped_factor(Walk<T> from, int write_step, int prime, const Complex<T>* roots);

// They are half of the code. If it is compiled in parts, the kernel's own leaves them to the
// others.
#if !defined(PART) || PART > 0
template <int LEN, typename T>
OUT_OF_LINE void unrolled_factor(Walk<T> from, int write_step) {
    // The long ones are whole radices, so each of their addresses is a constant.
    constexpr bool IS_WHOLE = 2 * LEN >= MAX_COMPOSITE_RADIX;
    Walk<T> to{from.points, from.at, write_step, from.radix};
    Complex<T> part[LEN];
    UNROLL for (int i = 0; i < LEN; ++i) part[i] = IS_WHOLE ? from.points[i] : from.next();
    butterfly(part);
    UNROLL for (int i = 0; i < LEN; ++i)(IS_WHOLE ? to.points[i] : to.next()) = part[i];
}

// The pairs of a prime's inputs, in the spare points that follow a butterfly's own.
template <typename T>
struct HeldPairs {
    Held<T> spare;

    INLINE Pair<T> operator[](int j) const { return {spare[2 * j], spare[2 * j + 1]}; }
    INLINE void set(int j, Pair<T> pair) const {
        spare[2 * j] = pair.sum, spare[2 * j + 1] = pair.difference;
    }
};

// `prime_butterfly` with its loops kept. Unrolled, the large primes would take seconds to compile.
template <typename T>
OUT_OF_LINE void looped_factor(Walk<T> from, int write_step, int prime, const Complex<T>* roots) {
    Walk<T> to{from.points, from.at, write_step, from.radix};
    Walk<T> from_last = from.backwards(), to_last = to.backwards();
    const HeldPairs<T> pairs{{&from.points[from.radix]}};
    const Complex<T> first = from.next();
    Complex<T> sum = first;
    DO_NOT_UNROLL for (int j = 0; j < prime / 2; ++j) {
        const Pair<T> pair = pair_of(from.next(), from_last.next());
        pairs.set(j, pair);
        sum = sum + pair.sum;
    }
    to.next() = sum;
    DO_NOT_UNROLL for (int k = 1; k <= prime / 2; ++k) {
        const Pair<T> bins = opposite_bins(first, pairs, roots, prime, k);
        to.next() = bins.sum, to_last.next() = bins.difference;
    }
}
#endif

// Each transform reads by one step and writes the same points by another, which leaves the bins in
// order after the last factor. Any length that is not UNROLLED is a prime.
template <int... UNROLLED>
struct Factor {
    int len, read_step, write_step;

    template <typename T>
    INLINE void apply(const AnyPoints<T>& v) const {
        DO_NOT_UNROLL for (int first = 0; first < v.radix; first += len) {
            const Walk<T> from{v.held, first, read_step, v.radix};
            if (((len == UNROLLED && (unrolled_factor<UNROLLED>(from, write_step), true)) || ...))
                continue;
            looped_factor(from, write_step, len, v.block.roots + MOST_ROOTS);
        }
    }
};

// What a stage can do to the points `v` that a thread holds. Point r is `first + r * step` of its
// line on the way in and, in the last stage of a transform, on the way out too.
//
// Both kinds of kernel apply these. In a specialised one every member is an empty type that stands
// for a constant, and the points are registers. The general one fills the members in as it runs.

#ifdef GENERAL
#define EACH_POINT DO_NOT_UNROLL
#else
#define EACH_POINT UNROLL
#endif

// Calls shorten the general kernel, and so its compile. On AMD they would need scratch memory.
#ifdef __CUDA_ARCH__
#define OUT_OF_LINE __device__ __noinline__
#else
#define OUT_OF_LINE INLINE
#endif

// Says where a line's points stand along their axis, and that only those below `count` exist.
// Points are `weight` apart. A line starts at its slot's position if `placed`, and otherwise at 0.
template <bool PLACED, i64 WEIGHT, i64 COUNT>
struct Extent {
    static constexpr bool placed = PLACED;
    static constexpr i64 weight = WEIGHT, count = COUNT;

    static INLINE auto twice_count() { return Known<2 * COUNT>{}; }
};

template <typename Int>
struct AnyExtent {
    bool placed;
    Int weight, count;

    INLINE Int twice_count() const { return 2 * count; }
};

using Whole = Extent<false, 1, (1ll << 61)>;

// Where point 0 stands.
template <typename Within, typename Index>
INLINE Index start(const Within& within, const Slot<Index>& slot) {
    return (within.placed ? slot.position : 0) +
           static_cast<Index>(slot.first) * static_cast<Index>(within.weight);
}

// The first two tests are of constants, and settle all but one point of a butterfly.
template <typename Within, typename Points>
INLINE bool holds(const Within& within, const Points& v, int r) {
    using Index = decltype(v.slot.position);
    const auto apart = v.step * within.weight, left = within.count - r * apart;
    return apart <= left || (left > 0 && start(within, v.slot) < static_cast<Index>(left));
}

template <typename Entry, typename Table, typename Points>
INLINE Entry entry(const Table& table, const Points& v, i64 first, i64 ahead) {
    return load_constant(static_cast<const Entry*>(table.start(v.block)) + first + ahead);
}

template <typename T, auto ORDER>
INLINE Complex<T> root_of_order(u64 power, Known<ORDER>) {
    if constexpr (ORDER < (1 << 26)) {
        return root<T, int>(power, ORDER);
    } else {
        return root<T, i64>(power, ORDER);
    }
}

// The general kernel's orders all fit.
template <typename T>
OUT_OF_LINE Complex<T> root_of_order(u64 power, int order) {
    return root<T, int>(power, order);
}

__device__ constexpr int bits_of(int number) { return number == 0 ? 0 : 1 + bits_of(number / 2); }

// Multiplies v[r] by base * w^r, given power(b) = w^(2^b). Each factor is a product of at most
// log2(radix) + 1 exact ones. A compiler that unrolls this computes each partial product once.
template <bool HAS_BASE, typename Points, typename T, typename Power>
INLINE void multiply_by_powers(const Points& v, Complex<T> base, Power power) {
    constexpr int BITS = bits_of(Points::most_points - 1);
    Complex<T> powers[BITS + 1] = {};
    UNROLL for (int bit = 0; bit < BITS; ++bit) {
        if (1 << bit < v.radix) powers[bit] = power(bit);
    }
    EACH_POINT for (int r = HAS_BASE ? 0 : 1; r < v.radix; ++r) {
        Complex<T> factor = base;
        UNROLL for (int bit = BITS - 1; bit >= 0; --bit) {
            if (r >> bit & 1)
                factor = HAS_BASE || r >> bit > 1 ? factor * powers[bit] : powers[bit];
        }
        v[r] = v[r] * factor;
    }
}

// Points beyond the extent stay zero.
template <typename Place, typename Within>
struct Read {
    Place place;
    Within within;

    template <typename Points>
    INLINE void apply(const Points& v) const {
        const auto line = place.at(v.block, v.slot);
        if (!line.readable) return;
        EACH_POINT for (int r = 0; r < v.radix; ++r) {
            if (holds(within, v, r)) v[r] = line.template get<typename Points::Real>(r * v.step);
        }
    }
};

// Stockham's order: the butterfly has merged `radix` transforms of `span` points into one.
template <typename Place, typename Span, typename Within>
struct Write {
    Place place;
    Span span;
    Within within;

    template <typename Points>
    INLINE void apply(const Points& v) const {
        auto target = v.slot;
        if (span != v.step) target.first += quotient(v.slot.first, span) * span * (v.radix - 1);
        const auto line = place.at(v.block, target);
        if (!line.writable) return;
        EACH_POINT for (int r = 0; r < v.radix; ++r) {
            if (holds(within, v, r)) line.put(r * span, v[r]);
        }
    }
};

struct Butterfly {
    template <typename Points>
    INLINE void apply(const Points& v) const {
        butterfly(v.registers);
    }
};

// An inverse transform is a forward one between two of these, which cost registers no instruction.
struct Swap {
    template <typename Points>
    INLINE void apply(const Points& v) const {
        EACH_POINT for (int r = 0; r < v.radix; ++r) v[r] = {v[r].im, v[r].re};
    }
};

// The twiddles before a butterfly that merges transforms of `span` points. The table has a row of
// `span` for each point but the first or, if SPARSE, only for points 1, 2, 4...
template <typename Table, typename Span, bool SPARSE>
struct Twiddle {
    Table table;
    Span span;

    template <typename Points>
    INLINE void apply(const Points& v) const {
        using Factor = Complex<typename Points::Real>;
        const int first = v.slot.first;
        const int column = span == v.step ? first : first - quotient(first, span) * span;
        const auto of_row = [&](int row) { return entry<Factor>(table, v, column, row * span); };
        if constexpr (SPARSE) {
            multiply_by_powers<false>(v, Factor{}, of_row);
        } else {
            EACH_POINT for (int r = 1; r < v.radix; ++r) v[r] = v[r] * of_row(r - 1);
        }
    }
};

// The twiddles between two passes over an axis of `order` points.
template <typename Order>
struct OuterTwiddle {
    Order order;

    template <typename Points>
    INLINE void apply(const Points& v) const {
        const auto of_point = [&](int point) {
            const u64 power = static_cast<u64>(v.slot.position) * point;
            return root_of_order<typename Points::Real>(power, order);
        };
        const auto of_bit = [&](int bit) { return of_point(v.step << bit); };
        multiply_by_powers<true>(v, of_point(v.slot.first), of_bit);
    }
};

// A table along the axis: Bluestein's chirp, or its spectrum.
template <typename Table, typename Within>
struct Multiply {
    Table table;
    Within within;

    template <typename Points>
    INLINE void apply(const Points& v) const {
        using Factor = Complex<typename Points::Real>;
        EACH_POINT for (int r = 0; r < v.radix; ++r) {
            if (!holds(within, v, r)) continue;
            v[r] =
                v[r] * entry<Factor>(table, v, start(within, v.slot), r * v.step * within.weight);
        }
    }
};

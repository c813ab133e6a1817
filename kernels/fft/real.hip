// Real transforms. 2M reals are transformed as M complex numbers, whose spectrum Z is not yet the
// one wanted, X: each of Z[k] and X[k] follows from bins k and M - k of the other. An odd
// length has no such pairs, and is transformed whole.
//
// If an inverse transforms a plane's rows before its columns, bin M - k is that of the row's mirror
// image in the plane.

// The line at `place` from bin count - k backwards, for the first bin k that a slot holds.
template <typename Place, typename Within, typename Points>
INLINE auto mirror_line(const Place& place, const Within& within, const Points& v) {
    const int len = within.count / within.weight;
    const int last = within.weight > 1 && v.slot.position != 0 ? len - 1 : len;
    auto image = v.mirrored(last - v.slot.first);
    image.lines_on = v.slot.lines_on, image.points_on = -v.slot.points_on;
    return place.at(v.block, image);
}

// The conjugate of bin count - k, for the bin k that is v[r].
template <typename Line, typename Points>
INLINE auto image_of(const Line& mirror, const Points& v, int r) {
    return conjugate(mirror.template get<typename Points::Real>(-r * v.step));
}

// Gives exp(-pi i k / count), for the bin k that is v[r].
template <typename Within, typename Points>
INLINE auto half_turns(const Within& within, const Points& v) {
    const auto base =
        root_of_order<typename Points::Real>(start(within, v.slot), within.twice_count());
    return [&within, &v, base](int r) { return r == 0 ? base : base * v.half_turn(within, r); };
}

// Reads X and holds Z. The imaginary parts of X[0] and X[M] count for nothing, as in NumPy.
template <typename Place, typename Within>
struct PreProcess {
    Place place;
    Within within;

    template <typename Points>
    INLINE void apply(const Points& v) const {
        Read<Place, Within>{place, within}.apply(v);
        const auto mirror = mirror_line(place, within, v);
        if (!mirror.readable) return;
        const auto turn = half_turns(within, v);
        EACH_POINT for (int r = 0; r < v.radix; ++r) {
            if (!holds(within, v, r)) continue;
            auto bin = v[r], image = image_of(mirror, v, r);
            if (r == 0 && start(within, v.slot) == 0) keep_real_parts(v, mirror, bin, image);
            v[r] = fused(conjugate(turn(r)), times_i(bin - image), bin + image);
        }
    }

    // Of X[0] and X[M]. Before a column is transformed, its real part is its Hermitian part.
    template <typename Points, typename Line, typename T>
    INLINE void keep_real_parts(const Points& v, const Line& mirror, Complex<T>& first,
                                Complex<T>& last) const {
        if (within.weight > 1 || v.mirrored(0).line == v.slot.line) {
            first.im = last.im = 0;
            return;
        }
        const int len = within.count;
        first = (first + conjugate(mirror.template get<T>(-len))) * T{0.5};
        last = (last + place.at(v.block, v.slot).template get<T>(len)) * T{0.5};
    }
};

// Holds Z, which the block has also written to `exchange`, and turns it into X. No thread holds
// the extra bin X[M], so that goes straight to `place`.
template <typename Exchange, typename Place, typename Within>
struct PostProcess {
    Exchange exchange;
    Place place;
    Within within;

    template <typename Points>
    INLINE void apply(const Points& v) const {
        using T = typename Points::Real;
        const auto mirror = mirror_line(exchange, within, v);
        const auto turn = half_turns(within, v);
        EACH_POINT for (int r = 0; r < v.radix; ++r) {
            if (!holds(within, v, r)) continue;
            const auto bin = v[r];
            if (r == 0 && start(within, v.slot) == 0) {
                const auto line = place.at(v.block, v.slot);
                const int last = within.count / within.weight;
                if (line.writable) line.put(last, Complex<T>{bin.re - bin.im, 0});
                v[r] = {bin.re + bin.im, 0};
                continue;
            }
            const auto image = image_of(mirror, v, r);
            v[r] = fused(turn(r), times_minus_i(bin - image), bin + image) * T{0.5};
        }
    }
};

// The same for the columns of a plane, which saves an exchange. The tile's rows are Z, and its
// lines are columns 0 to M of X. The table has the half turns.
template <typename Place, typename Table, typename Pairs>
struct ReadBins {
    Place tile;
    Table table;
    Pairs pairs;

    template <typename Points>
    INLINE void apply(const Points& v) const {
        using T = typename Points::Real;
        const int bin = static_cast<u32>(v.slot.row) % (pairs + 1);
        const int own = bin == pairs ? 0 : bin;
        const auto column = [&](int index) {
            auto slot = v.slot;
            slot.row += index - bin;
            return tile.at(v.block, slot);
        };
        const auto line = column(own), mirror = column(own == 0 ? 0 : pairs - own);
        const auto turn = entry<Complex<T>>(table, v, own, 0) * (bin == own ? T{0.5} : T{-0.5});
        EACH_POINT for (int r = 0; r < v.radix; ++r) {
            const auto point = line.template get<T>(r * v.step);
            const auto image = conjugate(mirror.template get<T>(r * v.step));
            v[r] = fused(turn, times_minus_i(point - image), (point + image) * T{0.5});
        }
    }
};

// Reads the stored half of a spectrum of odd length, and holds the whole.
template <typename Place, typename Within>
struct ReadMirrored {
    Place place;
    Within within;

    template <typename Points>
    INLINE void apply(const Points& v) const {
        using Stored = AnyExtent<decltype(+within.count)>;
        const Stored stored{within.weight > 1, within.weight, within.count / 2 + 1};
        Read<Place, Stored>{place, stored}.apply(v);
        const auto mirror = mirror_line(place, within, v);
        if (!mirror.readable) return;
        EACH_POINT for (int r = 0; r < v.radix; ++r) {
            if (holds(within, v, r) && !holds(stored, v, r)) v[r] = image_of(mirror, v, r);
        }
        if (start(within, v.slot) == 0) v[0].im = 0;
    }
};

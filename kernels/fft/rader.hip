// Rader's transform of a prime number of points. Taken in the order of a generator's powers, all
// but point 0 make a cyclic convolution. Its second transform runs forwards too, which reverses
// the results into that same order: one table of powers serves both ends.

// Point 0 of each row, which waits in shared memory at OFFSET, beyond the tile.
template <int OFFSET, typename T, typename Slot>
INLINE Complex<T>& origin_of(const Block& block, const Slot& slot) {
    return static_cast<Complex<T>*>(block.shared)[OFFSET + slot.row];
}

template <typename Place, typename Slot>
INLINE Place whole_line(const Block& block, Slot slot) {
    slot.first = slot.points_on = 0;
    return Place::at(block, slot);
}

template <int POWERS>
INLINE int generator_power(const Block& block, int first, int ahead) {
    return load_constant(static_cast<const unsigned short*>(block.arguments.tables[POWERS]) +
                         first + ahead);
}

template <typename Place, int POWERS, int ORIGINS>
struct Gather {
    template <typename S, typename Slot>
    static INLINE void apply(const Block& block, const Slot& slot, typename S::Points& v) {
        using T = typename S::Real;
        const auto line = whole_line<Place>(block, slot);
        if (!line.readable) return;
        UNROLL for (int r = 0; r < S::RADIX; ++r) {
            v[r] = line.template get<T>(generator_power<POWERS>(block, slot.first, r * S::STEP));
        }
        if (slot.first == 0) origin_of<ORIGINS, T>(block, slot) = line.template get<T>(0);
    }
};

// Between the two transforms. Bin 0 is the sum of the other points, and adding to it adds to all.
template <int SPECTRUM, int ORIGINS>
struct Convolve {
    template <typename S, typename Slot>
    static INLINE void apply(const Block& block, const Slot& slot, typename S::Points& v) {
        const auto sum = v[0];
        Multiply<SPECTRUM, Whole>::template apply<S>(block, slot, v);
        if (slot.first != 0) return;
        auto& origin = origin_of<ORIGINS, typename S::Real>(block, slot);
        v[0] = v[0] + origin;
        origin = origin + sum;
    }
};

template <typename Place, int POWERS, int ORIGINS>
struct Scatter {
    template <typename S, typename Slot>
    static INLINE void apply(const Block& block, const Slot& slot, typename S::Points& v) {
        const auto line = whole_line<Place>(block, slot);
        if (!line.writable) return;
        UNROLL for (int r = 0; r < S::RADIX; ++r) {
            line.put(generator_power<POWERS>(block, slot.first, r * S::STEP), v[r]);
        }
        if (slot.first == 0) line.put(0, origin_of<ORIGINS, typename S::Real>(block, slot));
    }
};

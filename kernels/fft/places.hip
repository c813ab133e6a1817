// Where lines are read from and written to: device memory in any format, or the shared tile.
// `Place::at(block, slot)` stands on the slot's first point, and gets or puts those `ahead` of it.
// `ahead` is a constant once loops are unrolled, and lands in the instruction.

// One of the kernel's tables.
template <int INDEX>
struct Table {
    static INLINE const void* start(const Block& block) { return block.arguments.tables[INDEX]; }
};

// Where Rader's convolution keeps point 0 of each row: in shared memory, beyond the tile.
template <int OFFSET>
struct Origins {
    template <typename T>
    static INLINE Complex<T>* start(const Block& block) {
        return static_cast<Complex<T>*>(block.shared) + OFFSET;
    }
};

enum Format {
    INTERLEAVED,
    PLANAR,
    REAL,        // No imaginary part.
    REAL_PAIRS,  // Two reals, GAP apart, as one complex number.
};

// Offsets count reals. `Lines` gives a line's offset, and STRIDE is that between its points.
template <typename Stored, Format FORMAT, i64 GAP, int BUFFER, typename Lines, i64 STRIDE,
          Hint HINT, bool SCALED>
struct Global {
    Stored *re, *im;
    i64 on;  // The round's constant part of the offset.
    double scale;
    bool readable, writable, is_tested;

    template <typename Index>
    static INLINE Global at(const Block& block, const Slot<Index>& slot) {
        const int lines_on = Lines::LINEAR ? slot.lines_on : 0;
        const i64 offset = Lines::of(slot) + (slot.first - slot.points_on) * STRIDE;
        void* const* planes = block.arguments.buffers + BUFFER;
        Stored* const re = pinned(static_cast<Stored*>(planes[0]) + offset);
        Stored* const im =
            FORMAT == PLANAR ? pinned(static_cast<Stored*>(planes[1]) + offset) : re + GAP;
        const i64 on = Lines::template at<i64>(lines_on) + slot.points_on * STRIDE;
        const bool tested = block.is_tested;
        return {re, im, on, block.arguments.scale, tested || slot.exists, slot.owned, tested};
    }

    // Pairs of reals move as one word where the caller's pointer and strides happen to allow it.
    INLINE bool moves_whole(i64 offset) const {
        const bool aligned =
            is_tested || reinterpret_cast<u64>(re + offset % 2) % sizeof(Complex<Stored>) == 0;
        return FORMAT == INTERLEAVED || (FORMAT == REAL_PAIRS && GAP == 1 && aligned);
    }

    template <typename T>
    INLINE Complex<T> get(int ahead) const {
        const i64 offset = on + ahead * STRIDE;
        if (moves_whole(offset)) {
            const auto value = load<HINT>(reinterpret_cast<Complex<Stored>*>(re + offset));
            return {widen(value.re), widen(value.im)};
        }
        return {widen(load<HINT>(re + offset)),
                FORMAT == REAL ? 0 : widen(load<HINT>(im + offset))};
    }

    template <typename T>
    INLINE void put(int ahead, Complex<T> value) const {
        if (SCALED) value = value * static_cast<T>(scale);
        const Complex<Stored> stored{narrow<Stored>(value.re), narrow<Stored>(value.im)};
        const i64 offset = on + ahead * STRIDE;
        if (moves_whole(offset)) {
            store<HINT>(reinterpret_cast<Complex<Stored>*>(re + offset), stored);
            return;
        }
        store<HINT>(re + offset, stored.re);
        if (FORMAT != REAL) store<HINT>(im + offset, stored.im);
    }
};

// Of a `Global` whose lines follow each other with no gap, for a stage that only copies them. The
// tile is then one long line, so no address takes a division and all rounds share one.
template <typename Place>
struct EndToEnd {
    template <typename Index>
    static INLINE auto at(const Block& block, Slot<Index> slot) {
        slot.line -= slot.row, slot.lines_on = 0;
        slot.first = slot.earlier + threadIdx.x, slot.points_on = slot.earlier;
        return Place::at(block, slot);
    }
};

// A phase that reads halves. Each is widened under the tests that guard its load, so it is waited
// for before the next is asked for. One test spares most tiles the others: that they have all their
// UNITS, and that the buffer starts on a multiple of BYTES.
template <int UNITS, int BUFFER, int BYTES, typename Phase>
struct TestedOnce {
    template <typename S>
    static INLINE void run(const Block& block, typename S::Registers (&registers)[S::ROUNDS]) {
        const bool aligned = reinterpret_cast<u64>(block.arguments.buffers[BUFFER]) % BYTES == 0;
        if (aligned && block.first_unit + UNITS <= block.end_unit) {
            Block tested = block;
            tested.is_tested = true;
            Phase::template run<S>(tested, registers);
        } else {
            Phase::template run<S>(block, registers);
        }
    }
};

// For a factor that a float cannot hold.
INLINE Complex<float> scaled_in_double(Complex<float> value, double scale) {
    return {static_cast<float>(value.re * scale), static_cast<float>(value.im * scale)};
}

// Of a `Global` that is not SCALED itself.
template <typename Place>
struct ScaledInDouble : Place {
    template <typename Index>
    static INLINE ScaledInDouble at(const Block& block, const Slot<Index>& slot) {
        return {Place::at(block, slot)};
    }

    INLINE void put(int ahead, Complex<float> value) const {
        Place::put(ahead, scaled_in_double(value, Place::scale));
    }
};

// Shared memory, with PAD spare points after every PERIOD to spread a warp over the banks.
// `first` and `ahead` are padded apart: the planner's periods never let their sum carry.
// Where there is no room to spare, higher bits of an offset choose its bank instead, by SHIFTS.
template <typename Rows, int STRIDE, int PERIOD, int PAD, int... SHIFTS>
struct Tile {
    static constexpr bool readable = true, writable = true;
    void* shared;
    int offset;

    static INLINE int padded(int point) {
        return point * STRIDE + (PAD == 0 ? 0 : quotient<PERIOD>(point) * PAD);
    }

    template <typename Index>
    static INLINE Tile at(const Block& block, const Slot<Index>& slot) {
        return {block.shared, Rows::template at<int>(slot.row) + padded(slot.first)};
    }

    template <typename Entry>
    INLINE Entry& entry(int ahead) const {
        constexpr int BANKS = 128 / sizeof(Entry);
        const int plain = offset + padded(ahead);
        return static_cast<Entry*>(shared)[plain ^ ((0 ^ ... ^ (plain >> SHIFTS)) & (BANKS - 1))];
    }

    template <typename T>
    INLINE Complex<T> get(int ahead) const {
        return entry<Complex<T>>(ahead);
    }

    template <typename T>
    INLINE void put(int ahead, Complex<T> value) const {
        entry<Complex<T>>(ahead) = value;
    }
};

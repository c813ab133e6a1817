// The general kernel's tile, the points that its threads hold, and its ways to memory.

template <typename T>
struct AnyBlock {
    const GeneralArguments& arguments;
    Complex<T>*tile, *roots, *origins, *held;
    int first_unit;
};

// With no registers to index, a thread's points lie in memory, between those of its neighbours.
template <typename T>
struct Held {
    Complex<T>* first;

    INLINE Complex<T>& operator[](int r) const { return first[r * HELD_TOGETHER]; }
};

template <typename T>
struct AnyPoints {
    using Real = T;
    static constexpr int most_points = MOST_ROOTS;
    const AnyBlock<T>& block;
    const Phase& phase;
    Slot<int> slot;
    int radix, step;
    Held<T> held;

    INLINE Complex<T>& operator[](int r) const { return held[r]; }

    INLINE Slot<int> mirrored(int point) const {
        const int half = phase.mirror_width == 0 ? 0 : block.arguments.sizes.tile_units;
        return slot_at(block, phase, slot.row < half ? slot.row + half : slot.row - half, point);
    }

    INLINE Complex<T> half_turn(const AnyExtent<int>&, int r) const { return block.roots[r]; }
};

template <typename T>
INLINE Slot<int> slot_at(const AnyBlock<T>& block, const Phase& phase, int row, int first) {
    const int units = block.arguments.sizes.units, tile_units = block.arguments.sizes.tile_units;
    const int width = phase.mirror_width;
    if (width == 0) {
        const int later =
            phase.side_by_side ? row % tile_units * phase.lines_per_unit + row / tile_units : row;
        const int line = block.first_unit * phase.lines_per_unit + later;
        const bool exists = line < units * phase.lines_per_unit;
        return {row, first, line, static_cast<int>(phase.positions.at(line)), exists, exists};
    }
    const bool is_low = row < tile_units;
    const int pair = block.first_unit + (is_low ? row : row - tile_units);
    const int outer = quotient(pair, phase.mirrored_pairs);
    const int low = pair - outer * phase.mirrored_pairs, high = low == 0 ? 0 : width - low;
    const int position = is_low ? low : high;
    const bool exists = pair < units;
    return {row, first, outer * width + position, position, exists, is_low || low != high};
}

// A line in any memory and format. The tile has no padding, which would take a search to choose.
// Its points are shuffled within each 16 instead, which spreads every power of two over the banks.
template <typename T>
struct AnyLine {
    static constexpr bool readable = true;
    void *re, *im;
    i64 start, stride;
    u32 shuffled_bits;
    bool moves_whole, is_narrow, writable;
    Scaling scaling;
    double scale;

    INLINE i64 offset_of(int ahead) const {
        const i64 offset = start + ahead * stride;
        const u32 low = offset;
        return offset ^ ((low >> 4 ^ low >> 8 ^ low >> 12) & shuffled_bits);
    }

    template <typename Stored>
    INLINE Complex<T> load(i64 offset) const {
        const Stored* const real = static_cast<Stored*>(re) + offset;
        if (!moves_whole) return {widen(*real), im ? widen(static_cast<Stored*>(im)[offset]) : 0};
        const Complex<Stored> value = *reinterpret_cast<const Complex<Stored>*>(real);
        return {widen(value.re), widen(value.im)};
    }

    template <typename Stored>
    INLINE void store(i64 offset, Complex<T> value) const {
        const Complex<Stored> stored{narrow<Stored>(value.re), narrow<Stored>(value.im)};
        Stored* const real = static_cast<Stored*>(re) + offset;
        if (moves_whole) {
            *reinterpret_cast<Complex<Stored>*>(real) = stored;
            return;
        }
        *real = stored.re;
        if (im) static_cast<Stored*>(im)[offset] = stored.im;
    }

    template <typename>
    INLINE Complex<T> get(int ahead) const {
        if constexpr (sizeof(STORED) < sizeof(T)) {
            if (is_narrow) return load<STORED>(offset_of(ahead));
        }
        return load<T>(offset_of(ahead));
    }

    INLINE void put(int ahead, Complex<T> value) const {
        if (scaling == Scaling::Own) value = value * static_cast<T>(scale);
        if constexpr (sizeof(T) == sizeof(float)) {
            if (scaling == Scaling::Double) value = scaled_in_double(value, scale);
        }
        if constexpr (sizeof(STORED) < sizeof(T)) {
            if (is_narrow) return store<STORED>(offset_of(ahead), value);
        }
        store<T>(offset_of(ahead), value);
    }
};

struct AnyPlace {
    const PlaceFacts& facts;

    template <typename T>
    INLINE AnyLine<T> at(const AnyBlock<T>& block, const Slot<int>& slot) const {
        const GeneralArguments& arguments = block.arguments;
        const bool is_tile = facts.memory == Memory::Tile, is_from = facts.memory == Memory::From;
        // Choosing between values, and not between members, keeps the arguments in registers.
        const auto plane = [is_from](void* from, void* to) { return is_from ? from : to; };
        void *re = plane(arguments.from[0], arguments.to[0]), *im = nullptr;
        if (is_tile) re = block.tile;
        if (facts.parts == Parts::Planes) im = plane(arguments.from[1], arguments.to[1]);
        if (facts.parts == Parts::Apart) {
            im =
                static_cast<char*>(re) + facts.gap * (facts.is_narrow ? sizeof(STORED) : sizeof(T));
        }
        const int row = slot.row, line = slot.line;
        const i64 start = facts.lines.at(is_tile ? row : line) + slot.first * facts.stride;
        const u32 shuffled_bits = is_tile ? 15 << 1 : 0;
        const bool moves_whole = facts.parts == Parts::Interleaved;
        const bool writable = is_tile || slot.owned;
        return {re,
                im,
                start,
                facts.stride,
                shuffled_bits,
                moves_whole,
                facts.is_narrow,
                writable,
                facts.scaling,
                arguments.scale};
    }
};

struct AnyTable {
    const void* address;

    template <typename T>
    INLINE const void* start(const AnyBlock<T>&) const {
        return address;
    }
};

struct AnyOrigins {
    template <typename T>
    static INLINE Complex<T>* start(const AnyBlock<T>& block) {
        return block.origins;
    }
};

// A distributed transform's passes between its local transforms: packing, unpacking and twiddles.
//
// Threads follow the destination's fastest run. Where the source's is the second, a tile is square,
// so the block uses all of every cache line that it reads.

// One loop over two arrays. Steps are in bytes.
struct Run {
    u64 len;
    i64 from, to;
};

struct Tiles {
    u64 width_bits, across, down, count;
};

struct Motion {
    const char* from;
    char* to;
    Run runs[4];
    Tiles tiles;
    u64 order, first[2];
    Call calls[2];
};

// How elements are read or written, given their addresses.
struct InMemory {
    template <typename Element>
    static INLINE Element get(const Motion&, const char* at) {
        return *reinterpret_cast<const Element*>(at);
    }

    template <typename Element>
    static INLINE void put(const Motion&, char* at, Element value) {
        *reinterpret_cast<Element*>(at) = value;
    }
};

template <typename Callee>
struct Through {
    template <typename Element, typename... Value>
    static INLINE auto invoke(const Motion& motion, const char* at, Value... value) {
        const Call& call = motion.calls[Callee::SIDE];
        const u64 bytes = reinterpret_cast<u64>(at) - reinterpret_cast<u64>(call.buffer);
        return Callee::invoke(call, bytes / sizeof(Element), value...);
    }

    template <typename Element>
    static INLINE Element get(const Motion& motion, const char* at) {
        return invoke<Element>(motion, at);
    }

    template <typename Element>
    static INLINE void put(const Motion& motion, char* at, Element value) {
        invoke<Element>(motion, at, value);
    }
};

struct Keep {
    template <typename Element>
    static INLINE Element apply(Element value, const Motion&, u64, u64) {
        return value;
    }
};

struct Conjugate {
    template <typename Stored>
    static INLINE Complex<Stored> apply(Complex<Stored> value, const Motion&, u64, u64) {
        return {value.re, narrow<Stored>(-widen(value.im))};
    }
};

template <bool INVERSE>
struct Turn {
    template <typename Stored>
    static INLINE Complex<Stored> apply(Complex<Stored> value, const Motion& motion, u64 x, u64 y) {
        using Wide = decltype(widen(value.re));
        const u64 power = (motion.first[0] + x) * (motion.first[1] + y);
        const Complex<Wide> factor = root<Wide, i64>(power, motion.order);
        const Complex<Wide> turned = Complex<Wide>{widen(value.re), widen(value.im)} *
                                     (INVERSE ? conjugate(factor) : factor);
        return {narrow<Stored>(turned.re), narrow<Stored>(turned.im)};
    }
};

template <typename Element, typename Operation, typename From, typename To>
INLINE void move_tiles(const Motion& motion) {
    constexpr int EACH = TILE / THREADS;
    const Run inner = motion.runs[0], next = motion.runs[1];
    const int bits = static_cast<int>(motion.tiles.width_bits);
    for (u64 tile = blockIdx.x; tile < motion.tiles.count; tile += gridDim.x) {
        const u64 band = tile / motion.tiles.across, plane = band / motion.tiles.down;
        const u64 left = (tile - band * motion.tiles.across) << bits;
        const u64 top = (band - plane * motion.tiles.down) * (TILE >> bits);
        const i64 w = plane / motion.runs[2].len, z = plane - w * motion.runs[2].len;
        const char* from = motion.from + z * motion.runs[2].from + w * motion.runs[3].from;
        char* to = motion.to + z * motion.runs[2].to + w * motion.runs[3].to;

        const auto for_each_element = [&](auto visit) {
            UNROLL for (int i = 0; i < EACH; ++i) {
                const u32 index = threadIdx.x + i * THREADS;
                const u64 x = left + (index & ((1u << bits) - 1)), y = top + (index >> bits);
                if (x < inner.len && y < next.len) visit(i, i64(x), i64(y));
            }
        };
        // Every read is issued before any is waited for.
        Element values[EACH] = {};
        for_each_element([&](int i, i64 x, i64 y) {
            values[i] = From::template get<Element>(motion, from + x * inner.from + y * next.from);
        });
        for_each_element([&](int i, i64 x, i64 y) {
            To::put(motion, to + x * inner.to + y * next.to,
                    Operation::apply(values[i], motion, x, y));
        });
    }
}

// The skeleton of every FFT kernel.
//
// A block takes a tile of lines through a pass, which is a list of stages. In a stage each thread
// holds RADIX points of a line in registers and applies a list of operations to them: read,
// twiddle, butterfly, write and so on. The planner composes those lists; all that they contain is
// known at compile time, so that an address is a register plus a constant. That is a specialised
// kernel. The one in general/ applies the same operations, but reads the lists as it runs.
//
// The files of this folder include nothing: src/fft/gpu/source/ joins them, in order, in front
// of the few lines that instantiate one kernel.

// The kernel's one argument. Its layout is checked against Rust's.
struct Arguments {
    void* buffers[6];
    const void* tables[16];
    u32* counters;
    u64 clearing;  // How many of them this launch clears, if that is all it is for.
    u64 first_block;
    u64 units;
    u64 last;  // The number of the last tile, or of the last group where passes share a kernel.
    double scale;
};

// The order in which blocks take the tiles or the groups.
enum Course { ASCENDING, DESCENDING };

template <Course COURSE>
INLINE u64 taken_at(const Arguments& arguments, u64 turn) {
    return COURSE == ASCENDING ? turn : arguments.last - turn;
}

// What a block works on. A unit is what must share a tile: a line, a pair of mirrored lines, or
// a whole small plane or volume. The tile starts at `first_unit` and stops short at `end_unit`,
// which in a cluster may leave it empty.
struct Block {
    const Arguments& arguments;
    void* shared;
    u64 first_unit, end_unit;
    bool is_tested = false;  // By `TestedOnce`. It is a constant wherever it is read.
};

// Indices are never negative, and dividing them as unsigned is cheaper.
template <u64 DIVISOR>
INLINE int quotient(int index) {
    return static_cast<u32>(index) / static_cast<u32>(DIVISOR);
}

template <u64 DIVISOR>
INLINE i64 quotient(i64 index) {
    return static_cast<u64>(index) / DIVISOR;
}

template <u64 DIVISOR, typename Index>
INLINE Index modulo(Index index) {
    return index - quotient<DIVISOR>(index) * static_cast<Index>(DIVISOR);
}

template <int DIVISOR>
INLINE int quotient(int index, Known<DIVISOR>) {
    return quotient<DIVISOR>(index);
}

// Nested loops, fastest first, as a map from a running index to an offset.
template <u64 LEN, i64 STRIDE>
struct Loop {};

constexpr u64 ENDLESS = 0;

template <typename... Loops>
struct Nest;

template <u64 LEN, i64 STRIDE, typename... Outer>
struct Nest<Loop<LEN, STRIDE>, Outer...> {
    static constexpr bool LINEAR = LEN == ENDLESS;

    template <typename Offset, typename Index>
    static INLINE Offset at(Index index) {
        if constexpr (LINEAR) {
            return static_cast<Offset>(index * static_cast<Offset>(STRIDE));
        } else {
            return static_cast<Offset>(modulo<LEN>(index) * static_cast<Offset>(STRIDE)) +
                   Nest<Outer...>::template at<Offset>(quotient<LEN>(index));
        }
    }

    // Where a slot's line starts, but for the `lines_on` of a LINEAR nest.
    template <typename Slot>
    static INLINE i64 of(const Slot& slot) {
        return at<i64>(slot.line - (LINEAR ? slot.lines_on : 0));
    }
};

// The same for lines in planes or volumes. A thread's rounds mostly share their unit.
template <typename Within, typename Units>
struct ByUnit : Within {
    static constexpr bool LINEAR = false;

    template <typename Slot>
    static INLINE i64 of(const Slot& slot) {
        return Units::template at<i64>(slot.unit) + Within::template at<i64>(slot.within);
    }
};

// The points that a thread holds in one round of a stage: `first`, `first + STEP`... of a line.
template <typename Index>
struct Slot {
    int row;  // The line's place in the tile.
    int first;
    Index line;
    Index position;  // Where the line starts along its axis, when it is only a part of it.
    bool exists;     // The last tile may have rows to spare.
    bool owned;      // A line that is its own mirror image fills two rows, and one stores it.
    // The parts of `line` and `first` that are constant in each round. Kept apart, they land in
    // the instruction, and all rounds share one address register.
    int lines_on = 0, points_on = 0;
    // `line` again, as its unit and its place in that.
    Index unit = 0;
    int within = 0;
    // The butterflies of the tile that earlier rounds took.
    int earlier = 0;
};

// Rows are the lines of consecutive units: a unit at a time, or if SIDE_BY_SIDE the same line of
// each in turn. RAGGED says that a tile may stop short.
template <typename Index, int UNITS, int LINES_PER_UNIT, bool SIDE_BY_SIDE, bool RAGGED,
          typename Positions>
struct Consecutive {
    using Slot = ::Slot<Index>;
    static constexpr int ROWS = UNITS * LINES_PER_UNIT;
    static constexpr bool CONSECUTIVE = !SIDE_BY_SIDE;

    static INLINE Slot slot(const Block& block, int row, int first) {
        const int nth = UNITS == 1     ? 0
                        : SIDE_BY_SIDE ? modulo<UNITS>(row)
                                       : quotient<LINES_PER_UNIT>(row);
        const int within = SIDE_BY_SIDE ? quotient<UNITS>(row) : row - nth * LINES_PER_UNIT;
        const i64 left = block.end_unit - block.first_unit;
        const bool exists = !RAGGED || nth < (left < UNITS ? static_cast<int>(left) : UNITS);
        const Index unit = static_cast<Index>(block.first_unit) + nth;
        // Positions index tables, which a spare row's would run past.
        const Index position = exists ? Positions::template at<Index>(unit) : 0;
        const Index line = static_cast<Index>(block.first_unit) * LINES_PER_UNIT +
                           (SIDE_BY_SIDE ? nth * LINES_PER_UNIT + within : row);
        return {row, first, line, position, exists, exists, 0, 0, unit, within};
    }

    static INLINE int mirror_of(int row) { return row; }
};

// An axis or a plane is dealt out over WIDTH lines, and real transforms combine each bin with its
// mirror image. So the tile's first half holds lines m, m + 1... and its second WIDTH - m,
// WIDTH - m - 1...
template <typename Index, int UNITS, u64 WIDTH>
struct Mirrored {
    using Slot = ::Slot<Index>;
    static constexpr int ROWS = 2 * UNITS;
    static constexpr bool CONSECUTIVE = false;

    static INLINE Slot slot(const Block& block, int row, int first) {
        constexpr Index LINES = WIDTH, PAIRS = WIDTH / 2 + 1;
        const Index pair = static_cast<Index>(block.first_unit) + modulo<UNITS>(row);
        const bool exists = pair < static_cast<Index>(block.end_unit);
        const Index low = modulo<PAIRS>(pair), high = low == 0 ? 0 : LINES - low;
        const Index position = row < UNITS ? low : high;
        const Index line = quotient<PAIRS>(pair) * LINES + position;
        return {row, first, line, position, exists, exists && (row < UNITS || low != high)};
    }

    static INLINE int mirror_of(int row) { return row < UNITS ? row + UNITS : row - UNITS; }
};

// Which way neighbouring threads lie: the way in which memory is contiguous.
enum Direction { ALONG, ACROSS };

// Deals the butterflies of a tile's rows out to the block's threads, in as many rounds as it takes.
template <typename T, int THREADS, int LEN, int RADIX, Direction DIRECTION, typename Rows>
struct Shape {
    static constexpr int STEP = LEN / RADIX;
    static constexpr int BUTTERFLIES = Rows::ROWS * STEP;
    static constexpr int ROUNDS = (BUTTERFLIES + THREADS - 1) / THREADS;
    using Registers = Complex<T>[RADIX];

    // What an operation is applied to: the points of one slot.
    struct Points {
        using Real = T;
        using Slot = typename Rows::Slot;
        static constexpr int radix = RADIX, most_points = RADIX, step = STEP;
        const Block& block;
        Slot slot;
        Registers& registers;

        INLINE Complex<T>& operator[](int r) const { return registers[r]; }

        // The slot that starts at `first` in the mirror image of this one's line.
        INLINE Slot mirrored(int first) const {
            return Rows::slot(block, Rows::mirror_of(slot.row), first);
        }

        // exp(-pi i k / count), for the distance k along the axis from point 0 to point r.
        template <typename Within>
        INLINE Complex<T> half_turn(Within, int r) const {
            constexpr Roots<T, RADIX, STEP * Within::weight, 2 * Within::count> turns;
            return turns[r];
        }
    };

    static INLINE bool has_work(int round) {
        return (round + 1) * THREADS <= BUTTERFLIES || round * THREADS + threadIdx.x < BUTTERFLIES;
    }

    static INLINE auto slot(const Block& block, int round) {
        constexpr int WIDTH = DIRECTION == ALONG ? STEP : Rows::ROWS;
        const int thread = threadIdx.x, start = round * THREADS;
        // Where rounds line up with rows, they differ only by constants.
        constexpr bool NARROW = THREADS % WIDTH == 0;
        constexpr bool WIDE = WIDTH % THREADS == 0 || WIDTH == BUTTERFLIES;
        const int fast_on = WIDE ? start % WIDTH : 0, slow_on = WIDE || NARROW ? start / WIDTH : 0;
        const int rest = WIDE || NARROW ? thread : start + thread;
        const int fast = fast_on + (WIDE ? rest : modulo<WIDTH>(rest));
        const int slow = slow_on + (WIDE ? 0 : quotient<WIDTH>(rest));
        auto slot =
            DIRECTION == ALONG ? Rows::slot(block, slow, fast) : Rows::slot(block, fast, slow);
        slot.lines_on = !Rows::CONSECUTIVE ? 0 : DIRECTION == ALONG ? slow_on : fast_on;
        slot.points_on = DIRECTION == ALONG ? fast_on : slow_on;
        slot.earlier = start;
        return slot;
    }
};

// Operations that run back to back on one round's points before the next round's.
template <typename... Operations>
struct Each {
    template <typename S>
    static INLINE void run(const Block& block, typename S::Registers (&registers)[S::ROUNDS]) {
        UNROLL for (int round = 0; round < S::ROUNDS; ++round) {
            if (!S::has_work(round)) continue;
            const typename S::Points points{block, S::slot(block, round), registers[round]};
            (Operations{}.apply(points), ...);
        }
    }
};

struct Barrier {
    template <typename S>
    static INLINE void run(const Block&, typename S::Registers (&)[S::ROUNDS]) {
        __syncthreads();
    }
};

template <typename S, typename... Phases>
struct Stage {
    using Shape = S;

    static INLINE void run(const Block& block) {
        typename S::Registers registers[S::ROUNDS] = {};
        run_on(block, registers);
    }

    static INLINE void run_on(const Block& block, typename S::Registers (&registers)[S::ROUNDS]) {
        (Phases::template run<S>(block, registers), ...);
    }
};

template <int UNITS_, typename... Stages>
struct Pass {
    static constexpr int UNITS = UNITS_;

    static INLINE void run(const Block& block) { (Stages::run(block), ...); }
};

// A pass that shares its kernel with others, and how many of its units a group of the data has.
template <Course COURSE, typename OnePass, u32 GROUP_UNITS>
struct GroupPass {
    static constexpr u32 TILES = (GROUP_UNITS + OnePass::UNITS - 1) / OnePass::UNITS;

    static INLINE void run(const Arguments& arguments, void* shared, u64 turn, u32 tile) {
        const u64 start = taken_at<COURSE>(arguments, turn) * GROUP_UNITS;
        OnePass::run({arguments, shared, start + tile * OnePass::UNITS, start + GROUP_UNITS});
    }
};

// AMD reads a second bound as waves for each SIMD unit, and has registers enough without it.
#ifdef __CUDA_ARCH__
#define LAUNCH_BOUNDS(threads, resident_blocks) __launch_bounds__(threads, resident_blocks)
#else
#define LAUNCH_BOUNDS(threads, resident_blocks) __launch_bounds__(threads)
#endif

// A kernel of one pass: a tile for each block.
template <Course COURSE, typename OnePass>
struct Alone {
    static INLINE void run(const Arguments& arguments, void* shared) {
        const u64 tile = taken_at<COURSE>(arguments, arguments.first_block + blockIdx.x);
        OnePass::run({arguments, shared, tile * OnePass::UNITS, arguments.units});
    }
};

// XORWOW, the MRGs and LFSR113: successive units come from successive engines.

constexpr u32 ENGINES = 131072;

// Word by word, so that neighbouring threads touch neighbouring addresses.
template <typename Engine>
struct States {
    static constexpr int WORDS = sizeof(Engine) / sizeof(u32);

    u32* words;

    INLINE Engine load(u32 engine) const {
        Array<u32, WORDS> state;
        ANYROC_UNROLL
        for (int i = 0; i < WORDS; ++i) state[i] = (words + engine % ENGINES)[i * ENGINES];
        return same_bits<Engine>(state);
    }

    INLINE void save(u32 engine, const Engine& value) const {
        const auto state = same_bits<Array<u32, WORDS>>(value);
        ANYROC_UNROLL
        for (int i = 0; i < WORDS; ++i) (words + engine % ENGINES)[i * ENGINES] = state[i];
    }
};

// A thread reaches its first engine by many jumps, and each further one by a single jump.
template <typename Engine>
struct SeedInterleaved {
    struct Argument {
        States<Engine> states;
        u64 seed;
        Array<u32, 4> lfsr_seed;
        // The words that the engines skip: `ahead` below `first_engine`, and `behind` from it on.
        u64 ahead, behind;
        u32 first_engine;
    };

    static INLINE void run(const Argument& argument, u32*) {
        const u32 threads = gridDim.x * blockDim.x;
        Engine engine{};
        for (u32 index = blockIdx.x * blockDim.x + threadIdx.x; index < ENGINES; index += threads) {
            const bool afresh = index < threads || index - argument.first_engine < threads;
            if (afresh) {
                if constexpr (States<Engine>::WORDS == 4) {
                    engine.start(argument.lfsr_seed);
                } else {
                    engine.start(argument.seed);
                }
                engine.discard(index < argument.first_engine ? argument.ahead : argument.behind);
            }
            engine.discard_subsequence(afresh ? index : threads);
            argument.states.save(index, engine);
        }
    }
};

// A thread runs WIDTH neighbouring engines, whose units make one wide store. It works in slots,
// which are units counted from an aligned address before the first. An engine's words are back in
// the same registers after ROTATION groups. `Running` is the form that an engine has there.
template <typename Engine, typename Running, typename Distribution, int WIDTH, int ROTATION>
struct Interleaved {
    using Element = typename Distribution::Element;
    using Unit = typename Distribution::Outputs;

    struct Place {
        States<Engine> states;
        u32 first_engine;
    };
    using Argument = Arguments<Place>;

    const Argument& argument;
    const Distribution distribution;
    Element* const body = static_cast<Element*>(argument.output.data) + argument.output.head;
    const u32 begin = misalignment<sizeof(Unit)>(body, 32 * WIDTH);
    const u64 end = begin + argument.output.units;

    static INLINE void run(const Argument& argument, u32* shared) {
        const Interleaved work{argument, Distribution(argument.output.parameters, shared)};
        u64 slot = (blockIdx.x * blockDim.x + threadIdx.x) * WIDTH;
        if (slot < work.begin) {
            work.one_by_one(slot);
            slot += ENGINES;
        }
        if (slot + WIDTH <= work.end) slot = work.together(slot);
        if (slot <= work.end) work.one_by_one(slot);
    }

    INLINE u32 engine_of(u64 slot) const { return argument.place.first_engine + u32(slot) - begin; }
    INLINE Element* address(u64 slot) const {
        return body + (slot - begin) * Distribution::OUTPUTS;
    }
    INLINE Unit next_unit(Running& engine) const {
        return distribution(draw<Distribution::WORDS>(engine));
    }

    // Fills this thread's slots for as long as all WIDTH are wanted, and returns the next.
    INLINE u64 together(u64 slot) const {
        Running engines[WIDTH];
        ANYROC_UNROLL
        for (int i = 0; i < WIDTH; ++i)
            engines[i] = Running(argument.place.states.load(engine_of(slot + i)));
        const u32 rows = (end - WIDTH - slot) / ENGINES + 1;
        Element* to = address(slot);
#pragma unroll ROTATION
        for (u32 row = 0; row < rows; ++row, to += ENGINES * Distribution::OUTPUTS) {
            Array<Unit, WIDTH> units;
            ANYROC_UNROLL
            for (int i = 0; i < WIDTH; ++i) units[i] = next_unit(engines[i]);
            store(to, units);
        }
        ANYROC_UNROLL
        for (int i = 0; i < WIDTH; ++i) argument.place.states.save(engine_of(slot + i), engines[i]);
        return slot + u64(rows) * ENGINES;
    }

    // At the two ends. The engine of slot `end` makes the head and then the tail.
    INLINE void one_by_one(u64 first) const {
        const Output& output = argument.output;
        ANYROC_ROLLED
        for (u64 piece = first < begin ? begin : first; piece <= end + 1; ++piece) {
            const u64 slot = piece < end ? piece : end;
            if (slot >= first + WIDTH) return;
            const u32 count = piece < end    ? Distribution::OUTPUTS
                              : piece == end ? output.head
                                             : output.tail;
            if (count == 0) continue;
            Running engine(argument.place.states.load(engine_of(slot)));
            store_first(count, piece == end ? body - output.head : address(slot),
                        next_unit(engine));
            argument.place.states.save(engine_of(slot), engine);
        }
    }
};

// MT19937: a block runs 16 engines in shared memory. Their 8 lanes each make 128 neighbouring
// places of every row; src/rand/engines/twister.rs explains places, lanes and slots.

template <typename Distribution>
struct Twister {
    using Element = typename Distribution::Element;
    using Unit = typename Distribution::Outputs;
    static constexpr u32 WORDS = Mt19937::WORDS, PITCH = Mt19937::PITCH, REACH = Mt19937::REACH;
    static constexpr u32 THREADS = 256, ENGINES = 16, LANES = 8, COLUMNS = ENGINES * LANES;
    static constexpr u32 ROW = 65536, ROWS = WORDS / LANES / Distribution::WORDS;
    // A team takes every TEAMS-th row, in which each member has the same lane of several engines.
    static constexpr u32 MEMBERS = 32, TEAMS = THREADS / MEMBERS, TURNS = COLUMNS / MEMBERS;

    // In shared memory a member's engines lie side by side, so that one access serves all its
    // turns.
    struct alignas(16) Quad {
        u32 of_turn[TURNS];
    };
    static constexpr u32 QUADS = ENGINES / TURNS * PITCH;

    struct Place {
        u32* states;
        // For each slot and lane, the word of a state that it holds.
        const u32* dealt;
        // Unit 0's. Just after the last place, it stands for the first after a refill.
        u32 first;
    };
    using Argument = Arguments<Place>;

    const Output& output;
    const Distribution distribution;
    const u32* const dealt;
    Element* const body = static_cast<Element*>(output.data) + output.head;

    static INLINE void run(const Argument& argument, u32* shared) {
        const auto& [output, place] = argument;
        u32* const dealt = shared + ENGINES * PITCH;
        for (u32 i = threadIdx.x; i < WORDS; i += THREADS) dealt[i] = place.dealt[i];
        const Twister work{output, Distribution(output.parameters, dealt + WORDS), dealt};

        u32* const states = place.states + blockIdx.x * ENGINES * PITCH;
        const long long groups = output.units + (output.head + output.tail > 0);
        // The unit of place 0.
        long long origin = -static_cast<long long>(place.first);
        const bool refills = origin + ROWS * ROW < groups;
        Quad* const quads = reinterpret_cast<Quad*>(shared);
        if (refills) {
            for_each_quad([&](u32 i) {
                Quad quad;
                ANYROC_UNROLL
                for (u32 turn = 0; turn < TURNS; ++turn)
                    quad.of_turn[turn] = states[turn * QUADS + i];
                quads[i] = quad;
            });
        }
        __syncthreads();
        if (!refills)
            return work.deal([&](u32 i, u32 turn) { return states[turn * QUADS + i]; }, origin);
        for (;;) {
            work.deal([&](u32 i, u32 turn) { return quads[i].of_turn[turn]; }, origin);
            origin += ROWS * ROW;
            if (origin >= groups) break;
            refill(quads);
        }
        for_each_quad([&](u32 i) {
            const Quad quad = quads[i];
            ANYROC_UNROLL
            for (u32 turn = 0; turn < TURNS; ++turn) states[turn * QUADS + i] = quad.of_turn[turn];
        });
    }

    template <typename Visit>
    static INLINE void for_each_quad(Visit visit) {
        ANYROC_UNROLL
        for (u32 first = 0; first < QUADS; first += THREADS) {
            if (first + threadIdx.x < QUADS) visit(first + threadIdx.x);
        }
    }

    static INLINE Quad next(Quad oldest, Quad second, Quad middle) {
        ANYROC_UNROLL
        for (u32 i = 0; i < TURNS; ++i)
            oldest.of_turn[i] =
                Mt19937::next(oldest.of_turn[i], second.of_turn[i], middle.of_turn[i]);
        return oldest;
    }

    // Thread i makes words i, i + REACH and i + 2 REACH, each from the one before and old words.
    static INLINE void refill(Quad* quads) {
        // The exception is the last word, which needs the new first one.
        if (threadIdx.x < QUADS / PITCH) {
            Quad* const x = quads + threadIdx.x * PITCH;
            x[WORDS] = next(x[0], x[1], x[Mt19937::MIDDLE]);
        }
        __syncthreads();
        // As many quads at a time as leave registers for a full complement of blocks.
        constexpr u32 BATCH = 2;
        const bool has_two = threadIdx.x < REACH, has_three = threadIdx.x + 2 * REACH < WORDS;
        ANYROC_ROLLED
        for (u32 first = 0; first < QUADS; first += BATCH * PITCH) {
            Quad* const batch = quads + first + threadIdx.x;
            Quad fresh[BATCH][3] = {};
            const auto make = [&](u32 link) {
                ANYROC_UNROLL
                for (u32 i = 0; i < BATCH; ++i) {
                    const Quad* const x = batch + i * PITCH + link * REACH;
                    fresh[i][link] =
                        next(x[0], x[1], link == 0 ? x[Mt19937::MIDDLE] : fresh[i][link - 1]);
                }
            };
            const auto keep = [&](u32 link) {
                ANYROC_UNROLL
                for (u32 i = 0; i < BATCH; ++i) batch[i * PITCH + link * REACH] = fresh[i][link];
            };
            if (has_two) make(0), make(1);
            if (has_three) make(2);
            __syncthreads();
            if (has_two) keep(0), keep(1);
            if (has_three) keep(2);
        }
        __syncthreads();
    }

    template <typename Read>
    INLINE Unit unit(Read read, u32 row, u32 turn) const {
        const u32 engine = threadIdx.x % MEMBERS / LANES * PITCH;
        const u32* const slots = dealt + row * Distribution::WORDS * LANES + threadIdx.x % LANES;
        typename Distribution::Words words;
        ANYROC_UNROLL
        for (int i = 0; i < Distribution::WORDS; ++i)
            words[i] = Mt19937::temper(read(engine + slots[i * LANES], turn));
        return distribution(words);
    }

    // The unit of this thread's first turn in a row, where `origin` is that of place 0.
    static INLINE long long unit_at(long long origin, u32 row) {
        return origin + (row * ROW + blockIdx.x * COLUMNS + threadIdx.x % MEMBERS);
    }

    // Makes the units that the states hold: quickly for the rows in which all are wanted.
    template <typename Read>
    INLINE void deal(Read read, long long origin) const {
        const auto rows_up_to = [&](long long unit) {
            return u32(unit <= origin               ? 0
                       : unit - origin < ROWS * ROW ? (unit - origin) / ROW
                                                    : ROWS);
        };
        const bool wants_all = origin >= 0 && u64(origin) + ROWS * ROW <= output.units;
        u32 begin = 0, end = ROWS;
        if (!wants_all) begin = rows_up_to(ROW - 1), end = rows_up_to(output.units);
        u32 row = begin + threadIdx.x / MEMBERS;
        Element* to = body + unit_at(origin, row) * Distribution::OUTPUTS;
        ANYROC_ROLLED
        for (; row < end; row += TEAMS, to += TEAMS * ROW * Distribution::OUTPUTS) {
            Unit made[TURNS];
            ANYROC_UNROLL
            for (u32 turn = 0; turn < TURNS; ++turn) made[turn] = unit(read, row, turn);
            ANYROC_UNROLL
            for (u32 turn = 0; turn < TURNS; ++turn)
                store(to + turn * MEMBERS * Distribution::OUTPUTS, made[turn]);
        }
        if (wants_all) return;

        // The row before those and the row after take a team for each turn.
        static_assert(TEAMS == 2 * TURNS);
        const u32 team = threadIdx.x / MEMBERS, turn = team % TURNS;
        row = team < TURNS ? begin - 1 : end;
        if (row < ROWS && (team < TURNS || end >= begin)) {
            store_if_wanted(unit_at(origin, row) + turn * MEMBERS, unit(read, row, turn));
        }
    }

    INLINE void store_if_wanted(long long index, const Unit& unit) const {
        if (u64(index) < output.units) store(body + index * Distribution::OUTPUTS, unit);
        if (u64(index) != output.units) return;
        Unit reversed;
        ANYROC_UNROLL
        for (int i = 0; i < Distribution::OUTPUTS; ++i)
            reversed[i] = unit[Distribution::OUTPUTS - 1 - i];
        store_first(output.head, body - output.head, unit);
        store_first(output.tail, body + index * Distribution::OUTPUTS, reversed);
    }
};

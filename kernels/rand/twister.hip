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
        const Twister work{
            output, make_distribution<Distribution>(output.parameters, dealt + WORDS), dealt};

        u32* const states = place.states + blockIdx.x * ENGINES * PITCH;
        const long long groups = output.units + (output.head + output.tail > 0);
        // The unit of place 0.
        long long origin = -static_cast<long long>(place.first);
        const bool refills = origin + ROWS * ROW < groups;
        if (refills) copy(states, shared);
        __syncthreads();
        if (!refills) return work.deal(states, origin);
        for (;;) {
            work.deal(shared, origin);
            origin += ROWS * ROW;
            if (origin >= groups) return copy(shared, states);
            refill(shared);
        }
    }

    static INLINE void copy(const u32* from, u32* to) {
        struct alignas(16) Vector {
            u32 words[4];
        };
        ANYROC_UNROLL
        for (u32 first = 0; first < ENGINES * PITCH / 4; first += THREADS) {
            const u32 i = first + threadIdx.x;
            if (i < ENGINES * PITCH / 4)
                reinterpret_cast<Vector*>(to)[i] = reinterpret_cast<const Vector*>(from)[i];
        }
    }

    // Thread i makes words i, i + REACH and i + 2 REACH, each from the one before and old words.
    static INLINE void refill(u32* states) {
        // The exception is the last word, which needs the new first one.
        if (threadIdx.x < ENGINES) {
            u32* const x = states + threadIdx.x * PITCH;
            x[WORDS] = Mt19937::next(x[0], x[1], x[Mt19937::MIDDLE]);
        }
        __syncthreads();
        // As many engines at a time as leave registers for a full complement of blocks.
        constexpr u32 BATCH = 8;
        const bool has_two = threadIdx.x < REACH, has_three = threadIdx.x + 2 * REACH < WORDS;
        ANYROC_ROLLED
        for (u32 first = 0; first < ENGINES; first += BATCH) {
            u32* const batch = states + first * PITCH + threadIdx.x;
            u32 fresh[BATCH][3] = {};
            const auto make = [&](u32 link) {
                ANYROC_UNROLL
                for (u32 i = 0; i < BATCH; ++i) {
                    const u32* const x = batch + i * PITCH + link * REACH;
                    fresh[i][link] = Mt19937::next(
                        x[0], x[1], link == 0 ? x[Mt19937::MIDDLE] : fresh[i][link - 1]);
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

    INLINE Unit unit(const u32* states, u32 row, u32 turn) const {
        const u32* const engine =
            states + threadIdx.x % MEMBERS / LANES * PITCH + turn * (MEMBERS / LANES * PITCH);
        const u32* const slots = dealt + row * Distribution::WORDS * LANES + threadIdx.x % LANES;
        typename Distribution::Words words;
        ANYROC_UNROLL
        for (int i = 0; i < Distribution::WORDS; ++i)
            words[i] = Mt19937::temper(engine[slots[i * LANES]]);
        return distribution(words);
    }

    // The unit of this thread's first turn in a row, where `origin` is that of place 0.
    static INLINE long long unit_at(long long origin, u32 row) {
        return origin + (row * ROW + blockIdx.x * COLUMNS + threadIdx.x % MEMBERS);
    }

    // Makes the units that the states hold: quickly for the rows in which all are wanted.
    INLINE void deal(const u32* states, long long origin) const {
        const auto rows_up_to = [&](long long unit) {
            return u32(unit <= origin               ? 0
                       : unit - origin < ROWS * ROW ? (unit - origin) / ROW
                                                    : ROWS);
        };
        const u32 begin = rows_up_to(ROW - 1), end = rows_up_to(output.units);
        u32 row = begin + threadIdx.x / MEMBERS;
        Element* to = body + unit_at(origin, row) * Distribution::OUTPUTS;
        ANYROC_ROLLED
        for (; row < end; row += TEAMS, to += TEAMS * ROW * Distribution::OUTPUTS) {
            Unit made[TURNS];
            ANYROC_UNROLL
            for (u32 turn = 0; turn < TURNS; ++turn) made[turn] = unit(states, row, turn);
            ANYROC_UNROLL
            for (u32 turn = 0; turn < TURNS; ++turn)
                store(to + turn * MEMBERS * Distribution::OUTPUTS, made[turn]);
        }

        // The row before those and the row after take a team for each turn.
        static_assert(TEAMS == 2 * TURNS);
        const u32 team = threadIdx.x / MEMBERS, turn = team % TURNS;
        row = team < TURNS ? begin - 1 : end;
        if (row < ROWS && (team < TURNS || end >= begin)) {
            store_if_wanted(unit_at(origin, row) + turn * MEMBERS, unit(states, row, turn));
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

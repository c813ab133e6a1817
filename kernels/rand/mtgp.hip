// MTGP32: a block runs one engine in shared memory, and a round of it makes ROUND units.

constexpr u32 ENGINES = 512, ROUND = Mtgp32::MOST_THREADS;

struct ParameterSet {
    u32 tables[32];  // For the recursion, then for tempering.
    u32 pick;
};

struct Engines {
    const ParameterSet* sets;
    Array<u32, Mtgp32::STATE_WORDS>* states;
};

#ifdef __CUDA_ARCH__
// Each lane of a warp holds an entry. Unlike a load, a shuffle needs no address worked out.
struct MtgpTable {
    u32 own;

    INLINE explicit MtgpTable(const u32* entries) : own(entries[threadIdx.x % 16]) {}
    INLINE u32 operator()(u32 word) const { return __shfl_sync(~0u, own, word); }
};
#else
using MtgpTable = const u32*;
#endif

struct SeedMtgp {
    struct Argument {
        Engines engines;
        u64 seed;
    };

    static INLINE void run(const Argument& argument, u32*) {
        const u32 engine = blockIdx.x * blockDim.x + threadIdx.x;
        const auto [sets, states] = argument.engines;
        Mtgp32::start(states[engine].at, sets[engine].tables, argument.seed, engine);
    }
};

// A thread makes WIDTH neighbouring units of a round, whose steps read some of the same words.
template <typename Distribution, u32 WIDTH>
struct Mtgp {
    using Element = typename Distribution::Element;
    using Argument = Arguments<Engines>;
    using Set = Mtgp32::ParametersWith<MtgpTable>;
    using Units = Array<typename Distribution::Outputs, WIDTH>;
    static constexpr u32 THREADS = ROUND / WIDTH, ROUND_WORDS = ROUND * Distribution::WORDS;
    // This many rounds go once round the ring, so when unrolled they have fixed addresses.
    static constexpr u32 LAP = Mtgp32::RING_WORDS / ROUND_WORDS;

    // Where the ring has word `word + thread * WIDTH`. Neighbouring threads get neighbouring banks.
    static INLINE u32 place(u32 word, u32 thread = 0) {
        constexpr u32 PART = Mtgp32::RING_WORDS / WIDTH;
        return word % WIDTH * PART + (word / WIDTH + thread) % PART;
    }

    static INLINE Units round(u32* ring, u32 window, const Set& set,
                              const Distribution& distribution) {
        typename Distribution::Words words[WIDTH];
        ANYROC_UNROLL
        for (int i = 0; i < Distribution::WORDS; ++i, window += ROUND) {
            u32 old[WIDTH + 1], picked[WIDTH + 1];
            ANYROC_UNROLL
            for (u32 k = 0; k <= WIDTH; ++k) {
                old[k] = ring[place(window + k, threadIdx.x)];
                picked[k] = ring[place(window + k + set.pick - 1, threadIdx.x)];
            }
            ANYROC_UNROLL
            for (u32 k = 0; k < WIDTH; ++k) {
                const auto [word, tempering] =
                    Mtgp32::step(old[k], old[k + 1], picked[k], picked[k + 1], set);
                ring[place(window + k + Mtgp32::STATE_WORDS, threadIdx.x)] = word;
                words[k][i] = word ^ tempering;
            }
            __syncthreads();
        }
        Units units;
        ANYROC_UNROLL
        for (u32 k = 0; k < WIDTH; ++k) units[k] = distribution(words[k]);
        return units;
    }

    static INLINE void run(const Argument& argument, u32* ring) {
        const auto& [output, engines] = argument;
        const u32 engine = blockIdx.x, thread = threadIdx.x;
        u32* const state = engines.states[engine].at;
        u32* const tables = ring + Mtgp32::RING_WORDS;
        for (u32 i = thread; i < Mtgp32::STATE_WORDS; i += THREADS) ring[place(i)] = state[i];
        if (thread < 32) tables[thread] = engines.sets[engine].tables[thread];
        __syncthreads();
        const Set set{engines.sets[engine].pick, Mtgp32::LEFT_SHIFT,
                      Mtgp32::RIGHT_SHIFT,       Mtgp32::MASK,
                      MtgpTable(tables),         MtgpTable(tables + 16)};
        const Distribution distribution(output.parameters, tables + 32);

        Element* const body = static_cast<Element*>(output.data) + output.head;
        const auto address = [&](u64 unit) { return body + unit * Distribution::OUTPUTS; };
        // Counted over all engines.
        const u64 whole_rounds = output.units / ROUND, rounds = (output.units + ROUND - 1) / ROUND;
        u64 turn = engine;
        const auto run_laps = [&](auto store_units) {
            for (; turn + (LAP - 1) * ENGINES < whole_rounds; turn += LAP * ENGINES) {
                Element* const to = address(turn * ROUND + thread * WIDTH);
                ANYROC_UNROLL
                for (u32 i = 0; i < LAP; ++i) {
                    store_units(to + i * ENGINES * ROUND * Distribution::OUTPUTS,
                                round(ring, i * ROUND_WORDS, set, distribution));
                }
            }
        };
        if (WIDTH == 1 || misalignment<sizeof(Units) / WIDTH>(body, WIDTH) == 0) {
            run_laps([](Element* to, const Units& units) { store(to, units); });
        } else {
            run_laps([](Element* to, const Units& units) {
                ANYROC_UNROLL
                for (u32 k = 0; k < WIDTH; ++k) store(to + k * Distribution::OUTPUTS, units[k]);
            });
        }

        u32 window = 0;
        const u64 turns = rounds + (output.head + output.tail > 0 ? ENGINES : 0);
        for (; turn < turns; turn += ENGINES, window += ROUND_WORDS) {
            const Units units = round(ring, window, set, distribution);
            ANYROC_UNROLL
            for (u32 k = 0; k < WIDTH; ++k) {
                const u64 unit = turn * ROUND + thread * WIDTH + k;
                if (unit < output.units) store(address(unit), units[k]);
                if (unit == rounds * ROUND) store_first(output.head, body - output.head, units[k]);
                if (unit == rounds * ROUND + 1)
                    store_first(output.tail, address(output.units), units[k]);
            }
        }
        for (u32 i = thread; i < Mtgp32::STATE_WORDS; i += THREADS)
            state[i] = ring[place(window + i)];
    }
};

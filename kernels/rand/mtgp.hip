// MTGP32: a block runs one engine in shared memory, and a round of it gives each thread a unit.

constexpr u32 ENGINES = 512, THREADS = Mtgp32::MOST_THREADS;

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

template <typename Distribution>
struct Mtgp {
    using Element = typename Distribution::Element;
    using Argument = Arguments<Engines>;
    using Set = Mtgp32::ParametersWith<MtgpTable>;
    // This many rounds go once round the ring, so when unrolled they have fixed addresses.
    static constexpr u32 LAP = Mtgp32::RING_WORDS / THREADS / Distribution::WORDS;
    static constexpr u32 ROUND_WORDS = THREADS * Distribution::WORDS;

    static INLINE typename Distribution::Words round(u32* ring, u32 window, const Set& set) {
        typename Distribution::Words words;
        ANYROC_UNROLL
        for (int i = 0; i < Distribution::WORDS; ++i) {
            const auto [word, tempering] =
                Mtgp32::step(ring, window + i * THREADS + threadIdx.x, set);
            words[i] = word ^ tempering;
            __syncthreads();
        }
        return words;
    }

    static INLINE void run(const Argument& argument, u32* ring) {
        const auto& [output, engines] = argument;
        const u32 engine = blockIdx.x, thread = threadIdx.x;
        u32* const state = engines.states[engine].at;
        u32* const tables = ring + Mtgp32::RING_WORDS;
        for (u32 i = thread; i < Mtgp32::STATE_WORDS; i += THREADS) ring[i] = state[i];
        if (thread < 32) tables[thread] = engines.sets[engine].tables[thread];
        __syncthreads();
        const Set set{engines.sets[engine].pick, Mtgp32::LEFT_SHIFT,
                      Mtgp32::RIGHT_SHIFT,       Mtgp32::MASK,
                      MtgpTable(tables),         MtgpTable(tables + 16)};
        const Distribution distribution(output.parameters, tables + 32);

        Element* const body = static_cast<Element*>(output.data) + output.head;
        const auto address = [&](u64 unit) { return body + unit * Distribution::OUTPUTS; };
        // Counted over all engines.
        const u64 whole_rounds = output.units / THREADS,
                  rounds = (output.units + THREADS - 1) / THREADS;
        u64 turn = engine;
        for (; turn + (LAP - 1) * ENGINES < whole_rounds; turn += LAP * ENGINES) {
            Element* const to = address(turn * THREADS + thread);
            ANYROC_UNROLL
            for (u32 i = 0; i < LAP; ++i) {
                store(to + i * ENGINES * THREADS * Distribution::OUTPUTS,
                      distribution(round(ring, i * ROUND_WORDS, set)));
            }
        }

        u32 window = 0;
        const u64 turns = rounds + (output.head + output.tail > 0 ? ENGINES : 0);
        for (; turn < turns; turn += ENGINES, window += ROUND_WORDS) {
            const auto unit = distribution(round(ring, window, set));
            if (turn * THREADS + thread < output.units)
                store(address(turn * THREADS + thread), unit);
            if (turn == rounds && thread == 0) store_first(output.head, body - output.head, unit);
            if (turn == rounds && thread == 1)
                store_first(output.tail, address(output.units), unit);
        }
        for (u32 i = thread; i < Mtgp32::STATE_WORDS; i += THREADS) {
            state[i] = ring[(window + i) % Mtgp32::RING_WORDS];
        }
    }
};

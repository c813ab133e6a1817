// Philox and ThreeFry: a unit is a function of its number, so any thread can make any of them.

template <typename Cipher, typename Distribution, u32 THREADS, u32 BATCH, u32 LEADER_PERIOD>
struct Counter {
    using Element = typename Distribution::Element;
    using Block = typename Cipher::Block;
    static constexpr int GROUPS = Cipher::LANES / Distribution::WORDS;
    static constexpr int ELEMENTS = GROUPS * Distribution::OUTPUTS;

    struct alignas(sizeof(Block) < 16 ? sizeof(Block) : 16) Passed {
        Block words;
    };

    struct Place {
        u64 seed, counter;
        // Words from the start of the counter's block to the head, and to unit 0 as units that do
        // not lead and that do reckon it.
        u32 to_head, to_unit, to_leader;
        // Units for each thread: a power of two, so that only a block's first can lead.
        u32 rows;
    };
    using Argument = Arguments<Place>;

    Cipher cipher;
    Distribution distribution;

    INLINE Block block(u64 counter) const {
        Block digits = {};
        add_to_counter<0>(digits, counter);
        return cipher.encrypt(digits);
    }

    INLINE Array<Element, ELEMENTS> unit(Block words) const {
        const auto groups = same_bits<Array<typename Distribution::Words, GROUPS>>(words);
        Array<typename Distribution::Outputs, GROUPS> outputs;
        ANYROC_UNROLL
        for (int i = 0; i < GROUPS; ++i) outputs[i] = distribution(groups[i]);
        return same_bits<Array<Element, ELEMENTS>>(outputs);
    }

    // The unit that starts `skip` words after the start of the counter's block.
    INLINE Array<Element, ELEMENTS> unit(u64 counter, u32 skip) const {
        counter += skip / Cipher::LANES;
        const u32 lane = skip % Cipher::LANES;
        const Block words = block(counter);
        return unit(lane == 0 ? words : straddle(words, block(counter + 1), lane));
    }

    // All threads make BATCH units each, which share the instructions for round keys and constants.
    // A unit that straddles two blocks gets the second from the next thread.
    INLINE void batch(Element* to, u64 counter, u32 skip, Passed* passed) const {
        counter += skip / Cipher::LANES + threadIdx.x;
        Block words[BATCH];
        ANYROC_UNROLL
        for (u32 k = 0; k < BATCH; ++k) words[k] = block(counter + k * THREADS);
        if (const u32 lane = skip % Cipher::LANES) {
            ANYROC_UNROLL
            for (u32 k = 0; k < BATCH; ++k) passed[k * THREADS + threadIdx.x].words = words[k];
            if (threadIdx.x == 0) passed[BATCH * THREADS].words = block(counter + BATCH * THREADS);
            __syncthreads();
            ANYROC_UNROLL
            for (u32 k = 0; k < BATCH; ++k)
                words[k] = straddle(words[k], passed[k * THREADS + threadIdx.x + 1].words, lane);
            __syncthreads();
        }
        Array<Element, ELEMENTS> units[BATCH];
        ANYROC_UNROLL
        for (u32 k = 0; k < BATCH; ++k) units[k] = unit(words[k]);
        ANYROC_UNROLL
        for (u32 k = 0; k < BATCH; ++k)
            store(to + threadIdx.x * ELEMENTS + k * THREADS * ELEMENTS, units[k]);
    }

    static INLINE void run(const Argument& argument, u32* shared) {
        const auto& [output, place] = argument;
        Passed* const passed = reinterpret_cast<Passed*>(shared);
        u32* const table = reinterpret_cast<u32*>(passed + BATCH * THREADS + 1);
        Counter work{{}, make_distribution<Distribution>(output.parameters, table)};
        work.cipher.start(place.seed);
        Element* const body = static_cast<Element*>(output.data) + output.head;

        const u64 first = u64(blockIdx.x) * place.rows * THREADS, left = output.units - first;
        const u32 count = left < place.rows * THREADS ? left : place.rows * THREADS;
        Element* const to = body + first * ELEMENTS;
        const u64 counter = place.counter + first;
        u32 done = 0;
        ANYROC_ROLLED
        for (; done + BATCH * THREADS <= count; done += BATCH * THREADS) {
            work.batch(to + done * ELEMENTS, counter + done, place.to_unit, passed);
        }
        ANYROC_ROLLED
        for (u32 i = done + threadIdx.x; i < count; i += THREADS) {
            store(to + i * ELEMENTS, work.unit(counter + i, place.to_unit));
        }

        // The exceptions stay out of those loops. Thread 0 replaces its leader; in the last block,
        // thread 1 makes the head and thread 2 the tail.
        if (threadIdx.x > (blockIdx.x == gridDim.x - 1 ? 2 : 0)) return;
        const bool is_head = threadIdx.x == 1, is_tail = threadIdx.x == 2;
        const u64 index = is_head ? 0 : is_tail ? output.units : first;
        const u32 skip = is_head                      ? place.to_head
                         : index % LEADER_PERIOD == 0 ? place.to_leader
                                                      : place.to_unit;
        const u32 wanted = is_head                              ? output.head
                           : is_tail                            ? output.tail
                           : count > 0 && skip != place.to_unit ? ELEMENTS
                                                                : 0;
        if (wanted == 0) return;
        store_first(wanted, is_head ? body - output.head : body + index * ELEMENTS,
                    work.unit(place.counter + index, skip));
    }
};

// Philox and ThreeFry: a unit is a function of its number, so any thread can make any of them.
//
// A STAGED kernel is for a buffer that is not aligned to a group, where no unit is one wide store.
// That, or units that straddle two blocks, takes shared memory, which only a kernel that SHARES
// has.

// Aligned so that it moves in the widest pieces.
template <typename T>
struct alignas(sizeof(T) < 16 ? sizeof(T) : 16) Whole {
    T value;
};

template <typename Cipher, typename Distribution, u32 THREADS, u32 BATCH, bool STAGED, bool SHARES>
struct Counter {
    using Element = typename Distribution::Element;
    using Block = typename Cipher::Block;
    static constexpr int GROUPS = Cipher::LANES / Distribution::WORDS;
    static constexpr int ELEMENTS = GROUPS * Distribution::OUTPUTS;
    using Unit = Array<Element, ELEMENTS>;

    struct Place {
        u64 seed, counter;
        // Words from the start of the counter's block to the head, and to unit 0.
        u32 to_head, to_unit;
        // Units for each thread. When STAGED, a multiple of BATCH.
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

    INLINE Unit unit(Block words) const {
        const auto groups = same_bits<Array<typename Distribution::Words, GROUPS>>(words);
        Array<typename Distribution::Outputs, GROUPS> outputs;
        ANYROC_UNROLL
        for (int i = 0; i < GROUPS; ++i) outputs[i] = distribution(groups[i]);
        return same_bits<Unit>(outputs);
    }

    // The unit that starts `skip` words after the start of the counter's block.
    INLINE Unit unit(u64 counter, u32 skip) const {
        counter += skip / Cipher::LANES;
        const u32 lane = skip % Cipher::LANES;
        const Block words = block(counter);
        return unit(lane == 0 ? words : straddle(words, block(counter + 1), lane));
    }

    // All threads make BATCH units each, which share the instructions for round keys and constants.
    // A unit that straddles two blocks gets the second from the next thread.
    INLINE Array<Unit, BATCH> batch(u64 counter, u32 skip, u32* shared) const {
        counter += skip / Cipher::LANES + threadIdx.x;
        Block words[BATCH];
        ANYROC_UNROLL
        for (u32 k = 0; k < BATCH; ++k) words[k] = block(counter + k * THREADS);
        if (const u32 lane = SHARES ? skip % Cipher::LANES : 0) {
            auto* const passed = reinterpret_cast<Whole<Block>*>(shared);
            ANYROC_UNROLL
            for (u32 k = 0; k < BATCH; ++k) passed[k * THREADS + threadIdx.x].value = words[k];
            if (threadIdx.x == 0) passed[BATCH * THREADS].value = block(counter + BATCH * THREADS);
            __syncthreads();
            ANYROC_UNROLL
            for (u32 k = 0; k < BATCH; ++k)
                words[k] = straddle(words[k], passed[k * THREADS + threadIdx.x + 1].value, lane);
            __syncthreads();
        }
        Array<Unit, BATCH> units;
        ANYROC_UNROLL
        for (u32 k = 0; k < BATCH; ++k) units[k] = unit(words[k]);
        return units;
    }

    // The block's units start at number `first`.
    INLINE void fill_aligned(const Argument& argument, u64 first, u32* shared) const {
        const auto& [output, place] = argument;
        Element* const body = static_cast<Element*>(output.data) + output.head;
        const u64 left = output.units - first;
        const u32 count = left < place.rows * THREADS ? left : place.rows * THREADS;
        Element* const to = body + first * ELEMENTS;
        const u64 counter = place.counter + first;
        u32 done = 0;
        ANYROC_ROLLED
        for (; done + BATCH * THREADS <= count; done += BATCH * THREADS) {
            const auto units = batch(counter + done, place.to_unit, shared);
            ANYROC_UNROLL
            for (u32 k = 0; k < BATCH; ++k)
                store(to + done * ELEMENTS + threadIdx.x * ELEMENTS + k * THREADS * ELEMENTS,
                      units[k]);
        }
        ANYROC_ROLLED
        for (u32 i = done + threadIdx.x; i < count; i += THREADS) {
            store(to + i * ELEMENTS, unit(counter + i, place.to_unit));
        }

        // In the last block, thread 0 makes the head and thread 1 the tail.
        if (blockIdx.x != gridDim.x - 1 || threadIdx.x > 1) return;
        const bool is_head = threadIdx.x == 0;
        const u32 wanted = is_head ? output.head : output.tail;
        if (wanted == 0) return;
        store_first(wanted, is_head ? body - output.head : body + output.units * ELEMENTS,
                    unit(place.counter + (is_head ? 0 : output.units),
                         is_head ? place.to_head : place.to_unit));
    }

    // A batch goes to shared memory, so that neighbouring threads can store neighbouring elements.
    INLINE void fill_staged(const Argument& argument, u64 first, u32* shared) const {
        static_assert(sizeof(Unit) <= sizeof(Block), "a batch takes the room of its words");
        const auto& [output, place] = argument;
        const u64 count = output.units * ELEMENTS + output.tail, end = first + place.rows * THREADS;
        ANYROC_ROLLED
        for (; first < end && first * ELEMENTS < count; first += BATCH * THREADS) {
            const auto units = batch(place.counter + first, place.to_unit, shared);
            ANYROC_UNROLL
            for (u32 k = 0; k < BATCH; ++k)
                reinterpret_cast<Whole<Unit>*>(shared)[k * THREADS + threadIdx.x].value = units[k];
            __syncthreads();
            Element* const to = static_cast<Element*>(output.data) + first * ELEMENTS;
            constexpr u32 MOST = BATCH * THREADS * ELEMENTS;
            const u32 wanted = count - first * ELEMENTS < MOST ? count - first * ELEMENTS : MOST;
            for (u32 i = threadIdx.x; i < wanted; i += THREADS)
                to[i] = reinterpret_cast<const Element*>(shared)[i];
            __syncthreads();
        }
    }

    static INLINE void run(const Argument& argument, u32* shared) {
        u32* const table = shared + SHARES * (BATCH * THREADS + 1) * (sizeof(Block) / sizeof(u32));
        Counter work{{}, Distribution(argument.output.parameters, table)};
        work.cipher.start(argument.place.seed);
        const u64 first = u64(blockIdx.x) * argument.place.rows * THREADS;
        if constexpr (STAGED) {
            work.fill_staged(argument, first, shared);
        } else {
            work.fill_aligned(argument, first, shared);
        }
    }
};

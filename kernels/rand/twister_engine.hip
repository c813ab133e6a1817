// MT19937's recurrence, and the kernel that derives engines from earlier ones.

struct Mt19937 : FullRange<u32> {
    static constexpr u32 WORDS = 624, MIDDLE = 397;
    // A new word depends on the one this far before it, so this many can be made at once.
    static constexpr u32 REACH = WORDS - MIDDLE;
    // From one engine's words to the next's. Words 7 apart in 4 engines fall in 32 different banks.
    static constexpr u32 PITCH = 632;

    static INLINE u32 next(u32 oldest, u32 second, u32 middle) {
        u32 joined = (oldest & 0x80000000) | (second & 0x7fffffff);
#ifdef __CUDA_ARCH__
        // The same in one instruction, which the compiler does not find.
        asm("lop3.b32 %0, %1, %2, 0x80000000, 0xe4;" : "=r"(joined) : "r"(oldest), "r"(second));
#endif
        return middle ^ joined >> 1 ^ (second & 1) * 0x9908b0df;
    }

    static INLINE u32 temper(u32 word) {
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c5680;
        word ^= word << 15 & 0xefc60000;
        return word ^ word >> 18;
    }
};

// A block makes one engine: word j of its state is the XOR of words i + j of the source's sequence,
// over the polynomial's terms i. The sequence passes through shared memory, a state at a time.
struct JumpTwister {
    static constexpr u32 WORDS = Mt19937::WORDS;
    // Each of the teams takes a share of the terms, STRIDE at a time. A member sums a run of words,
    // from a window that it keeps in registers. The run is odd to spare the banks.
    static constexpr u32 TEAMS = 4, MEMBERS = 32, THREADS = TEAMS * MEMBERS, RUN = 21, STRIDE = 16;
    static constexpr u32 STATES = 32;

    struct Argument {
        const u32* sources;
        u32* targets;
        const u16* polynomial;
    };

    static INLINE void extend(u32* sequence) {
        for (u32 first = 0; first < WORDS; first += Mt19937::REACH) {
            for (u32 i = first + threadIdx.x; i < first + Mt19937::REACH && i < WORDS;
                 i += THREADS) {
                sequence[WORDS + i] =
                    Mt19937::next(sequence[i], sequence[i + 1], sequence[i + Mt19937::MIDDLE]);
            }
            __syncthreads();
        }
    }

    static INLINE void add_terms(u32 terms, const u32* words, u32 (&sums)[RUN]) {
        u32 window[RUN + STRIDE - 1];
        ANYROC_UNROLL
        for (u32 i = 0; i < RUN + STRIDE - 1; ++i) window[i] = words[i];
        // Two terms at a time, since GPUs XOR three operands in one instruction.
        ANYROC_UNROLL
        for (u32 term = 0; term < STRIDE; term += 2) {
            const auto add = [&](u32 first, u32 second) {
                ANYROC_UNROLL
                for (u32 i = 0; i < RUN; ++i)
                    sums[i] ^= (window[term + i] & first) ^ (window[term + i + 1] & second);
            };
            switch (terms >> term & 3) {
                case 1:
                    add(~0u, 0);
                    break;
                case 2:
                    add(0, ~0u);
                    break;
                case 3:
                    add(~0u, ~0u);
                    break;
            }
        }
    }

    static INLINE void run(const Argument& argument, u32* shared) {
        const u32 team = threadIdx.x / MEMBERS, first = threadIdx.x % MEMBERS * RUN;
        const u32* from = argument.sources + blockIdx.x * Mt19937::PITCH;
        u32 sums[RUN] = {};
        for (u32 state = 0; state < STATES; ++state, from = shared + WORDS) {
            for (u32 i = threadIdx.x; i < WORDS; i += THREADS) shared[i] = from[i];
            __syncthreads();
            extend(shared);
            for (u32 term = team * STRIDE; term < WORDS; term += TEAMS * STRIDE) {
                add_terms(argument.polynomial[(state * WORDS + term) / STRIDE],
                          shared + term + first, sums);
            }
            __syncthreads();
        }
        ANYROC_UNROLL
        for (u32 i = 0; i < RUN; ++i) shared[threadIdx.x * RUN + i] = sums[i];
        __syncthreads();
        for (u32 i = threadIdx.x; i < WORDS; i += THREADS) {
            u32 sum = 0;
            for (u32 each = 0; each < TEAMS; ++each) sum ^= shared[each * MEMBERS * RUN + i];
            argument.targets[blockIdx.x * Mt19937::PITCH + i] = sum;
        }
    }
};

// What every generating kernel is told about its buffer, and how it stores to it.
//
// src/rand/gpu/source.rs joins the engines of include/rocrand/detail, this file, the distributions
// and one family's file. src/rand/call.rs explains units, heads and tails.

using namespace anyroc::rng;

#define INLINE __device__ __forceinline__

// To AMD's compiler the second figure would mean waves.
#ifdef __CUDA_ARCH__
#define FOUR_BLOCKS_OF(threads) __launch_bounds__(threads, 4)
#else
#define FOUR_BLOCKS_OF(threads) __launch_bounds__(threads)
#endif

struct Parameters {
    double mean, stddev;
    // A Poisson distribution's, whose first entry stands for the value `least`.
    const u32* table;
    u32 table_words, entries, least, least_alias, alias_mask;
};

struct Output {
    void* data;
    u64 units;
    u32 head, tail;
    Parameters parameters;
};

template <typename Place>
struct Arguments {
    Output output;
    Place place;
};

// One instruction. NVRTC splits the store of an aligned struct when it loses track of the address.
template <int N>
INLINE void store_words(void* to, Array<u32, N> words) {
#ifdef __CUDA_ARCH__
    if constexpr (N == 4) {
        asm volatile("st.global.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(to), "r"(words[0]),
                     "r"(words[1]), "r"(words[2]), "r"(words[3]));
    } else {
        asm volatile("st.global.v2.u32 [%0], {%1, %2};" ::"l"(to), "r"(words[0]), "r"(words[1]));
    }
#else
    typedef u32 Vector __attribute__((vector_size(sizeof words)));
    *static_cast<Vector*>(to) = same_bits<Vector>(words);
#endif
}

// `to` is aligned to the size of the values, so that the stores can be as wide as possible.
template <typename Values>
INLINE void store(void* to, const Values& values) {
    constexpr int WORDS = sizeof values / sizeof(u32), WIDTH = WORDS < 4 ? WORDS : 4;
    if constexpr (WORDS == 1) {
        *static_cast<u32*>(to) = same_bits<u32>(values);
    } else {
        const auto parts = same_bits<Array<Array<u32, WIDTH>, WORDS / WIDTH>>(values);
        ANYROC_UNROLL
        for (int i = 0; i < WORDS / WIDTH; ++i)
            store_words(static_cast<u32*>(to) + i * WIDTH, parts[i]);
    }
}

template <typename T, int N>
INLINE void store_first(u32 count, T* to, const Array<T, N>& values) {
    ANYROC_UNROLL
    for (u32 i = 0; i < N; ++i) {
        if (i < count) to[i] = values[i];
    }
}

// How many items of this size precede `address` in a run of `run` that is aligned to its size.
template <int BYTES>
INLINE u32 misalignment(const void* address, u32 run) {
    return reinterpret_cast<u64>(address) / BYTES % run;
}

// Writes words that travel in the kernel's argument. Unlike a copy, this needs no host memory to
// outlive the call, and a graph that captures it keeps the words.

template <int MOST_WORDS>
struct Write {
    struct Argument {
        u32* to;
        u32 count;
        u32 words[MOST_WORDS];
    };

    static INLINE void run(const Argument& argument, u32*) {
        const u32 i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < argument.count) argument.to[i] = argument.words[i];
    }
};

// Sobol: a block makes some rows of one dimension, each of 2^ROW_BITS points.
//
// A point is the XOR of those of its index's low and high bits. From row to row a thread's low
// parts stay, and the high parts are the same for the whole block, which keeps them in shared
// memory.

template <typename Engine, typename Distribution, int WIDTH, int ROW_BITS, u32 SHARED_WORDS>
struct SobolRows {
    using Word = typename Engine::Word;
    using Element = typename Distribution::Element;
    static constexpr int ROW = 1 << ROW_BITS;
    // Rows that are made together share the instructions for constants and addresses.
    static constexpr int BATCH = 4;

    struct Place {
        // For each dimension its vectors, and then what its points are XORed with.
        const Word* directions;
        u64 first_point, points;
        u32 blocks_per_dimension, rows;
    };
    using Argument = Arguments<Place>;

    static INLINE void run(const Argument& argument, u32* shared) {
        const auto& [output, place] = argument;
        const u32 dimension = blockIdx.x / place.blocks_per_dimension;
        const Word* const vectors = place.directions + dimension * (Engine::WORD_BITS + 1);
        Element* const data = static_cast<Element*>(output.data) + dimension * place.points;

        // Rows start at aligned addresses, so the first may start before the dimension does.
        const long long start = u64(blockIdx.x % place.blocks_per_dimension) * place.rows * ROW -
                                misalignment<sizeof(Element)>(data, 32 * WIDTH);
        const long long left = place.points - start;
        const int begin = start < 0 ? -start : 0,
                  end = left < place.rows * ROW ? left : place.rows * ROW;
        const Word index = place.first_point + start;

        const u32 column = u32(index % ROW) + threadIdx.x * WIDTH;
        Word low[WIDTH] = {sobol_point<Word>(vectors, column % ROW) ^ vectors[Engine::WORD_BITS]};
        ANYROC_UNROLL
        for (int i = 1; i < WIDTH; ++i)
            low[i] = low[i - 1] ^ vectors[trailing_zeros((column + i) | ROW / 2)];

        Word* const highs = reinterpret_cast<Word*>(shared);
        if (threadIdx.x <= place.rows)
            highs[threadIdx.x] =
                sobol_point<Word>(vectors, index - index % ROW + threadIdx.x * ROW);
        const Distribution distribution(output.parameters, shared + SHARED_WORDS);
        __syncthreads();
        const auto values_of = [&](int row) {
            Array<Element, WIDTH> values;
            ANYROC_UNROLL
            for (int i = 0; i < WIDTH; ++i)
                values[i] = distribution({{low[i] ^ (highs + (column + i) / ROW)[row]}})[0];
            return values;
        };

        Element* const to = data + start + threadIdx.x * WIDTH;
        int row = 0;
        ANYROC_ROLLED
        for (; begin == 0 && (row + BATCH) * ROW <= end; row += BATCH) {
            Array<Element, WIDTH> values[BATCH];
            ANYROC_UNROLL
            for (int k = 0; k < BATCH; ++k) values[k] = values_of(row + k);
            ANYROC_UNROLL
            for (int k = 0; k < BATCH; ++k) store(to + row * ROW + k * ROW, values[k]);
        }
        ANYROC_ROLLED
        for (int slot = row * ROW + threadIdx.x * WIDTH; slot < end; slot += ROW, ++row) {
            const auto values = values_of(row);
            if (slot >= begin && slot + WIDTH <= end) {
                store(to + row * ROW, values);
                continue;
            }
            ANYROC_UNROLL
            for (int i = 0; i < WIDTH; ++i) {
                if (slot + i >= begin && slot + i < end) to[row * ROW + i] = values[i];
            }
        }
    }
};

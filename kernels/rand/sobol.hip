// Sobol: a block makes some rows of one dimension, each of 2^ROW_BITS points.
//
// A point is the XOR of those of its index's low and high bits. From row to row a thread's low
// parts stay, and the high part takes a step that is the same for the whole block.

template <typename Engine, typename Distribution, int WIDTH, int ROW_BITS>
struct SobolRows {
    using Word = typename Engine::Word;
    using Element = typename Distribution::Element;
    static constexpr u32 ROW = 1 << ROW_BITS;

    struct Place {
        // For each dimension its vectors, and then what its points are XORed with.
        const Word* directions;
        u64 first_point, points;
        u32 blocks_per_dimension, rows;
    };
    using Argument = Arguments<Place>;

    static INLINE void run(const Argument& argument, u32* shared) {
        const auto& [output, place] = argument;
        const auto distribution = make_distribution<Distribution>(output.parameters, shared);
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

        Word row_index = index - index % ROW, high = sobol_point(vectors, row_index);
        const Word every_row = vectors[ROW_BITS - 1];
        Element* const to = data + start;
        ANYROC_ROLLED
        for (int slot = threadIdx.x * WIDTH; slot < end; slot += ROW) {
            row_index += ROW;
            const Word next_high = high ^ every_row ^ vectors[last_carry(row_index)];
            Array<Element, WIDTH> values;
            ANYROC_UNROLL
            for (int i = 0; i < WIDTH; ++i) {
                values[i] = distribution({{low[i] ^ (column + i < ROW ? high : next_high)}})[0];
            }
            high = next_high;
            if (slot >= begin && slot + WIDTH <= end) {
                store(to + slot, values);
                continue;
            }
            ANYROC_UNROLL
            for (int i = 0; i < WIDTH; ++i) {
                if (slot + i >= begin && slot + i < end) to[slot + i] = values[i];
            }
        }
    }
};

// Poisson counts, one from each word. src/rand/gpu/poisson.rs lays out the tables.

// Tables are read at random, which shared memory does best.
template <typename Engine>
struct PoissonByTable : Group<Engine, 1, u32, 1> {
    const Parameters parameters;
    const u32* const table;

    INLINE PoissonByTable(const Parameters& parameters, u32* shared)
        : parameters(parameters), table(shared) {
        for (u32 i = threadIdx.x; i < parameters.table_words; i += blockDim.x) {
            shared[i] = parameters.table[i];
        }
        __syncthreads();
    }
};

template <typename Engine>
struct PoissonByAlias : PoissonByTable<Engine> {
    using PoissonByTable<Engine>::PoissonByTable;

    INLINE Array<u32, 1> operator()(typename PoissonByAlias::Words words) const {
        const Parameters& p = this->parameters;
        if constexpr (Engine::WORD_BITS == 32) {
            const u64 scaled = u64(Engine::bits(words[0])) * p.entries;
            const u32 column = scaled >> 32, entry = this->table[column];
            const bool stays = (u32(scaled) | p.alias_mask) < entry;
            return {{stays ? p.least + column : p.least_alias + (entry & p.alias_mask)}};
        } else {
            const auto* const probability = reinterpret_cast<const double*>(this->table);
            return {{p.least + draw_by_alias(fraction(words[0]), p.entries, probability,
                                             this->table + 2 * p.entries)}};
        }
    }
};

// A guide gives the first entry that a word's cell can select, and one comparison does the rest.
template <typename Engine, u32 CELLS>
struct PoissonBySearch : PoissonByTable<Engine> {
    using PoissonByTable<Engine>::PoissonByTable;
    using Word = typename Engine::Word;

    // Cells narrow towards both ends, as the entries do. A float's bits are nearly its logarithm.
    static INLINE u32 cell(u32 top) {
        const auto logarithm = [](u32 n) { return same_bits<u32>(float(n) + 2); };
        constexpr u32 WIDTH = (64 << 23) / CELLS;
        return (logarithm(top) - logarithm(~top) + CELLS / 2 * WIDTH) / WIDTH;
    }

    INLINE Array<u32, 1> operator()(typename PoissonBySearch::Words words) const {
        const auto* const guide = reinterpret_cast<const short*>(this->table);
        const auto* const bounds = reinterpret_cast<const Word*>(guide + CELLS);
        int entry = guide[cell(words[0] >> (Engine::WORD_BITS - 32))];
        // Its complement marks the rare cell that holds several bounds.
        if (entry < 0) {
            entry = ~entry;
            ANYROC_ROLLED
            while (words[0] > bounds[entry + 1]) ++entry;
        }
        return {{this->parameters.least + entry + (words[0] > bounds[entry])}};
    }
};

// A normal number in double precision, rounded. Nearly always one in floats shows how it rounds.
template <typename Engine>
struct PoissonByRounding : Group<Engine, 1, u32, 1> {
    using Word = typename Engine::Word;
    // In standard deviations, four times the most that floats were seen to be off.
    static constexpr float DOUBT = 8e-6f;
    // Past this, too many warps would have a lane in doubt.
    static constexpr double MOST_STDDEV = 800;

    const DoubleQuantiles normal;
    const double mean, stddev;
    const bool estimates = stddev < MOST_STDDEV;
    const u32 whole_mean = estimates ? u32(mean) : 0;
    const float mean_fraction = mean - whole_mean, scale = stddev, sure = 0.5f - DOUBT * scale;

    INLINE PoissonByRounding(const Parameters& parameters, u32* shared)
        : normal(shared), mean(parameters.mean), stddev(parameters.stddev) {}

    INLINE Array<u32, 1> operator()(typename PoissonByRounding::Words words) const {
        const Word word = Engine::bits(words[0]);
        if (estimates) {
            // 1 + x and 1 - x are converted apart, so that both tails keep their digits.
            constexpr float STEP = Engine::WORD_BITS == 32 ? 0x1p-31f : 0x1p-63f;
            const float below = float(word) * STEP + STEP,
                        inside = below * (float(Word(~word)) * STEP);
            const float offset = mean_fraction + scale * fitted_quantile(below - 1, inside);
            const float rounded = rintf(offset);
            if (inside >= LEAST_FITTED && fabsf(offset - rounded) < sure)
                return {{whole_mean + int(rounded)}};
        }
        // Scaled in rocRAND's order, since a last bit can decide a count.
        const double z = normal.quantile(FullRange<Word>::unit_double(word), 0, 1);
        return {{rounded_count<u32>(mean + stddev * z)}};
    }
};

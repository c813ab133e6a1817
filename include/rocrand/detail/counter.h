// An engine made of a cipher, Philox or ThreeFry, and a counter.

#ifndef ANYROC_ROCRAND_DETAIL_COUNTER_H
#define ANYROC_ROCRAND_DETAIL_COUNTER_H

#include "uniform.h"

namespace anyroc {
namespace rng {

// Adds `amount` to the number whose digits are the words from FIRST up.
template <int FIRST, typename Word, int N>
ANYROC_INLINE void add_to_counter(Array<Word, N>& counter, u64 amount) {
    ANYROC_UNROLL
    for (int i = FIRST; i < N; ++i) {
        const Word digit = Word(amount);
        counter[i] += digit;
        amount = (sizeof(Word) < sizeof amount ? amount >> 32 : 0) + (counter[i] < digit);
    }
}

// The block of words that starts `lane` words into `block`. Selects, since an index that is not
// constant would move both blocks out of a GPU's registers.
template <typename Word, int N>
ANYROC_INLINE Array<Word, N> straddle(Array<Word, N> block, Array<Word, N> following, u32 lane) {
    Array<Word, N> words = block;
    ANYROC_UNROLL
    for (int shift = 1; shift < N; ++shift) {
        ANYROC_UNROLL
        for (int i = 0; i < N; ++i) {
            const Word word = i + shift < N ? block[(i + shift) % N] : following[(i + shift) % N];
            words[i] = lane == u32(shift) ? word : words[i];
        }
    }
    return words;
}

template <typename Cipher>
struct Counted : Cipher {
    using Word = typename Cipher::Word;
    using Block = typename Cipher::Block;

    Block counter, block;
    u32 lane;  // Of the next word in `block`.

    ANYROC_INLINE void start(u64 seed) {
        Cipher::start(seed);
        counter = {};
        lane = 0;
        advance<0>(0);
    }

    ANYROC_INLINE Word next() {
        const Word word = straddle(block, block, lane)[0];
        lane = (lane + 1) % Cipher::LANES;
        if (lane == 0) advance<0>(1);
        return word;
    }

    ANYROC_INLINE Block next_block() {
        const Block current = block;
        advance<0>(1);
        return straddle(current, block, lane);
    }

    ANYROC_INLINE void discard(u64 words) {
        const u32 lanes = lane + u32(words % Cipher::LANES);
        lane = lanes % Cipher::LANES;
        advance<0>(words / Cipher::LANES + lanes / Cipher::LANES);
    }

    // The counter's upper half numbers the subsequences.
    ANYROC_INLINE void discard_subsequence(u64 count) { advance<Cipher::LANES / 2>(count); }

  private:
    template <int FIRST>
    ANYROC_INLINE void advance(u64 amount) {
        add_to_counter<FIRST>(counter, amount);
        block = Cipher::encrypt(counter);
    }
};

}  // namespace rng
}  // namespace anyroc

#endif

// One dimension of a Sobol sequence, in Gray-code order.

#ifndef ANYROC_ROCRAND_DETAIL_SOBOL_H
#define ANYROC_ROCRAND_DETAIL_SOBOL_H

#include "uniform.h"

namespace anyroc {
namespace rng {

// Linear in the index: the point of a ^ b is the XOR of those of a and b.
template <typename Word>
ANYROC_INLINE Word sobol_point(const Word* vectors, Word index) {
    Word point = 0;
    for (Word gray = index ^ index >> 1; gray != 0; gray &= gray - 1) {
        point ^= vectors[trailing_zeros(gray)];
    }
    return point;
}

// The bit where the carry stopped, of the addition that gave `index`. Zero follows the last index,
// and there it is the top bit.
template <typename Word>
ANYROC_INLINE int last_carry(Word index) {
    return trailing_zeros(index | Word(1) << (8 * sizeof(Word) - 1));
}

template <typename Word>
struct Sobol : FullRange<Word> {
    Word point, index;
    Array<Word, 8 * sizeof(Word)> vectors;

    ANYROC_INLINE void start(const Word* directions, Word scramble_constant, u64 offset) {
        for (int i = 0; i < this->WORD_BITS; ++i) vectors[i] = directions[i];
        point = scramble_constant;
        index = 0;
        discard(offset);
    }

    ANYROC_INLINE Word current() const { return point; }
    ANYROC_INLINE Word operator()() { return next(); }

    ANYROC_INLINE Word next() {
        const Word word = point;
        point ^= vectors[last_carry(++index)];
        return word;
    }

    ANYROC_INLINE void discard(u64 points = 1) {
        const Word later = index + Word(points);
        point ^= sobol_point(vectors.at, Word(index ^ later));
        index = later;
    }
};

}  // namespace rng
}  // namespace anyroc

#endif

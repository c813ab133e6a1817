// MTGP32 of period 2^11213 - 1, of Saito and Matsumoto: a Mersenne Twister that a block of threads
// advances together, by as many words as it has threads.

#ifndef ANYROC_ROCRAND_DETAIL_MTGP32_H
#define ANYROC_ROCRAND_DETAIL_MTGP32_H

#include "uniform.h"

namespace anyroc {
namespace rng {

struct Mtgp32 : FullRange<u32> {
    // The state is a window that moves round a ring, which has room for two rounds beyond it.
    static constexpr u32 STATE_WORDS = 351, RING_WORDS = 1024, MOST_THREADS = 256;
    // What all of rocRAND's sets have in common.
    static constexpr u32 LEFT_SHIFT = 13, RIGHT_SHIFT = 4, MASK = 0xfff80000;

    // One parameter set. Both tables have 16 entries.
    template <typename Table>
    struct ParametersWith {
        u32 pick, left_shift, right_shift, mask;
        Table recursion, tempering;
    };
    using Parameters = ParametersWith<const u32*>;

    static ANYROC_INLINE u32 look_up(const u32* table, u32 word) { return table[word % 16]; }
    template <typename Table>
    static ANYROC_INLINE u32 look_up(Table table, u32 word) {
        return table(word);
    }

    struct Step {
        u32 word, tempering;
    };

    // From the window's first two words, and the two that end at its `pick`.
    template <typename Table>
    static ANYROC_INLINE Step step(u32 oldest, u32 second, u32 selector, u32 picked,
                                   const ParametersWith<Table>& set) {
        u32 x = (oldest & set.mask) ^ second;
        x ^= x << set.left_shift ^ picked >> set.right_shift;
        selector ^= selector >> 16;
        selector ^= selector >> 8;
        return {x ^ look_up(set.recursion, x), look_up(set.tempering, selector)};
    }

    // Appends the word that follows the window starting at `at`.
    static ANYROC_INLINE Step step(u32* ring, u32 at, const Parameters& set) {
        const Step made =
            step(ring[at % RING_WORDS], ring[(at + 1) % RING_WORDS],
                 ring[(at + set.pick - 1) % RING_WORDS], ring[(at + set.pick) % RING_WORDS], set);
        ring[(at + STATE_WORDS) % RING_WORDS] = made.word;
        return made;
    }

    static ANYROC_INLINE void start(u32* state, const u32* recursion, u64 seed, u32 engine) {
        const u32 hidden = recursion[4] ^ recursion[8] << 16;
        u32 filler = hidden + (hidden >> 16);
        filler = ((filler + (filler >> 8)) & 0xff) * 0x01010101u;
        u32 word = state[0] = u32(seed ^ seed >> 32) + engine + 1;
        for (u32 i = 1; i < STATE_WORDS; ++i) {
            state[i] = word = (i == 1 ? hidden : filler) ^ (1812433253u * (word ^ word >> 30) + i);
        }
    }
};

}  // namespace rng
}  // namespace anyroc

#endif

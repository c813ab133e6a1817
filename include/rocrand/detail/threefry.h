// ThreeFry of 20 rounds, of Salmon, Moraes, Dror and Shaw: a block of words from a counter and a
// key. With four lanes, rocRAND changes partners every second round, where Random123 does so every
// round, and we follow rocRAND.

#ifndef ANYROC_ROCRAND_DETAIL_THREEFRY_H
#define ANYROC_ROCRAND_DETAIL_THREEFRY_H

#include "uniform.h"

namespace anyroc {
namespace rng {

// ROTATIONS has the distances of each round of eight, one for each pair of lanes.
template <typename Word, int N, int... ROTATIONS>
struct Threefry : FullRange<Word> {
    static constexpr int LANES = N;
    using Block = Array<Word, LANES>;

    Block key;

    ANYROC_INLINE void start(u64 seed) {
        ANYROC_UNROLL
        for (int i = 0; i < N; ++i) key[i] = Word(seed >> (64 / N * i));
    }

    ANYROC_INLINE Block encrypt(Block x) const {
        constexpr int BITS = 8 * sizeof(Word), DISTANCES[] = {ROTATIONS...};
        Array<Word, N + 1> schedule;
        schedule[N] = Word(0x1bd11bdaa9fc1a22ull >> (64 - BITS));
        ANYROC_UNROLL
        for (int i = 0; i < N; ++i) {
            schedule[i] = key[i];
            schedule[N] ^= key[i];
            x[i] += key[i];
        }
        ANYROC_UNROLL
        for (int round = 0; round < 20; ++round) {
            ANYROC_UNROLL
            for (int pair = 0; pair < N / 2; ++pair) {
                const int distance = DISTANCES[round % 8 * (N / 2) + pair];
                Word& partner = x[(2 * pair + 1 + (round & 2)) % N];
                x[2 * pair] += partner;
                partner = (partner << distance | partner >> (BITS - distance)) ^ x[2 * pair];
            }
            if (round % 4 != 3) continue;
            const int injection = round / 4 + 1;
            ANYROC_UNROLL
            for (int i = 0; i < N; ++i) x[i] += schedule[(injection + i) % (N + 1)];
            x[N - 1] += injection;
        }
        return x;
    }
};

using Threefry2x32 = Threefry<u32, 2, 13, 15, 26, 6, 17, 29, 16, 24>;
using Threefry2x64 = Threefry<u64, 2, 16, 42, 12, 31, 16, 32, 24, 21>;
using Threefry4x32 = Threefry<u32, 4, 10, 26, 11, 21, 13, 27, 23, 5, 6, 20, 17, 11, 25, 10, 18, 20>;
using Threefry4x64 =
    Threefry<u64, 4, 14, 16, 52, 57, 23, 40, 5, 37, 25, 33, 46, 12, 58, 22, 32, 32>;

}  // namespace rng
}  // namespace anyroc

#endif

/* Polynomials that jump MT19937 by k * 2^1000 words: k = 1 to 255, then 256 times those.
 * librocrand.so defines them. */

#ifndef ANYROC_ROCRAND_MT19937_PRECOMPUTED_H
#define ANYROC_ROCRAND_MT19937_PRECOMPUTED_H

enum {
    mt19937_p_size = 624,
    mt19937_jumps_radixes = 2,
    mt19937_jumps_radix = 256,
    mt19937_jumps_count = (mt19937_jumps_radix - 1) * mt19937_jumps_radixes
};

#ifdef __cplusplus
extern "C" {
#endif

extern const unsigned int rocrand_h_mt19937_jump[mt19937_jumps_count * mt19937_p_size];

#ifdef __cplusplus
}
#endif

#endif

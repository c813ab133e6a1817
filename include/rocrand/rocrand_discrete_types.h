/* Generated from src/abi/rocrand/discrete.rs by `make headers`. */
/* clang-format off */

#ifndef ANYROC_ROCRAND_ROCRAND_DISCRETE_TYPES_H
#define ANYROC_ROCRAND_ROCRAND_DISCRETE_TYPES_H

/**
 * A distribution of `size` values from `offset` on. It and its arrays lie in device memory.
 */
typedef struct rocrand_discrete_distribution_st {
    unsigned int size;
    unsigned int offset;
    /**
     * The alias method: entry `i` yields `i` with `probability[i]`, and otherwise `alias[i]`.
     */
    unsigned int *alias;
    double *probability;
    /**
     * The probability of each entry and all before it.
     */
    double *cdf;
} rocrand_discrete_distribution_st;

typedef struct rocrand_discrete_distribution_st *rocrand_discrete_distribution;

#endif

/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_scrambled_sobol64.h"

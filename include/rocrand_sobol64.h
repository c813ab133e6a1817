/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_sobol64.h"

/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_discrete_types.h"

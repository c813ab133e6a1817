/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_philox4x32_10.h"

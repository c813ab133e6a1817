/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_threefry2x32_20.h"

/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_threefry2x64_20.h"

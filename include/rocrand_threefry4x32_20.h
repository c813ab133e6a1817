/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_threefry4x32_20.h"

/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_threefry4x64_20.h"

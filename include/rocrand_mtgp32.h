/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_mtgp32.h"

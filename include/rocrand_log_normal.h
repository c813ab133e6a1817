/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_log_normal.h"

/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_mrg32k3a.h"

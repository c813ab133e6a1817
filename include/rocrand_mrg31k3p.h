/* The flat spelling, which older programs use. */
#include "rocrand/rocrand_mrg31k3p.h"

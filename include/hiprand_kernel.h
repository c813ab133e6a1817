/* The flat spelling, which older programs use. */
#include "hiprand/hiprand_kernel.h"

/* The flat spelling, which older programs use. */
#include "hiprand/hiprand_mtgp32_host.h"

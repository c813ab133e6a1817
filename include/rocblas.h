/* The flat spelling, which older programs use. */
#include "rocblas/rocblas.h"

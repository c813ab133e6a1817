/* The flat spelling, which older programs use. */
#include "rocfft/rocfft-export.h"

/* The flat spelling, which older programs use. */
#include "rocfft/rocfft-version.h"

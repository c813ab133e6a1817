/* The flat spelling, which older programs use. */
#include "hipfft/hipfft-version.h"

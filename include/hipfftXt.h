/* The flat spelling, which older programs use. */
#include "hipfft/hipfftXt.h"

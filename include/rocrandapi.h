/* The flat spelling, which older programs use. */
#include "rocrand/rocrandapi.h"

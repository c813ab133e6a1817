/* The start of hiprand.h. hipRAND is rocRAND here, whatever the device. */

#include "../rocrand/rocrand.h"

#ifndef HIPRANDAPI
#define HIPRANDAPI
#endif

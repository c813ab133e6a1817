// Apart from the rest, so that it alone is built by each compiler and with each set of flags.

#include "math/functions.h"

#define BATCH(label, function, ...) call_each<function>,
const Batch ours[] = {EACH_FUNCTION(BATCH)};

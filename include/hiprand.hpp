// The flat spelling, which older programs use.
#include "hiprand/hiprand.hpp"

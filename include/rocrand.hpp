// The flat spelling, which older programs use.
#include "rocrand/rocrand.hpp"

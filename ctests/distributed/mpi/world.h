// The ranks that mpirun has started.
#pragma once

#include "distributed/trial.h"

const World& world();

// rocRAND's device API: random numbers drawn inside a kernel, or on the host, with no library.
// It compiles as C++11 or later with hipcc, hiprtc, nvcc, NVRTC and the host's compiler.

#ifndef ANYROC_ROCRAND_ROCRAND_KERNEL_H
#define ANYROC_ROCRAND_ROCRAND_KERNEL_H

#include "rocrand_discrete.h"
#include "rocrand_log_normal.h"
#include "rocrand_normal.h"
#include "rocrand_poisson.h"
#include "rocrand_uniform.h"

#endif

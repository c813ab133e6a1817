// The one name that LLVM's HIPMath.cpp takes from clang's header.
#pragma once

#ifndef __HIPCC_RTC__
#include <hip/hip_runtime.h>
#endif

#define __gpu_kernel __global__

// What is built into AMD's compiler, and has a meaning on the CPU too.

#ifndef ANYROC_HIP_DETAIL_CPU_BUILTINS_H
#define ANYROC_HIP_DETAIL_CPU_BUILTINS_H

#include "warp.h"

#define __AMDGCN_WAVEFRONT_SIZE ANYROC_WARP_SIZE
#define __AMDGCN_WAVEFRONT_SIZE__ ANYROC_WARP_SIZE

#ifndef __clang__
#define __builtin_assume(...) static_cast<void>(sizeof(!(__VA_ARGS__)))
#define __builtin_nontemporal_load(...) (*(__VA_ARGS__))
#define __builtin_nontemporal_store(value, ...) static_cast<void>(*(__VA_ARGS__) = (value))
#endif

#endif

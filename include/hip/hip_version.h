/* Generated from src/runtime/version.rs by `make headers`. */
/* clang-format off */

#ifndef ANYROC_HIP_HIP_VERSION_H
#define ANYROC_HIP_HIP_VERSION_H

#define HIP_VERSION_MAJOR 6

#define HIP_VERSION_MINOR 4

#define HIP_VERSION_PATCH 43484

#define HIP_VERSION (((HIP_VERSION_MAJOR * 10000000) + (HIP_VERSION_MINOR * 100000)) + HIP_VERSION_PATCH)

#endif

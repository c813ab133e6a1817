/* Generated from src/abi/hipfft/descriptor.rs by `make headers`. */
/* clang-format off */

#ifndef ANYROC_HIPFFT_HIPLIBXT_H
#define ANYROC_HIPFFT_HIPLIBXT_H

#include <stddef.h>

#define MAX_HIP_DESCRIPTOR_GPUS 64

/**
 * The library that laid an array out.
 */
enum hiplibFormat_t {
    HIPLIB_FORMAT_HIPFFT = 0,
    HIPLIB_FORMAT_UNDEFINED = 1,
};

/**
 * The direction of a copy. "Device" is a `hipLibXtDesc`, and "host" a plain array.
 */
enum hipfftXtCopyType_t {
    HIPFFT_COPY_HOST_TO_DEVICE = 0,
    HIPFFT_COPY_DEVICE_TO_HOST = 1,
    HIPFFT_COPY_DEVICE_TO_DEVICE = 2,
    HIPFFT_COPY_UNDEFINED = 3,
};

/**
 * The pieces of an array, one on each GPU.
 */
struct hipXtDesc_t {
    int version;
    /**
     * How many entries of each list are in use.
     */
    int nGPUs;
    int GPUs[MAX_HIP_DESCRIPTOR_GPUS];
    void *data[MAX_HIP_DESCRIPTOR_GPUS];
    /**
     * In bytes.
     */
    size_t size[MAX_HIP_DESCRIPTOR_GPUS];
    void *hipXtState;
};

typedef struct hipXtDesc_t hipXtDesc;

typedef enum hiplibFormat_t hiplibFormat;

/**
 * An array's pieces, and how they are laid out.
 */
struct hipLibXtDesc_t {
    int version;
    hipXtDesc *descriptor;
    hiplibFormat library;
    /**
     * A `hipfftXtSubFormat`.
     */
    int subFormat;
    void *libDescriptor;
};

typedef struct hipLibXtDesc_t hipLibXtDesc;

typedef enum hipfftXtCopyType_t hipfftXtCopyType;

#endif

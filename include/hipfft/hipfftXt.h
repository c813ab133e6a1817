/* Generated from src/abi/hipfft/xt/ by `make headers`. */
/* clang-format off */

#ifndef ANYROC_HIPFFT_HIPFFTXT_H
#define ANYROC_HIPFFT_HIPFFTXT_H

#include <stddef.h>
#include "hipfft.h"
#include "hiplibxt.h"

/**
 * Whether a callback loads (LD) or stores (ST), and its element.
 */
enum hipfftXtCallbackType_t {
    HIPFFT_CB_LD_COMPLEX = 0,
    HIPFFT_CB_LD_COMPLEX_DOUBLE = 1,
    HIPFFT_CB_LD_REAL = 2,
    HIPFFT_CB_LD_REAL_DOUBLE = 3,
    HIPFFT_CB_ST_COMPLEX = 4,
    HIPFFT_CB_ST_COMPLEX_DOUBLE = 5,
    HIPFFT_CB_ST_REAL = 6,
    HIPFFT_CB_ST_REAL_DOUBLE = 7,
    /**
     * Always refused.
     */
    HIPFFT_CB_UNDEFINED = 8,
};

/**
 * Which side of a transform an array is laid out for.
 */
enum hipfftXtSubFormat_t {
    HIPFFT_XT_FORMAT_INPUT = 0,
    HIPFFT_XT_FORMAT_OUTPUT = 1,
    HIPFFT_XT_FORMAT_INPLACE = 2,
    HIPFFT_XT_FORMAT_INPLACE_SHUFFLED = 3,
    HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED = 4,
    HIPFFT_FORMAT_UNDEFINED = 5,
};

typedef enum hipfftXtCallbackType_t hipfftXtCallbackType;

typedef enum hipfftXtSubFormat_t hipfftXtSubFormat;

/**
 * Returns the input element at `offset`, which counts elements.
 */
typedef hipfftComplex (*hipfftCallbackLoadC)(void *dataIn,
                                             size_t offset,
                                             void *callerInfo,
                                             void *sharedPointer);

typedef hipfftDoubleComplex (*hipfftCallbackLoadZ)(void *dataIn,
                                                   size_t offset,
                                                   void *callerInfo,
                                                   void *sharedPointer);

typedef hipfftReal (*hipfftCallbackLoadR)(void *dataIn,
                                          size_t offset,
                                          void *callerInfo,
                                          void *sharedPointer);

typedef hipfftDoubleReal (*hipfftCallbackLoadD)(void *dataIn,
                                                size_t offset,
                                                void *callerInfo,
                                                void *sharedPointer);

/**
 * Takes the output element at `offset`, already scaled.
 */
typedef void (*hipfftCallbackStoreC)(void *dataOut,
                                     size_t offset,
                                     hipfftComplex element,
                                     void *callerInfo,
                                     void *sharedPointer);

typedef void (*hipfftCallbackStoreZ)(void *dataOut,
                                     size_t offset,
                                     hipfftDoubleComplex element,
                                     void *callerInfo,
                                     void *sharedPointer);

typedef void (*hipfftCallbackStoreR)(void *dataOut,
                                     size_t offset,
                                     hipfftReal element,
                                     void *callerInfo,
                                     void *sharedPointer);

typedef void (*hipfftCallbackStoreD)(void *dataOut,
                                     size_t offset,
                                     hipfftDoubleReal element,
                                     void *callerInfo,
                                     void *sharedPointer);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Sends each element of one side through a device function, exactly once, with `cbdata[0]` as its
 * `callerInfo`. The function is linked into the plan's kernels, so call this before the plan is made.
 *
 * The code is what `hiprtcGetBitcode` gives: LLVM bitcode or SPIR-V on AMD, and LTO-IR on NVIDIA. It
 * is copied, and making the plan fails if it does not link. A null name with no code clears the
 * callback. On several GPUs, `cbdata` has an entry for each, and is read when the plan runs.
 *
 * # Safety
 * `symbol_name` is null or a C string, `bitcode_data` is null or holds its bytes, and `cbdata` is
 * null or holds its pointers. `cbtype` is initialised, to any value.
 */
hipfftResult hipfftXtSetJITCallback(hipfftHandle plan,
                                    const char *symbol_name,
                                    const void *bitcode_data,
                                    size_t bitcode_len_bytes,
                                    hipfftXtCallbackType cbtype,
                                    void **cbdata);

/**
 * The same with the address of a device function, `callbacks[0]`, once the plan is made. That cannot
 * be inlined, and NVIDIA's GPUs refuse it. Null clears the callback.
 *
 * # Safety
 * Each list is null or holds one pointer, and the function has the type that `cbtype` names.
 * `cbtype` is initialised, to any value.
 */
hipfftResult hipfftXtSetCallback(hipfftHandle plan,
                                 void **callbacks,
                                 hipfftXtCallbackType cbtype,
                                 void **callbackData);

/**
 * Removes what `hipfftXtSetCallback` gave one side.
 *
 * # Safety
 * `cbtype` is initialised, to any value.
 */
hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType cbtype);

/**
 * Callbacks get no shared memory, so only a `sharedSize` of 0 succeeds.
 *
 * # Safety
 * `cbtype` is initialised, to any value.
 */
hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan,
                                           hipfftXtCallbackType cbtype,
                                           size_t sharedSize);

/**
 * Runs a plan of any type after the work on its stream, and waits for it. It runs in place if the
 * two descriptors are one. A real transform ignores `direction`.
 *
 * # Safety
 * Each descriptor is null or describes live memory, which nothing else uses meanwhile.
 */
hipfftResult hipfftXtExecDescriptor(hipfftHandle plan,
                                    hipLibXtDesc *input,
                                    hipLibXtDesc *output,
                                    int direction);

/**
 * The same for complex floats.
 *
 * # Safety
 * As for `hipfftXtExecDescriptor`.
 */
hipfftResult hipfftXtExecDescriptorC2C(hipfftHandle plan,
                                       hipLibXtDesc *input,
                                       hipLibXtDesc *output,
                                       int direction);

/**
 * The same from real floats, forward.
 *
 * # Safety
 * As for `hipfftXtExecDescriptor`.
 */
hipfftResult hipfftXtExecDescriptorR2C(hipfftHandle plan,
                                       hipLibXtDesc *input,
                                       hipLibXtDesc *output);

/**
 * The same to real floats, backward.
 *
 * # Safety
 * As for `hipfftXtExecDescriptor`.
 */
hipfftResult hipfftXtExecDescriptorC2R(hipfftHandle plan,
                                       hipLibXtDesc *input,
                                       hipLibXtDesc *output);

/**
 * The same for complex doubles.
 *
 * # Safety
 * As for `hipfftXtExecDescriptor`.
 */
hipfftResult hipfftXtExecDescriptorZ2Z(hipfftHandle plan,
                                       hipLibXtDesc *input,
                                       hipLibXtDesc *output,
                                       int direction);

/**
 * The same from real doubles, forward.
 *
 * # Safety
 * As for `hipfftXtExecDescriptor`.
 */
hipfftResult hipfftXtExecDescriptorD2Z(hipfftHandle plan,
                                       hipLibXtDesc *input,
                                       hipLibXtDesc *output);

/**
 * The same to real doubles, backward.
 *
 * # Safety
 * As for `hipfftXtExecDescriptor`.
 */
hipfftResult hipfftXtExecDescriptorZ2D(hipfftHandle plan,
                                       hipLibXtDesc *input,
                                       hipLibXtDesc *output);

/**
 * Spreads a plan that has not been made yet over `count` devices, 1 to 64. It cuts the batch if
 * there is one, and else the slowest dimension. Such a plan runs only on descriptors, allocates its
 * own work memory, and reports a work size of 0.
 *
 * # Safety
 * `gpus` is null or holds `count` values.
 */
hipfftResult hipfftXtSetGPUs(hipfftHandle plan, int count, int *gpus);

/**
 * `hipfftSetWorkArea` with an area for each of the plan's devices. A plan over several needs none.
 *
 * # Safety
 * `workArea` is null or holds a pointer.
 */
hipfftResult hipfftXtSetWorkArea(hipfftHandle plan, void **workArea);

/**
 * Allocates the plan's input, its output, or one array for both, with a packed piece on each
 * device. In place, rows of reals are padded as usual. The shuffled formats are not implemented.
 *
 * # Safety
 * `desc` is null or writable, and `format` is initialised, to any value.
 */
hipfftResult hipfftXtMalloc(hipfftHandle plan, hipLibXtDesc **desc, hipfftXtSubFormat format);

/**
 * Frees what `hipfftXtMalloc` made. Null succeeds.
 */
hipfftResult hipfftXtFree(hipLibXtDesc *desc);

/**
 * Copies from a host array to a descriptor, the reverse, or between two like descriptors, and
 * waits. A host array has the plan's layout: its input's on the way to the devices, and its
 * output's on the way back, unless the descriptor can only hold the other side.
 *
 * # Safety
 * `dest` and `src` are null or what `type` says, and that is initialised, to any value.
 */
hipfftResult hipfftXtMemcpy(hipfftHandle plan, void *dest, void *src, hipfftXtCopyType type);

/**
 * `hipfftMakePlanMany64` in half, bfloat16, single or double. The three types share one precision,
 * `executionType` is complex, and so is at least one side.
 *
 * # Safety
 * `workSize` is null or writable, and the types are initialised, to any value.
 * Each array is null or holds `rank` values.
 */
hipfftResult hipfftXtMakePlanMany(hipfftHandle plan,
                                  int rank,
                                  long long *n,
                                  long long *inembed,
                                  long long istride,
                                  long long idist,
                                  hipDataType inputType,
                                  long long *onembed,
                                  long long ostride,
                                  long long odist,
                                  hipDataType outputType,
                                  long long batch,
                                  size_t *workSize,
                                  hipDataType executionType);

/**
 * Stores the size that `hipfftXtMakePlanMany` would. `plan` is ignored.
 *
 * # Safety
 * `workSize` is null or writable, and the types are initialised, to any value.
 * Each array is null or holds `rank` values.
 */
hipfftResult hipfftXtGetSizeMany(hipfftHandle plan,
                                 int rank,
                                 long long *n,
                                 long long *inembed,
                                 long long istride,
                                 long long idist,
                                 hipDataType inputType,
                                 long long *onembed,
                                 long long ostride,
                                 long long odist,
                                 hipDataType outputType,
                                 long long batch,
                                 size_t *workSize,
                                 hipDataType executionType);

/**
 * `hipfftExecC2C` for a plan of any type. A real transform ignores `direction`.
 *
 * # Safety
 * As for `hipfftExecC2C`.
 */
hipfftResult hipfftXtExec(hipfftHandle plan, void *input, void *output, int direction);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif

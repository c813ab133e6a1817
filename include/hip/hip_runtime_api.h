/* Generated from src/abi/hip/ by `make headers`. */
/* clang-format off */

#ifndef ANYROC_HIP_HIP_RUNTIME_API_H
#define ANYROC_HIP_HIP_RUNTIME_API_H

#include <stddef.h>
/* The start of hip_runtime_api.h: what its declarations need and Rust cannot spell. */

#include <string.h>

#include "hip_vector_types.h"
#include "hip_version.h"

typedef struct {
    unsigned hasGlobalInt32Atomics : 1;
    unsigned hasGlobalFloatAtomicExch : 1;
    unsigned hasSharedInt32Atomics : 1;
    unsigned hasSharedFloatAtomicExch : 1;
    unsigned hasFloatAtomicAdd : 1;
    unsigned hasGlobalInt64Atomics : 1;
    unsigned hasSharedInt64Atomics : 1;
    unsigned hasDoubles : 1;
    unsigned hasWarpVote : 1;
    unsigned hasWarpBallot : 1;
    unsigned hasWarpShuffle : 1;
    unsigned hasFunnelShift : 1;
    unsigned hasThreadFenceSystem : 1;
    unsigned hasSyncThreadsExt : 1;
    unsigned hasSurfaceFuncs : 1;
    unsigned has3dGrid : 1;
    unsigned hasDynamicParallelism : 1;
} hipDeviceArch_t;


#define hipEventDefault 0

#define hipEventBlockingSync 1

#define hipEventDisableTiming 2

#define hipEventInterprocess 4

#define hipEventDisableSystemFence 536870912

#define hipEventReleaseToDevice 1073741824

#define hipEventReleaseToSystem 2147483648

#define hipHostMallocDefault 0

#define hipHostMallocPortable 1

#define hipHostMallocMapped 2

#define hipHostMallocWriteCombined 4

#define hipHostMallocNumaUser 536870912

#define hipHostMallocCoherent 1073741824

#define hipHostMallocNonCoherent 2147483648

#define hipStreamDefault 0

/**
 * The stream does not wait for the null stream, nor the null stream for it.
 */
#define hipStreamNonBlocking 1

typedef enum hipError_t {
    hipSuccess = 0,
    hipErrorInvalidValue = 1,
    hipErrorOutOfMemory = 2,
    hipErrorNotInitialized = 3,
    hipErrorDeinitialized = 4,
    hipErrorProfilerDisabled = 5,
    hipErrorProfilerNotInitialized = 6,
    hipErrorProfilerAlreadyStarted = 7,
    hipErrorProfilerAlreadyStopped = 8,
    hipErrorInvalidConfiguration = 9,
    hipErrorInvalidPitchValue = 12,
    hipErrorInvalidSymbol = 13,
    hipErrorInvalidDevicePointer = 17,
    hipErrorInvalidMemcpyDirection = 21,
    hipErrorInsufficientDriver = 35,
    hipErrorMissingConfiguration = 52,
    hipErrorPriorLaunchFailure = 53,
    hipErrorInvalidDeviceFunction = 98,
    hipErrorNoDevice = 100,
    hipErrorInvalidDevice = 101,
    hipErrorInvalidImage = 200,
    hipErrorInvalidContext = 201,
    hipErrorContextAlreadyCurrent = 202,
    hipErrorMapFailed = 205,
    hipErrorUnmapFailed = 206,
    hipErrorArrayIsMapped = 207,
    hipErrorAlreadyMapped = 208,
    hipErrorNoBinaryForGpu = 209,
    hipErrorAlreadyAcquired = 210,
    hipErrorNotMapped = 211,
    hipErrorNotMappedAsArray = 212,
    hipErrorNotMappedAsPointer = 213,
    hipErrorECCNotCorrectable = 214,
    hipErrorUnsupportedLimit = 215,
    hipErrorContextAlreadyInUse = 216,
    hipErrorPeerAccessUnsupported = 217,
    hipErrorInvalidKernelFile = 218,
    hipErrorInvalidGraphicsContext = 219,
    hipErrorInvalidSource = 300,
    hipErrorFileNotFound = 301,
    hipErrorSharedObjectSymbolNotFound = 302,
    hipErrorSharedObjectInitFailed = 303,
    hipErrorOperatingSystem = 304,
    hipErrorInvalidHandle = 400,
    hipErrorIllegalState = 401,
    hipErrorNotFound = 500,
    hipErrorNotReady = 600,
    hipErrorIllegalAddress = 700,
    hipErrorLaunchOutOfResources = 701,
    hipErrorLaunchTimeOut = 702,
    hipErrorPeerAccessAlreadyEnabled = 704,
    hipErrorPeerAccessNotEnabled = 705,
    hipErrorSetOnActiveProcess = 708,
    hipErrorContextIsDestroyed = 709,
    hipErrorAssert = 710,
    hipErrorHostMemoryAlreadyRegistered = 712,
    hipErrorHostMemoryNotRegistered = 713,
    hipErrorLaunchFailure = 719,
    hipErrorCooperativeLaunchTooLarge = 720,
    hipErrorNotSupported = 801,
    hipErrorStreamCaptureUnsupported = 900,
    hipErrorStreamCaptureInvalidated = 901,
    hipErrorStreamCaptureMerge = 902,
    hipErrorStreamCaptureUnmatched = 903,
    hipErrorStreamCaptureUnjoined = 904,
    hipErrorStreamCaptureIsolation = 905,
    hipErrorStreamCaptureImplicit = 906,
    hipErrorCapturedEvent = 907,
    hipErrorStreamCaptureWrongThread = 908,
    hipErrorGraphExecUpdateFailure = 910,
    hipErrorUnknown = 999,
    hipErrorRuntimeMemory = 1052,
    hipErrorRuntimeOther = 1053,
    hipErrorTbd = 1054,
} hipError_t;

/**
 * Any of these suits any copy: the addresses tell the direction.
 */
typedef enum hipMemcpyKind {
    hipMemcpyHostToHost = 0,
    hipMemcpyHostToDevice = 1,
    hipMemcpyDeviceToHost = 2,
    hipMemcpyDeviceToDevice = 3,
    hipMemcpyDefault = 4,
    hipMemcpyDeviceToDeviceNoCU = 1024,
} hipMemcpyKind;

typedef struct ihipEvent_t ihipEvent_t;

typedef struct ihipStream_t ihipStream_t;

typedef struct hipUUID {
    char bytes[16];
} hipUUID;

/**
 * The layout since HIP 6.0.
 */
typedef struct hipDeviceProp_tR0600 {
    char name[256];
    struct hipUUID uuid;
    char luid[8];
    unsigned int luidDeviceNodeMask;
    size_t totalGlobalMem;
    size_t sharedMemPerBlock;
    int regsPerBlock;
    int warpSize;
    size_t memPitch;
    int maxThreadsPerBlock;
    int maxThreadsDim[3];
    int maxGridSize[3];
    int clockRate;
    size_t totalConstMem;
    int major;
    int minor;
    size_t textureAlignment;
    size_t texturePitchAlignment;
    int deviceOverlap;
    int multiProcessorCount;
    int kernelExecTimeoutEnabled;
    int integrated;
    int canMapHostMemory;
    int computeMode;
    int maxTexture1D;
    int maxTexture1DMipmap;
    int maxTexture1DLinear;
    int maxTexture2D[2];
    int maxTexture2DMipmap[2];
    int maxTexture2DLinear[3];
    int maxTexture2DGather[2];
    int maxTexture3D[3];
    int maxTexture3DAlt[3];
    int maxTextureCubemap;
    int maxTexture1DLayered[2];
    int maxTexture2DLayered[3];
    int maxTextureCubemapLayered[2];
    int maxSurface1D;
    int maxSurface2D[2];
    int maxSurface3D[3];
    int maxSurface1DLayered[2];
    int maxSurface2DLayered[3];
    int maxSurfaceCubemap;
    int maxSurfaceCubemapLayered[2];
    size_t surfaceAlignment;
    int concurrentKernels;
    int ECCEnabled;
    int pciBusID;
    int pciDeviceID;
    int pciDomainID;
    int tccDriver;
    int asyncEngineCount;
    int unifiedAddressing;
    int memoryClockRate;
    int memoryBusWidth;
    int l2CacheSize;
    int persistingL2CacheMaxSize;
    int maxThreadsPerMultiProcessor;
    int streamPrioritiesSupported;
    int globalL1CacheSupported;
    int localL1CacheSupported;
    size_t sharedMemPerMultiprocessor;
    int regsPerMultiprocessor;
    int managedMemory;
    int isMultiGpuBoard;
    int multiGpuBoardGroupID;
    int hostNativeAtomicSupported;
    int singleToDoublePrecisionPerfRatio;
    int pageableMemoryAccess;
    int concurrentManagedAccess;
    int computePreemptionSupported;
    int canUseHostPointerForRegisteredMem;
    int cooperativeLaunch;
    int cooperativeMultiDeviceLaunch;
    size_t sharedMemPerBlockOptin;
    int pageableMemoryAccessUsesHostPageTables;
    int directManagedMemAccessFromHost;
    int maxBlocksPerMultiProcessor;
    int accessPolicyMaxWindowSize;
    size_t reservedSharedMemPerBlock;
    int hostRegisterSupported;
    int sparseHipArraySupported;
    int hostRegisterReadOnlySupported;
    int timelineSemaphoreInteropSupported;
    int memoryPoolsSupported;
    int gpuDirectRDMASupported;
    unsigned int gpuDirectRDMAFlushWritesOptions;
    int gpuDirectRDMAWritesOrdering;
    unsigned int memoryPoolSupportedHandleTypes;
    int deferredMappingHipArraySupported;
    int ipcEventSupported;
    int clusterLaunch;
    int unifiedFunctionPointers;
    int reserved[63];
    int hipReserved[32];
    char gcnArchName[256];
    size_t maxSharedMemoryPerMultiProcessor;
    int clockInstructionRate;
    hipDeviceArch_t arch;
    unsigned int *hdpMemFlushCntl;
    unsigned int *hdpRegFlushCntl;
    int cooperativeMultiDeviceUnmatchedFunc;
    int cooperativeMultiDeviceUnmatchedGridDim;
    int cooperativeMultiDeviceUnmatchedBlockDim;
    int cooperativeMultiDeviceUnmatchedSharedMem;
    int isLargeBar;
    int asicRevision;
} hipDeviceProp_tR0600;

/**
 * The layout before HIP 6.0.
 */
typedef struct hipDeviceProp_tR0000 {
    char name[256];
    size_t totalGlobalMem;
    size_t sharedMemPerBlock;
    int regsPerBlock;
    int warpSize;
    int maxThreadsPerBlock;
    int maxThreadsDim[3];
    int maxGridSize[3];
    int clockRate;
    int memoryClockRate;
    int memoryBusWidth;
    size_t totalConstMem;
    int major;
    int minor;
    int multiProcessorCount;
    int l2CacheSize;
    int maxThreadsPerMultiProcessor;
    int computeMode;
    int clockInstructionRate;
    hipDeviceArch_t arch;
    int concurrentKernels;
    int pciDomainID;
    int pciBusID;
    int pciDeviceID;
    size_t maxSharedMemoryPerMultiProcessor;
    int isMultiGpuBoard;
    int canMapHostMemory;
    int gcnArch;
    char gcnArchName[256];
    int integrated;
    int cooperativeLaunch;
    int cooperativeMultiDeviceLaunch;
    int maxTexture1DLinear;
    int maxTexture1D;
    int maxTexture2D[2];
    int maxTexture3D[3];
    unsigned int *hdpMemFlushCntl;
    unsigned int *hdpRegFlushCntl;
    size_t memPitch;
    size_t textureAlignment;
    size_t texturePitchAlignment;
    int kernelExecTimeoutEnabled;
    int ECCEnabled;
    int tccDriver;
    int cooperativeMultiDeviceUnmatchedFunc;
    int cooperativeMultiDeviceUnmatchedGridDim;
    int cooperativeMultiDeviceUnmatchedBlockDim;
    int cooperativeMultiDeviceUnmatchedSharedMem;
    int isLargeBar;
    int asicRevision;
    int managedMemory;
    int directManagedMemAccessFromHost;
    int concurrentManagedAccess;
    int pageableMemoryAccess;
    int pageableMemoryAccessUsesHostPageTables;
} hipDeviceProp_tR0000;

typedef int hipDevice_t;

typedef struct ihipEvent_t *hipEvent_t;

typedef struct ihipStream_t *hipStream_t;

/**
 * For the use of `hip_runtime.h`, whose `anyroc::Block` is what `block` points to.
 */
typedef struct hipAnyrocLaunch {
    /**
     * 1. A later version may add fields here and to `anyroc::Block`, at the end.
     */
    unsigned int version;
    unsigned int warp_lanes;
    const char *name;
    /**
     * Runs the thread whose three coordinates are given.
     */
    void (*run_thread)(const void *arguments, const void *block, const unsigned int *thread);
    /**
     * Runs a block's threads in order, and stops after one that has waited. It may be null.
     */
    void (*run_block)(const void *arguments, const void *block);
    /**
     * Called once, when the launch has failed or can run no more. It may be null.
     */
    void (*release)(void *arguments);
    /**
     * Null if there was no memory for them.
     */
    void *arguments;
    unsigned int grid[3];
    unsigned int block[3];
    size_t shared_bytes;
    hipStream_t stream;
} hipAnyrocLaunch;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Opens the device, as any other call would. `flags` is 0.
 */
enum hipError_t hipInit(unsigned int flags);

/**
 * Gives `HIP_VERSION`.
 *
 * # Safety
 * `version` is null or valid for one write.
 */
enum hipError_t hipRuntimeGetVersion(int *version);

/**
 * Gives `HIP_VERSION`, whichever driver serves.
 *
 * # Safety
 * `version` is null or valid for one write.
 */
enum hipError_t hipDriverGetVersion(int *version);

/**
 * Gives the number of devices: 0, with `hipErrorNoDevice`, if none can be opened.
 *
 * # Safety
 * `count` is null or valid for one write.
 */
enum hipError_t hipGetDeviceCount(int *count);

/**
 * Gives the ordinal of this thread's device.
 *
 * # Safety
 * `device` is null or valid for one write.
 */
enum hipError_t hipGetDevice(int *device);

/**
 * Chooses this thread's device.
 */
enum hipError_t hipSetDevice(int device);

/**
 * Waits for all work on this thread's device.
 */
enum hipError_t hipDeviceSynchronize(void);

/**
 * Describes a device. This is what `hipGetDeviceProperties` means in source code.
 *
 * # Safety
 * `properties` is null or valid for one write.
 */
enum hipError_t hipGetDevicePropertiesR0600(struct hipDeviceProp_tR0600 *properties,
                                                   int device);

/**
 * Describes a device in the layout of HIP 5.
 *
 * # Safety
 * `properties` is null or valid for one write.
 */
enum hipError_t hipGetDevicePropertiesR0000(struct hipDeviceProp_tR0000 *properties,
                                                   int device);

/**
 * `hipGetDevicePropertiesR0000` under the name that HIP 5 gave it.
 *
 * # Safety
 * `properties` is null or valid for one write.
 */
enum hipError_t hipGetDeviceProperties(struct hipDeviceProp_tR0000 *properties, int device);

/**
 * Gives as much of a device's name as fits, with a terminating zero.
 *
 * # Safety
 * `name` is null or valid for `length` bytes.
 */
enum hipError_t hipDeviceGetName(char *name, int length, hipDevice_t device);

/**
 * Gives the size of a device's memory.
 *
 * # Safety
 * `bytes` is null or valid for one write.
 */
enum hipError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t device);

/**
 * Gives the free and total bytes of this thread's device. Either pointer may be null.
 *
 * # Safety
 * Each pointer is null or valid for one write.
 */
enum hipError_t hipMemGetInfo(size_t *free, size_t *total);

/**
 * Creates an event with `hipEventDefault`.
 *
 * # Safety
 * `event` is null or valid for one write.
 */
enum hipError_t hipEventCreate(hipEvent_t *event);

/**
 * Creates an event.
 *
 * # Safety
 * `event` is null or valid for one write.
 */
enum hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned int flags);

/**
 * Destroys an event, without waiting for it.
 */
enum hipError_t hipEventDestroy(hipEvent_t event);

/**
 * Makes an event stand for all work now in a stream.
 */
enum hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream);

/**
 * Waits for an event. One that was never recorded counts as having happened.
 */
enum hipError_t hipEventSynchronize(hipEvent_t event);

/**
 * Returns `hipErrorNotReady` until an event has happened.
 */
enum hipError_t hipEventQuery(hipEvent_t event);

/**
 * Gives the milliseconds between two recorded events, or `hipErrorNotReady`.
 *
 * # Safety
 * `ms` is null or valid for one write.
 */
enum hipError_t hipEventElapsedTime(float *ms, hipEvent_t start, hipEvent_t stop);

/**
 * For the use of `hip_runtime.h`. Says that the program has kernels that were compiled for the
 * host, so that `ANYROC_DEVICE=auto` takes the CPU.
 */
void hipAnyrocRegisterHostKernels(unsigned int warp_lanes);

/**
 * For the use of `hip_runtime.h`. Queues a kernel that was compiled for the host.
 *
 * # Safety
 * `launch` is null or valid. Its name and functions stay loaded until `release` is called.
 */
enum hipError_t hipAnyrocLaunchHostKernel(const struct hipAnyrocLaunch *launch);

/**
 * Allocates device memory. Zero bytes, or too many, give a null pointer.
 *
 * # Safety
 * `pointer` is null or valid for one write.
 */
enum hipError_t hipMalloc(void **pointer, size_t bytes);

/**
 * Allocates pinned host memory, which the device can reach too.
 *
 * # Safety
 * `pointer` is null or valid for one write.
 */
enum hipError_t hipHostMalloc(void **pointer, size_t bytes, unsigned int flags);

/**
 * Waits for the device, then frees device memory. Null is allowed.
 *
 * # Safety
 * The memory is not used again.
 */
enum hipError_t hipFree(void *pointer);

/**
 * Waits for the device, then frees pinned memory. Null is allowed.
 *
 * # Safety
 * The memory is not used again.
 */
enum hipError_t hipHostFree(void *pointer);

/**
 * Copies in the null stream, and waits.
 *
 * # Safety
 * Host memory is valid for `bytes`; `kind` is initialised, to any value.
 */
enum hipError_t hipMemcpy(void *to, const void *from, size_t bytes, enum hipMemcpyKind kind);

/**
 * Copies in a stream, and waits.
 *
 * # Safety
 * Host memory is valid for `bytes`; `kind` is initialised, to any value.
 */
enum hipError_t hipMemcpyWithStream(void *to,
                                           const void *from,
                                           size_t bytes,
                                           enum hipMemcpyKind kind,
                                           hipStream_t stream);

/**
 * Copies in a stream. Waits only if the host memory is not pinned.
 *
 * # Safety
 * Host memory is valid for `bytes`; `kind` is initialised, to any value.
 */
enum hipError_t hipMemcpyAsync(void *to,
                                      const void *from,
                                      size_t bytes,
                                      enum hipMemcpyKind kind,
                                      hipStream_t stream);

/**
 * Sets device or pinned memory to the low byte of `value` in the null stream, and waits.
 *
 * # Safety
 * Nothing else uses the range meanwhile.
 */
enum hipError_t hipMemset(void *to, int value, size_t bytes);

/**
 * Sets device or pinned memory to the low byte of `value` in a stream.
 *
 * # Safety
 * Nothing else uses the range meanwhile.
 */
enum hipError_t hipMemsetAsync(void *to, int value, size_t bytes, hipStream_t stream);

/**
 * Returns the status of this thread's latest runtime call, and resets it to `hipSuccess`.
 */
enum hipError_t hipGetLastError(void);

/**
 * Returns the status of this thread's latest runtime call.
 */
enum hipError_t hipPeekAtLastError(void);

/**
 * The name of a status, such as "hipErrorOutOfMemory". The text is never freed.
 *
 * # Safety
 * `error` is initialised, to any value.
 */
const char *hipGetErrorName(enum hipError_t error);

/**
 * What a status means, such as "out of memory". The text is never freed.
 *
 * # Safety
 * `error` is initialised, to any value.
 */
const char *hipGetErrorString(enum hipError_t error);

/**
 * Creates a stream with `hipStreamDefault`.
 *
 * # Safety
 * `stream` is null or valid for one write.
 */
enum hipError_t hipStreamCreate(hipStream_t *stream);

/**
 * Creates a stream.
 *
 * # Safety
 * `stream` is null or valid for one write.
 */
enum hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned int flags);

/**
 * Destroys a stream. Work that is already queued still runs.
 */
enum hipError_t hipStreamDestroy(hipStream_t stream);

/**
 * Gives the flags with which a stream was created.
 *
 * # Safety
 * `flags` is null or valid for one write.
 */
enum hipError_t hipStreamGetFlags(hipStream_t stream, unsigned int *flags);

/**
 * Waits for all work in a stream.
 */
enum hipError_t hipStreamSynchronize(hipStream_t stream);

/**
 * Returns `hipErrorNotReady` while a stream has work left.
 */
enum hipError_t hipStreamQuery(hipStream_t stream);

/**
 * Holds later work in a stream until an event has happened. `flags` is 0.
 */
enum hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned int flags);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

/* The end of hip_runtime_api.h: other spellings of the above, and its C++ forms. */

#define hipDeviceProp_t hipDeviceProp_tR0600
#define hipGetDeviceProperties hipGetDevicePropertiesR0600

#define hipErrorMemoryAllocation hipErrorOutOfMemory
#define hipErrorInitializationError hipErrorNotInitialized
#define hipErrorMapBufferObjectFailed hipErrorMapFailed
#define hipErrorInvalidResourceHandle hipErrorInvalidHandle

#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)

#ifdef __cplusplus
extern "C" {
hipError_t hipEventRecord(hipEvent_t, hipStream_t = nullptr);
hipError_t hipMemcpyAsync(void*, const void*, size_t, hipMemcpyKind, hipStream_t = nullptr);
hipError_t hipMemsetAsync(void*, int, size_t, hipStream_t = nullptr);
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned int = 0);
}

/* Some programs include this header inside an extern "C" block of their own. */
extern "C++" {
template <typename T>
inline hipError_t hipMalloc(T** pointer, size_t bytes) {
    return hipMalloc((void**)pointer, bytes);
}

template <typename T>
inline hipError_t hipHostMalloc(T** pointer, size_t bytes,
                                unsigned int flags = hipHostMallocDefault) {
    return hipHostMalloc((void**)pointer, bytes, flags);
}
}
#endif

#endif

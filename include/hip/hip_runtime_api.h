/* Generated from src/abi/hip/ by `make headers`. */
/* clang-format off */

#ifndef ANYROC_HIP_HIP_RUNTIME_API_H
#define ANYROC_HIP_HIP_RUNTIME_API_H

#include <stddef.h>
#include "linker_types.h"
/* The start of hip_runtime_api.h: what its declarations need and Rust cannot spell. */

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Programs count on getting these, as they do from AMD's. */
#ifdef __cplusplus
extern "C++" {
#include <array>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <utility>
}
#endif

#include "hip_vector_types.h"
#include "hip_version.h"

/* There are no textures or surfaces. A program's own headers may still name their handles. */
typedef const struct hipArray* hipArray_const_t;
typedef struct __hip_texture* hipTextureObject_t;
typedef struct __hip_surface* hipSurfaceObject_t;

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


#define hipHostMallocDefault 0

#define hipHostMallocPortable 1

#define hipHostMallocMapped 2

#define hipHostMallocWriteCombined 4

#define hipHostMallocUncached 268435456

#define hipHostMallocNumaUser 536870912

#define hipHostMallocCoherent 1073741824

#define hipHostMallocNonCoherent 2147483648

#define hipHostRegisterDefault 0

#define hipHostRegisterPortable 1

#define hipHostRegisterMapped 2

#define hipHostRegisterIoMemory 4

#define hipHostRegisterReadOnly 8

#define hipExtHostRegisterCoarseGrained 8

#define hipExtHostRegisterUncached 2147483648

#define hipDeviceMallocDefault 0

#define hipDeviceMallocFinegrained 1

#define hipMallocSignalMemory 2

#define hipDeviceMallocUncached 3

#define hipDeviceMallocContiguous 4

#define hipDeviceScheduleAuto 0

#define hipDeviceScheduleSpin 1

#define hipDeviceScheduleYield 2

#define hipDeviceScheduleBlockingSync 4

#define hipDeviceScheduleMask 7

#define hipDeviceMapHost 8

#define hipDeviceLmemResizeToMax 16

#define hipEventDefault 0

#define hipEventBlockingSync 1

#define hipEventDisableTiming 2

#define hipEventInterprocess 4

#define hipEventDisableSystemFence 536870912

#define hipEventReleaseToDevice 1073741824

#define hipEventReleaseToSystem 2147483648

#define hipMemAttachGlobal 1

#define hipMemAttachHost 2

#define hipMemAttachSingle 4

#define hipCpuDeviceId -1

#define hipInvalidDeviceId -2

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

typedef enum hipDeviceAttribute_t {
    hipDeviceAttributeEccEnabled = 0,
    hipDeviceAttributeAccessPolicyMaxWindowSize = 1,
    hipDeviceAttributeAsyncEngineCount = 2,
    hipDeviceAttributeCanMapHostMemory = 3,
    hipDeviceAttributeCanUseHostPointerForRegisteredMem = 4,
    hipDeviceAttributeClockRate = 5,
    hipDeviceAttributeComputeMode = 6,
    hipDeviceAttributeComputePreemptionSupported = 7,
    hipDeviceAttributeConcurrentKernels = 8,
    hipDeviceAttributeConcurrentManagedAccess = 9,
    hipDeviceAttributeCooperativeLaunch = 10,
    hipDeviceAttributeCooperativeMultiDeviceLaunch = 11,
    hipDeviceAttributeDeviceOverlap = 12,
    hipDeviceAttributeDirectManagedMemAccessFromHost = 13,
    hipDeviceAttributeGlobalL1CacheSupported = 14,
    hipDeviceAttributeHostNativeAtomicSupported = 15,
    hipDeviceAttributeIntegrated = 16,
    hipDeviceAttributeIsMultiGpuBoard = 17,
    hipDeviceAttributeKernelExecTimeout = 18,
    hipDeviceAttributeL2CacheSize = 19,
    hipDeviceAttributeLocalL1CacheSupported = 20,
    hipDeviceAttributeLuid = 21,
    hipDeviceAttributeLuidDeviceNodeMask = 22,
    hipDeviceAttributeComputeCapabilityMajor = 23,
    hipDeviceAttributeManagedMemory = 24,
    hipDeviceAttributeMaxBlocksPerMultiProcessor = 25,
    hipDeviceAttributeMaxBlockDimX = 26,
    hipDeviceAttributeMaxBlockDimY = 27,
    hipDeviceAttributeMaxBlockDimZ = 28,
    hipDeviceAttributeMaxGridDimX = 29,
    hipDeviceAttributeMaxGridDimY = 30,
    hipDeviceAttributeMaxGridDimZ = 31,
    hipDeviceAttributeMaxSurface1D = 32,
    hipDeviceAttributeMaxSurface1DLayered = 33,
    hipDeviceAttributeMaxSurface2D = 34,
    hipDeviceAttributeMaxSurface2DLayered = 35,
    hipDeviceAttributeMaxSurface3D = 36,
    hipDeviceAttributeMaxSurfaceCubemap = 37,
    hipDeviceAttributeMaxSurfaceCubemapLayered = 38,
    hipDeviceAttributeMaxTexture1DWidth = 39,
    hipDeviceAttributeMaxTexture1DLayered = 40,
    hipDeviceAttributeMaxTexture1DLinear = 41,
    hipDeviceAttributeMaxTexture1DMipmap = 42,
    hipDeviceAttributeMaxTexture2DWidth = 43,
    hipDeviceAttributeMaxTexture2DHeight = 44,
    hipDeviceAttributeMaxTexture2DGather = 45,
    hipDeviceAttributeMaxTexture2DLayered = 46,
    hipDeviceAttributeMaxTexture2DLinear = 47,
    hipDeviceAttributeMaxTexture2DMipmap = 48,
    hipDeviceAttributeMaxTexture3DWidth = 49,
    hipDeviceAttributeMaxTexture3DHeight = 50,
    hipDeviceAttributeMaxTexture3DDepth = 51,
    hipDeviceAttributeMaxTexture3DAlt = 52,
    hipDeviceAttributeMaxTextureCubemap = 53,
    hipDeviceAttributeMaxTextureCubemapLayered = 54,
    hipDeviceAttributeMaxThreadsDim = 55,
    hipDeviceAttributeMaxThreadsPerBlock = 56,
    hipDeviceAttributeMaxThreadsPerMultiProcessor = 57,
    hipDeviceAttributeMaxPitch = 58,
    hipDeviceAttributeMemoryBusWidth = 59,
    hipDeviceAttributeMemoryClockRate = 60,
    hipDeviceAttributeComputeCapabilityMinor = 61,
    hipDeviceAttributeMultiGpuBoardGroupID = 62,
    hipDeviceAttributeMultiprocessorCount = 63,
    hipDeviceAttributeUnused1 = 64,
    hipDeviceAttributePageableMemoryAccess = 65,
    hipDeviceAttributePageableMemoryAccessUsesHostPageTables = 66,
    hipDeviceAttributePciBusId = 67,
    hipDeviceAttributePciDeviceId = 68,
    hipDeviceAttributePciDomainId = 69,
    hipDeviceAttributePersistingL2CacheMaxSize = 70,
    hipDeviceAttributeMaxRegistersPerBlock = 71,
    hipDeviceAttributeMaxRegistersPerMultiprocessor = 72,
    hipDeviceAttributeReservedSharedMemPerBlock = 73,
    hipDeviceAttributeMaxSharedMemoryPerBlock = 74,
    hipDeviceAttributeSharedMemPerBlockOptin = 75,
    hipDeviceAttributeSharedMemPerMultiprocessor = 76,
    hipDeviceAttributeSingleToDoublePrecisionPerfRatio = 77,
    hipDeviceAttributeStreamPrioritiesSupported = 78,
    hipDeviceAttributeSurfaceAlignment = 79,
    hipDeviceAttributeTccDriver = 80,
    hipDeviceAttributeTextureAlignment = 81,
    hipDeviceAttributeTexturePitchAlignment = 82,
    hipDeviceAttributeTotalConstantMemory = 83,
    hipDeviceAttributeTotalGlobalMem = 84,
    hipDeviceAttributeUnifiedAddressing = 85,
    hipDeviceAttributeUnused2 = 86,
    hipDeviceAttributeWarpSize = 87,
    hipDeviceAttributeMemoryPoolsSupported = 88,
    hipDeviceAttributeVirtualMemoryManagementSupported = 89,
    hipDeviceAttributeHostRegisterSupported = 90,
    hipDeviceAttributeMemoryPoolSupportedHandleTypes = 91,
    hipDeviceAttributeHostNumaId = 92,
    hipDeviceAttributeClockInstructionRate = 10000,
    hipDeviceAttributeUnused3 = 10001,
    hipDeviceAttributeMaxSharedMemoryPerMultiprocessor = 10002,
    hipDeviceAttributeUnused4 = 10003,
    hipDeviceAttributeUnused5 = 10004,
    hipDeviceAttributeHdpMemFlushCntl = 10005,
    hipDeviceAttributeHdpRegFlushCntl = 10006,
    hipDeviceAttributeCooperativeMultiDeviceUnmatchedFunc = 10007,
    hipDeviceAttributeCooperativeMultiDeviceUnmatchedGridDim = 10008,
    hipDeviceAttributeCooperativeMultiDeviceUnmatchedBlockDim = 10009,
    hipDeviceAttributeCooperativeMultiDeviceUnmatchedSharedMem = 10010,
    hipDeviceAttributeIsLargeBar = 10011,
    hipDeviceAttributeAsicRevision = 10012,
    hipDeviceAttributeCanUseStreamWaitValue = 10013,
    hipDeviceAttributeImageSupport = 10014,
    hipDeviceAttributePhysicalMultiProcessorCount = 10015,
    hipDeviceAttributeFineGrainSupport = 10016,
    hipDeviceAttributeWallClockRate = 10017,
    hipDeviceAttributeNumberOfXccs = 10018,
    hipDeviceAttributeMaxAvailableVgprsPerThread = 10019,
    hipDeviceAttributePciChipId = 10020,
} hipDeviceAttribute_t;

/**
 * Whose allocations and waits spoil a capture on a GPU: any thread's, this one's, or nobody's.
 */
typedef enum hipStreamCaptureMode {
    hipStreamCaptureModeGlobal = 0,
    hipStreamCaptureModeThreadLocal = 1,
    hipStreamCaptureModeRelaxed = 2,
} hipStreamCaptureMode;

typedef enum hipStreamCaptureStatus {
    hipStreamCaptureStatusNone = 0,
    hipStreamCaptureStatusActive = 1,
    hipStreamCaptureStatusInvalidated = 2,
} hipStreamCaptureStatus;

typedef enum hipFuncCache_t {
    hipFuncCachePreferNone = 0,
    hipFuncCachePreferShared = 1,
    hipFuncCachePreferL1 = 2,
    hipFuncCachePreferEqual = 3,
} hipFuncCache_t;

typedef enum hipSharedMemConfig {
    hipSharedMemBankSizeDefault = 0,
    hipSharedMemBankSizeFourByte = 1,
    hipSharedMemBankSizeEightByte = 2,
} hipSharedMemConfig;

typedef enum hipLimit_t {
    hipLimitStackSize = 0,
    hipLimitPrintfFifoSize = 1,
    hipLimitMallocHeapSize = 2,
    hipExtLimitScratchMin = 4096,
    hipExtLimitScratchMax = 4097,
    hipExtLimitScratchCurrent = 4098,
    hipLimitRange = 4099,
} hipLimit_t;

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

typedef enum hipGraphExecUpdateResult {
    hipGraphExecUpdateSuccess = 0,
    hipGraphExecUpdateError = 1,
    hipGraphExecUpdateErrorTopologyChanged = 2,
    hipGraphExecUpdateErrorNodeTypeChanged = 3,
    hipGraphExecUpdateErrorFunctionChanged = 4,
    hipGraphExecUpdateErrorParametersChanged = 5,
    hipGraphExecUpdateErrorNotSupported = 6,
    hipGraphExecUpdateErrorUnsupportedFunctionChange = 7,
} hipGraphExecUpdateResult;

typedef enum hipFunction_attribute {
    HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
    HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_NUM_REGS,
    HIP_FUNC_ATTRIBUTE_PTX_VERSION,
    HIP_FUNC_ATTRIBUTE_BINARY_VERSION,
    HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA,
    HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
} hipFunction_attribute;

typedef enum hipFuncAttribute {
    hipFuncAttributeMaxDynamicSharedMemorySize = 8,
    hipFuncAttributePreferredSharedMemoryCarveout = 9,
} hipFuncAttribute;

typedef enum hipDriverProcAddressQueryResult {
    HIP_GET_PROC_ADDRESS_SUCCESS = 0,
    HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND = 1,
    HIP_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT = 2,
} hipDriverProcAddressQueryResult;

typedef enum hipDriverEntryPointQueryResult {
    hipDriverEntryPointSuccess = 0,
    hipDriverEntryPointSymbolNotFound = 1,
    hipDriverEntryPointVersionNotSufficent = 2,
} hipDriverEntryPointQueryResult;

typedef enum hipMemoryAdvise {
    hipMemAdviseSetReadMostly = 1,
    hipMemAdviseUnsetReadMostly = 2,
    hipMemAdviseSetPreferredLocation = 3,
    hipMemAdviseUnsetPreferredLocation = 4,
    hipMemAdviseSetAccessedBy = 5,
    hipMemAdviseUnsetAccessedBy = 6,
    hipMemAdviseSetCoarseGrain = 100,
    hipMemAdviseUnsetCoarseGrain = 101,
} hipMemoryAdvise;

typedef enum hipGraphNodeType {
    hipGraphNodeTypeKernel = 0,
    hipGraphNodeTypeMemcpy = 1,
    hipGraphNodeTypeMemset = 2,
    hipGraphNodeTypeHost = 3,
    hipGraphNodeTypeGraph = 4,
    hipGraphNodeTypeEmpty = 5,
    hipGraphNodeTypeWaitEvent = 6,
    hipGraphNodeTypeEventRecord = 7,
    hipGraphNodeTypeExtSemaphoreSignal = 8,
    hipGraphNodeTypeExtSemaphoreWait = 9,
    hipGraphNodeTypeMemAlloc = 10,
    hipGraphNodeTypeMemFree = 11,
    hipGraphNodeTypeMemcpyFromSymbol = 12,
    hipGraphNodeTypeMemcpyToSymbol = 13,
} hipGraphNodeType;

typedef enum hipMemoryType {
    hipMemoryTypeUnregistered = 0,
    hipMemoryTypeHost = 1,
    hipMemoryTypeDevice = 2,
    hipMemoryTypeManaged = 3,
    hipMemoryTypeArray = 10,
    hipMemoryTypeUnified = 11,
} hipMemoryType;

typedef enum hipPointer_attribute {
    HIP_POINTER_ATTRIBUTE_CONTEXT = 1,
    HIP_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
    HIP_POINTER_ATTRIBUTE_DEVICE_POINTER = 3,
    HIP_POINTER_ATTRIBUTE_HOST_POINTER = 4,
    HIP_POINTER_ATTRIBUTE_P2P_TOKENS = 5,
    HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS = 6,
    HIP_POINTER_ATTRIBUTE_BUFFER_ID = 7,
    HIP_POINTER_ATTRIBUTE_IS_MANAGED = 8,
    HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9,
    HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE = 10,
    HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11,
    HIP_POINTER_ATTRIBUTE_RANGE_SIZE = 12,
    HIP_POINTER_ATTRIBUTE_MAPPED = 13,
    HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES = 14,
    HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE = 15,
    HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS = 16,
    HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE = 17,
} hipPointer_attribute;

typedef enum hipMemAllocationType {
    hipMemAllocationTypeInvalid = 0,
    hipMemAllocationTypePinned = 1,
    hipMemAllocationTypeUncached = 1073741824,
} hipMemAllocationType;

typedef enum hipMemAllocationHandleType {
    hipMemHandleTypeNone = 0,
    hipMemHandleTypePosixFileDescriptor = 1,
} hipMemAllocationHandleType;

typedef enum hipMemLocationType {
    hipMemLocationTypeInvalid = 0,
    hipMemLocationTypeDevice = 1,
    hipMemLocationTypeHost = 2,
    hipMemLocationTypeHostNuma = 3,
    hipMemLocationTypeHostNumaCurrent = 4,
} hipMemLocationType;

/**
 * The first three are an `int`, and the others a `uint64_t`.
 */
typedef enum hipMemPoolAttr {
    hipMemPoolReuseFollowEventDependencies = 1,
    hipMemPoolReuseAllowOpportunistic = 2,
    hipMemPoolReuseAllowInternalDependencies = 3,
    hipMemPoolAttrReleaseThreshold = 4,
    hipMemPoolAttrReservedMemCurrent = 5,
    hipMemPoolAttrReservedMemHigh = 6,
    hipMemPoolAttrUsedMemCurrent = 7,
    hipMemPoolAttrUsedMemHigh = 8,
} hipMemPoolAttr;

/**
 * Textures' arrays, which are not offered.
 */
typedef struct hipArray hipArray;

typedef struct hipGraphExec hipGraphExec;

typedef struct hipGraphNode hipGraphNode;

typedef struct ihipCtx_t ihipCtx_t;

typedef struct ihipEvent_t ihipEvent_t;

typedef struct ihipGraph ihipGraph;

typedef struct ihipMemPoolHandle_t ihipMemPoolHandle_t;

typedef struct ihipModuleSymbol_t ihipModuleSymbol_t;

typedef struct ihipModule_t ihipModule_t;

typedef struct ihipStream_t ihipStream_t;

typedef struct ihipStream_t *hipStream_t;

typedef struct ihipGraph *hipGraph_t;

typedef struct ihipCtx_t *hipCtx_t;

typedef int hipDevice_t;

typedef void *hipDeviceptr_t;

typedef struct hipUUID_t {
    char bytes[16];
} hipUUID_t;

typedef struct hipUUID_t hipUUID;

/**
 * The layout since HIP 6.0.
 */
typedef struct hipDeviceProp_tR0600 {
    char name[256];
    hipUUID uuid;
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

typedef struct ihipEvent_t *hipEvent_t;

typedef struct hipGraphNode *hipGraphNode_t;

typedef struct hipGraphExec *hipGraphExec_t;

/**
 * For the use of `hip_runtime.h`, whose `anyroc::Block` is what `block` points to.
 */
typedef struct hipAnyrocLaunch {
    /**
     * 1 or 2. A later version may add fields here and to `anyroc::Block`, at the end.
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
    /**
     * From version 2 on: the kernel, if `run_thread` finds it among the arguments, or else null.
     */
    const void *pointer;
} hipAnyrocLaunch;

/**
 * Gives the driver's function for a kernel's address, or null.
 */
typedef void *(*hipAnyrocKernelFinder)(const void *kernel);

typedef struct hipKernelNodeParams {
    dim3 blockDim;
    void **extra;
    void *func;
    dim3 gridDim;
    void **kernelParams;
    unsigned int sharedMemBytes;
} hipKernelNodeParams;

typedef struct hipFuncAttributes {
    int binaryVersion;
    int cacheModeCA;
    size_t constSizeBytes;
    size_t localSizeBytes;
    int maxDynamicSharedSizeBytes;
    int maxThreadsPerBlock;
    int numRegs;
    int preferredShmemCarveout;
    int ptxVersion;
    size_t sharedSizeBytes;
} hipFuncAttributes;

typedef struct ihipModuleSymbol_t *hipFunction_t;

typedef struct ihipModule_t *hipModule_t;

typedef struct hipArray *hipArray_t;

/**
 * `x` is in bytes.
 */
typedef struct hipPos {
    size_t x;
    size_t y;
    size_t z;
} hipPos;

typedef struct hipPitchedPtr {
    void *ptr;
    size_t pitch;
    size_t xsize;
    size_t ysize;
} hipPitchedPtr;

/**
 * The width is in bytes.
 */
typedef struct hipExtent {
    size_t width;
    size_t height;
    size_t depth;
} hipExtent;

typedef struct hipMemcpy3DParms {
    hipArray_t srcArray;
    struct hipPos srcPos;
    struct hipPitchedPtr srcPtr;
    hipArray_t dstArray;
    struct hipPos dstPos;
    struct hipPitchedPtr dstPtr;
    struct hipExtent extent;
    enum hipMemcpyKind kind;
} hipMemcpy3DParms;

/**
 * The width is in elements, of 1, 2 or 4 bytes.
 */
typedef struct hipMemsetParams {
    void *dst;
    unsigned int elementSize;
    size_t height;
    size_t pitch;
    unsigned int value;
    size_t width;
} hipMemsetParams;

typedef void (*hipHostFn_t)(void *data);

typedef struct hipHostNodeParams {
    hipHostFn_t fn;
    void *userData;
} hipHostNodeParams;

typedef struct hipPointerAttribute_t {
    enum hipMemoryType type;
    int device;
    void *devicePointer;
    void *hostPointer;
    int isManaged;
    unsigned int allocationFlags;
} hipPointerAttribute_t;

typedef struct ihipMemPoolHandle_t *hipMemPool_t;

typedef struct hipMemLocation {
    enum hipMemLocationType type;
    int id;
} hipMemLocation;

typedef struct hipMemPoolProps {
    enum hipMemAllocationType allocType;
    enum hipMemAllocationHandleType handleTypes;
    struct hipMemLocation location;
    void *win32SecurityAttributes;
    size_t maxSize;
    unsigned char reserved[56];
} hipMemPoolProps;

typedef void (*hipStreamCallback_t)(hipStream_t stream, enum hipError_t status, void *data);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Allocates device memory. Zero bytes, or too many, give a null pointer.
 */
enum hipError_t hipMalloc(void **pointer, size_t bytes);

/**
 * `hipMalloc`, with a hint that only AMD's GPUs could take.
 */
enum hipError_t hipExtMallocWithFlags(void **pointer, size_t bytes, unsigned int flags);

/**
 * Allocates pinned host memory, which the device can reach too.
 */
enum hipError_t hipHostMalloc(void **pointer, size_t bytes, unsigned int flags);

/**
 * Another name for `hipHostMalloc`.
 */
enum hipError_t hipHostAlloc(void **pointer, size_t bytes, unsigned int flags);

/**
 * `hipHostMalloc` without flags.
 */
enum hipError_t hipMallocHost(void **pointer, size_t bytes);

/**
 * Waits for the device, then frees device memory. Null is allowed.
 */
enum hipError_t hipFree(void *pointer);

/**
 * Waits for the device, then frees pinned memory. Null is allowed.
 */
enum hipError_t hipHostFree(void *pointer);

/**
 * Another name for `hipHostFree`.
 */
enum hipError_t hipFreeHost(void *pointer);

/**
 * Pins the program's own memory, and maps it for the device.
 */
enum hipError_t hipHostRegister(void *pointer, size_t bytes, unsigned int flags);

/**
 * Waits for the device, then undoes `hipHostRegister`.
 */
enum hipError_t hipHostUnregister(void *pointer);

/**
 * Gives the address by which kernels reach pinned or registered memory. `flags` is 0.
 */
enum hipError_t hipHostGetDevicePointer(void **on_device, void *pointer, unsigned int flags);

/**
 * Gives the flags with which memory was pinned.
 */
enum hipError_t hipHostGetFlags(unsigned int *flags, void *pointer);

/**
 * Gives one of a device's properties. A size that an `int` cannot hold becomes `INT_MAX`.
 */
enum hipError_t hipDeviceGetAttribute(int *value,
                                             enum hipDeviceAttribute_t attribute,
                                             int device);

/**
 * Starts to record a stream, and any other that waits for an event recorded in it.
 */
enum hipError_t hipStreamBeginCapture(hipStream_t stream, enum hipStreamCaptureMode mode);

/**
 * Gives what was recorded, or null if the capture was spoiled.
 */
enum hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph);

/**
 * Tells whether a stream is being recorded.
 */
enum hipError_t hipStreamIsCapturing(hipStream_t stream,
                                            enum hipStreamCaptureStatus *status);

/**
 * The same, and for an active capture a number that no other has. `id` may be null.
 */
enum hipError_t hipStreamGetCaptureInfo(hipStream_t stream,
                                               enum hipStreamCaptureStatus *status,
                                               unsigned long long *id);

/**
 * Swaps this thread's mode with `mode`.
 */
enum hipError_t hipThreadExchangeStreamCaptureMode(enum hipStreamCaptureMode *mode);

/**
 * Gives a device's context, and pushes it. `flags` are those of `hipSetDeviceFlags`, and not kept.
 */
enum hipError_t hipCtxCreate(hipCtx_t *context, unsigned int flags, hipDevice_t device);

/**
 * Pops a context if it is on top. What was made on its device stays.
 */
enum hipError_t hipCtxDestroy(hipCtx_t context);

/**
 * Puts a context on top of this thread's stack, and selects its device.
 */
enum hipError_t hipCtxPushCurrent(hipCtx_t context);

/**
 * Takes the top one off. `context` may be null.
 */
enum hipError_t hipCtxPopCurrent(hipCtx_t *context);

/**
 * Replaces the top one, or takes it off if `context` is null.
 */
enum hipError_t hipCtxSetCurrent(hipCtx_t context);

/**
 * Gives the context of this thread's device.
 */
enum hipError_t hipCtxGetCurrent(hipCtx_t *context);

/**
 * Gives `HIP_VERSION`.
 */
enum hipError_t hipCtxGetApiVersion(hipCtx_t context, unsigned int *version);

/**
 * As `hipDeviceEnablePeerAccess`.
 */
enum hipError_t hipCtxEnablePeerAccess(hipCtx_t peer, unsigned int flags);

/**
 * As `hipDeviceDisablePeerAccess`.
 */
enum hipError_t hipCtxDisablePeerAccess(hipCtx_t peer);

/**
 * As `hipGetDevice`.
 */
enum hipError_t hipCtxGetDevice(hipDevice_t *device);

/**
 * As `hipDeviceSynchronize`.
 */
enum hipError_t hipCtxSynchronize(void);

/**
 * As `hipGetDeviceFlags`.
 */
enum hipError_t hipCtxGetFlags(unsigned int *flags);

/**
 * As `hipDeviceGetCacheConfig`.
 */
enum hipError_t hipCtxGetCacheConfig(enum hipFuncCache_t *preference);

/**
 * As `hipDeviceSetCacheConfig`.
 */
enum hipError_t hipCtxSetCacheConfig(enum hipFuncCache_t preference);

/**
 * As `hipDeviceGetSharedMemConfig`.
 */
enum hipError_t hipCtxGetSharedMemConfig(enum hipSharedMemConfig *width);

/**
 * As `hipDeviceSetSharedMemConfig`.
 */
enum hipError_t hipCtxSetSharedMemConfig(enum hipSharedMemConfig width);

/**
 * Gives a device's context, and leaves the current one as it is.
 */
enum hipError_t hipDevicePrimaryCtxRetain(hipCtx_t *context, hipDevice_t device);

/**
 * Checks the ordinal. A context lasts as long as the process.
 */
enum hipError_t hipDevicePrimaryCtxRelease(hipDevice_t device);

/**
 * Checks the ordinal. As in AMD's runtime, only `hipDeviceReset` destroys anything.
 */
enum hipError_t hipDevicePrimaryCtxReset(hipDevice_t device);

/**
 * `hipSetDeviceFlags` for any device.
 */
enum hipError_t hipDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned int flags);

/**
 * Gives a device's flags, and 1, since its context is always active. Either pointer may be null.
 */
enum hipError_t hipDevicePrimaryCtxGetState(hipDevice_t device,
                                                   unsigned int *flags,
                                                   int *active);

/**
 * Destroys all that the process has on this thread's device.
 */
enum hipError_t hipDeviceReset(void);

/**
 * Gives a limit, in bytes.
 */
enum hipError_t hipDeviceGetLimit(size_t *bytes, enum hipLimit_t limit);

/**
 * Sets a limit. A GPU may round it.
 */
enum hipError_t hipDeviceSetLimit(enum hipLimit_t limit, size_t bytes);

/**
 * Keeps a hint on how the host should wait.
 */
enum hipError_t hipSetDeviceFlags(unsigned int flags);

/**
 * Gives what `hipSetDeviceFlags` was given.
 */
enum hipError_t hipGetDeviceFlags(unsigned int *flags);

/**
 * Keeps a hint on how to divide fast memory.
 */
enum hipError_t hipDeviceSetCacheConfig(enum hipFuncCache_t preference);

/**
 * Gives what `hipDeviceSetCacheConfig` was given.
 */
enum hipError_t hipDeviceGetCacheConfig(enum hipFuncCache_t *preference);

/**
 * Checks a hint on the width of shared memory's banks, which no device can change.
 */
enum hipError_t hipDeviceSetSharedMemConfig(enum hipSharedMemConfig width);

/**
 * Gives the width of shared memory's banks.
 */
enum hipError_t hipDeviceGetSharedMemConfig(enum hipSharedMemConfig *width);

/**
 * Copies in the null stream, and waits.
 */
enum hipError_t hipMemcpy(void *to, const void *from, size_t bytes, enum hipMemcpyKind kind);

/**
 * Copies in a stream. Waits only if the host memory is not pinned.
 */
enum hipError_t hipMemcpyAsync(void *to,
                                      const void *from,
                                      size_t bytes,
                                      enum hipMemcpyKind kind,
                                      hipStream_t stream);

/**
 * Copies in a stream, and waits.
 */
enum hipError_t hipMemcpyWithStream(void *to,
                                           const void *from,
                                           size_t bytes,
                                           enum hipMemcpyKind kind,
                                           hipStream_t stream);

/**
 * Copies from the host to a device, and waits.
 */
enum hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void *from, size_t bytes);

/**
 * `hipMemcpyHtoD` in a stream.
 */
enum hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to,
                                          const void *from,
                                          size_t bytes,
                                          hipStream_t stream);

/**
 * Copies from a device to the host, and waits.
 */
enum hipError_t hipMemcpyDtoH(void *to, hipDeviceptr_t from, size_t bytes);

/**
 * `hipMemcpyDtoH` in a stream.
 */
enum hipError_t hipMemcpyDtoHAsync(void *to,
                                          hipDeviceptr_t from,
                                          size_t bytes,
                                          hipStream_t stream);

/**
 * Copies within or between devices, and waits.
 */
enum hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes);

/**
 * `hipMemcpyDtoD` in a stream.
 */
enum hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to,
                                          hipDeviceptr_t from,
                                          size_t bytes,
                                          hipStream_t stream);

/**
 * Opens the device, as any other call would. `flags` is 0.
 */
enum hipError_t hipInit(unsigned int flags);

/**
 * Gives `HIP_VERSION`.
 */
enum hipError_t hipRuntimeGetVersion(int *version);

/**
 * Gives `HIP_VERSION`, whichever driver serves.
 */
enum hipError_t hipDriverGetVersion(int *version);

/**
 * Gives the number of devices: 0, with `hipErrorNoDevice`, if none can be opened.
 */
enum hipError_t hipGetDeviceCount(int *count);

/**
 * Gives the ordinal of this thread's device.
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
 */
enum hipError_t hipGetDevicePropertiesR0600(struct hipDeviceProp_tR0600 *properties,
                                                   int device);

/**
 * Describes a device in the layout of HIP 5.
 */
enum hipError_t hipGetDevicePropertiesR0000(struct hipDeviceProp_tR0000 *properties,
                                                   int device);

/**
 * `hipGetDevicePropertiesR0000` under the name that HIP 5 gave it.
 */
enum hipError_t hipGetDeviceProperties(struct hipDeviceProp_tR0000 *properties, int device);

/**
 * Gives as much of a device's name as fits, with a terminating zero.
 */
enum hipError_t hipDeviceGetName(char *name, int length, hipDevice_t device);

/**
 * Gives the device with an ordinal, which is that ordinal.
 */
enum hipError_t hipDeviceGet(hipDevice_t *device, int ordinal);

/**
 * Gives the two parts of a device's compute capability.
 */
enum hipError_t hipDeviceComputeCapability(int *major, int *minor, hipDevice_t device);

/**
 * Gives a device's unique identifier.
 */
enum hipError_t hipDeviceGetUuid(hipUUID *uuid, hipDevice_t device);

/**
 * Gives a device's address in the form `0000:c1:00.0`.
 */
enum hipError_t hipDeviceGetPCIBusId(char *text, int length, int device);

/**
 * Finds the device with an address such as `0000:c1:00.0`.
 */
enum hipError_t hipDeviceGetByPCIBusId(int *device, const char *text);

/**
 * Gives the size of a device's memory.
 */
enum hipError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t device);

/**
 * Gives the free and total bytes of this thread's device. Either pointer may be null.
 */
enum hipError_t hipMemGetInfo(size_t *free, size_t *total);

/**
 * Creates an event with `hipEventDefault`.
 */
enum hipError_t hipEventCreate(hipEvent_t *event);

/**
 * Creates an event.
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
 * Holds later work in a stream until an event has happened. `flags` is 0.
 */
enum hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned int flags);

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
 */
enum hipError_t hipEventElapsedTime(float *ms, hipEvent_t start, hipEvent_t stop);

/**
 * Sets memory to the low byte of `value`, and waits.
 */
enum hipError_t hipMemset(void *to, int value, size_t bytes);

/**
 * `hipMemset` in a stream.
 */
enum hipError_t hipMemsetAsync(void *to, int value, size_t bytes, hipStream_t stream);

/**
 * Sets `count` bytes, and waits.
 */
enum hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count);

/**
 * `hipMemsetD8` in a stream.
 */
enum hipError_t hipMemsetD8Async(hipDeviceptr_t to,
                                        unsigned char value,
                                        size_t count,
                                        hipStream_t stream);

/**
 * Sets `count` 16-bit words, and waits.
 */
enum hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count);

/**
 * `hipMemsetD16` in a stream.
 */
enum hipError_t hipMemsetD16Async(hipDeviceptr_t to,
                                         unsigned short value,
                                         size_t count,
                                         hipStream_t stream);

/**
 * Sets `count` 32-bit words, and waits.
 */
enum hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count);

/**
 * `hipMemsetD32` in a stream.
 */
enum hipError_t hipMemsetD32Async(hipDeviceptr_t to,
                                         int value,
                                         size_t count,
                                         hipStream_t stream);

/**
 * Creates an empty graph. `flags` is 0.
 */
enum hipError_t hipGraphCreate(hipGraph_t *graph, unsigned int flags);

/**
 * Copies a graph.
 */
enum hipError_t hipGraphClone(hipGraph_t *copy, hipGraph_t graph);

/**
 * Destroys a graph. Executables that were made from it still work.
 */
enum hipError_t hipGraphDestroy(hipGraph_t graph);

/**
 * Lists up to `*count` nodes, or with a null list counts them.
 */
enum hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count);

/**
 * The same for the nodes that come after no other.
 */
enum hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count);

/**
 * The same for the nodes that come directly before one.
 */
enum hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node,
                                                   hipGraphNode_t *nodes,
                                                   size_t *count);

/**
 * The same for the nodes that come directly after one.
 */
enum hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node,
                                                     hipGraphNode_t *nodes,
                                                     size_t *count);

/**
 * The same for both ends of each edge.
 */
enum hipError_t hipGraphGetEdges(hipGraph_t graph,
                                        hipGraphNode_t *from,
                                        hipGraphNode_t *to,
                                        size_t *count);

/**
 * Puts each node of `to` after its partner in `from`.
 */
enum hipError_t hipGraphAddDependencies(hipGraph_t graph,
                                               const hipGraphNode_t *from,
                                               const hipGraphNode_t *to,
                                               size_t count);

/**
 * Undoes `hipGraphAddDependencies`.
 */
enum hipError_t hipGraphRemoveDependencies(hipGraph_t graph,
                                                  const hipGraphNode_t *from,
                                                  const hipGraphNode_t *to,
                                                  size_t count);

/**
 * Makes a graph ready to launch. A reason for failing goes to `ANYROC_LOG`, not to `log`.
 */
enum hipError_t hipGraphInstantiate(hipGraphExec_t *executable,
                                           hipGraph_t graph,
                                           hipGraphNode_t *culprit,
                                           char *log,
                                           size_t log_bytes);

/**
 * Makes a graph ready to launch. Of the flags, the first and the last are allowed.
 */
enum hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable,
                                                    hipGraph_t graph,
                                                    unsigned long long flags);

/**
 * Checks its arguments. The first launch uploads what it needs.
 */
enum hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t stream);

/**
 * Runs a graph in a stream.
 */
enum hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream);

/**
 * Gives an executable the parameters of a graph that has the same shape.
 */
enum hipError_t hipGraphExecUpdate(hipGraphExec_t executable,
                                          hipGraph_t graph,
                                          hipGraphNode_t *culprit,
                                          enum hipGraphExecUpdateResult *result);

/**
 * Destroys an executable. A launch that is already queued still runs.
 */
enum hipError_t hipGraphExecDestroy(hipGraphExec_t executable);

/**
 * For the use of `hip_runtime.h`. Says that the program has kernels that were compiled for the
 * host, so that `ANYROC_DEVICE=auto` takes the CPU.
 */
void hipAnyrocRegisterHostKernels(unsigned int warp_lanes);

/**
 * For the use of `hip_runtime.h`. Tells how to launch a kernel by its address, until it is
 * withdrawn, with `is_loaded` 0.
 *
 * # Safety
 * `entry` is null or an `anyroc::Export`, which lasts until then.
 */
void hipAnyrocRegisterKernel(const void *entry, unsigned int warp_lanes, int is_loaded);

/**
 * For the use of `hip_runtime.h`. Queues a kernel that was compiled for the host.
 *
 * # Safety
 * `launch` is null or valid. Its name and functions stay loaded until `release` is called.
 */
enum hipError_t hipAnyrocLaunchHostKernel(const struct hipAnyrocLaunch *launch);

/**
 * For the use of `hip_runtime.h`. A new `__shared__` array, which lasts as long as the calling thread.
 */
void *hipAnyrocSharedArray(size_t bytes);

/**
 * For the use of `hip_runtime.h`. The dynamic shared memory of the blocks that this thread runs.
 */
void *hipAnyrocDynamicShared(void);

/**
 * For the use of `hip_runtime.h` under nvcc, whose kernels only CUDA's runtime knows. A finder is
 * asked until it is withdrawn, with `is_loaded` 0.
 */
void hipAnyrocRegisterKernelFinder(hipAnyrocKernelFinder finder, int is_loaded);

/**
 * Launches a kernel, given the address of each argument. The bare address of one that was compiled
 * for the host without hipcc does not tell its parameters, and gives `hipErrorInvalidDeviceFunction`.
 */
enum hipError_t hipLaunchKernel(const void *kernel,
                                       dim3 grid,
                                       dim3 block,
                                       void **listed,
                                       size_t shared_bytes,
                                       hipStream_t stream);

/**
 * Adds a launch, with a copy of its arguments.
 */
enum hipError_t hipGraphAddKernelNode(hipGraphNode_t *node,
                                             hipGraph_t graph,
                                             const hipGraphNode_t *after,
                                             size_t count,
                                             const struct hipKernelNodeParams *launch);

/**
 * Changes a node to what `hipGraphAddKernelNode` would make.
 */
enum hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node,
                                                   const struct hipKernelNodeParams *launch);

/**
 * The same in an executable alone.
 */
enum hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable,
                                                       hipGraphNode_t node,
                                                       const struct hipKernelNodeParams *launch);

/**
 * Gives what a kernel needs and allows.
 */
enum hipError_t hipFuncGetAttributes(struct hipFuncAttributes *attributes,
                                            const void *kernel);

/**
 * Gives one of them for a module's function.
 */
enum hipError_t hipFuncGetAttribute(int *value,
                                           enum hipFunction_attribute attribute,
                                           hipFunction_t function);

/**
 * Sets a kernel's most dynamic shared memory, in bytes, or its share of fast memory, in percent.
 */
enum hipError_t hipFuncSetAttribute(const void *kernel,
                                           enum hipFuncAttribute attribute,
                                           int value);

/**
 * Checks a hint on how to divide fast memory for a kernel, and leaves that to the device.
 */
enum hipError_t hipFuncSetCacheConfig(const void *kernel, enum hipFuncCache_t preference);

/**
 * Gives how many blocks of a kernel one processor holds at a time.
 */
enum hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks,
                                                                    const void *kernel,
                                                                    int threads,
                                                                    size_t shared_bytes);

/**
 * The same for a module's function.
 */
enum hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks,
                                                                          hipFunction_t function,
                                                                          int threads,
                                                                          size_t shared_bytes);

/**
 * Gives the block that keeps the most threads on a processor, and the least grid that fills the
 * device with it. `most_threads` is 0 for no limit.
 */
enum hipError_t hipOccupancyMaxPotentialBlockSize(int *grid,
                                                         int *block,
                                                         const void *kernel,
                                                         size_t shared_bytes,
                                                         int most_threads);

/**
 * The same for a module's function.
 */
enum hipError_t hipModuleOccupancyMaxPotentialBlockSize(int *grid,
                                                               int *block,
                                                               hipFunction_t function,
                                                               size_t shared_bytes,
                                                               int most_threads);

/**
 * Finds a function as it is in HIP `version`, which is 100 * major + minor. One that is not
 * implemented is not found. `flags` is 0, and `outcome` may be null.
 */
enum hipError_t hipGetProcAddress(const char *symbol,
                                         void **function,
                                         int version,
                                         unsigned long flags,
                                         enum hipDriverProcAddressQueryResult *outcome);

/**
 * The same for this release. `flags` is 0, or 1 for the legacy null stream, which is the default.
 */
enum hipError_t hipGetDriverEntryPoint(const char *symbol,
                                              void **function,
                                              unsigned long long flags,
                                              enum hipDriverEntryPointQueryResult *outcome);

/**
 * Allocates managed memory, which `hipFree` frees.
 */
enum hipError_t hipMallocManaged(void **pointer, size_t bytes, unsigned int flags);

/**
 * Moves managed memory to a device, or to `hipCpuDeviceId`, in a stream.
 */
enum hipError_t hipMemPrefetchAsync(const void *start,
                                           size_t bytes,
                                           int device,
                                           hipStream_t stream);

/**
 * Says how managed memory will be used.
 */
enum hipError_t hipMemAdvise(const void *start,
                                    size_t bytes,
                                    enum hipMemoryAdvise advice,
                                    int device);

/**
 * Checks a hint on who will use managed memory. Every stream and the host always may.
 */
enum hipError_t hipStreamAttachMemAsync(hipStream_t stream,
                                               void *start,
                                               size_t bytes,
                                               unsigned int flags);

/**
 * Loads code from `hiprtcGetCode`. On NVIDIA it may also be a cubin, a fat binary or PTX.
 */
enum hipError_t hipModuleLoadData(hipModule_t *module, const void *image);

/**
 * The same. As in AMD's runtime, the options are ignored.
 */
enum hipError_t hipModuleLoadDataEx(hipModule_t *module,
                                           const void *image,
                                           unsigned int option_count,
                                           hipJitOption *options,
                                           void **values);

/**
 * The same from a file.
 */
enum hipError_t hipModuleLoad(hipModule_t *module, const char *path);

/**
 * Waits for the device, then unloads a module and its functions.
 */
enum hipError_t hipModuleUnload(hipModule_t module);

/**
 * Finds a kernel by its `extern "C"` name, or by one from `hiprtcGetLoweredName`.
 */
enum hipError_t hipModuleGetFunction(hipFunction_t *function,
                                            hipModule_t module,
                                            const char *name);

/**
 * Finds a variable in the same way. Either result may be null.
 */
enum hipError_t hipModuleGetGlobal(hipDeviceptr_t *address,
                                          size_t *bytes,
                                          hipModule_t module,
                                          const char *name);

/**
 * Launches a module's kernel. Either `listed` has the address of each argument, or `extra` names
 * a buffer that holds them as a C structure would.
 */
enum hipError_t hipModuleLaunchKernel(hipFunction_t function,
                                             unsigned int grid_x,
                                             unsigned int grid_y,
                                             unsigned int grid_z,
                                             unsigned int block_x,
                                             unsigned int block_y,
                                             unsigned int block_z,
                                             unsigned int shared_bytes,
                                             hipStream_t stream,
                                             void **listed,
                                             void **extra);

/**
 * Adds a copy of a box.
 */
enum hipError_t hipGraphAddMemcpyNode(hipGraphNode_t *node,
                                             hipGraph_t graph,
                                             const hipGraphNode_t *after,
                                             size_t count,
                                             const struct hipMemcpy3DParms *copy);

/**
 * Changes a node to what `hipGraphAddMemcpyNode` would make.
 */
enum hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t node,
                                                   const struct hipMemcpy3DParms *copy);

/**
 * The same in an executable alone.
 */
enum hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t executable,
                                                       hipGraphNode_t node,
                                                       const struct hipMemcpy3DParms *copy);

/**
 * Adds a copy.
 */
enum hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t *node,
                                               hipGraph_t graph,
                                               const hipGraphNode_t *after,
                                               size_t count,
                                               void *to,
                                               const void *from,
                                               size_t bytes,
                                               enum hipMemcpyKind kind);

/**
 * Changes a node to what `hipGraphAddMemcpyNode1D` would make.
 */
enum hipError_t hipGraphMemcpyNodeSetParams1D(hipGraphNode_t node,
                                                     void *to,
                                                     const void *from,
                                                     size_t bytes,
                                                     enum hipMemcpyKind kind);

/**
 * The same in an executable alone.
 */
enum hipError_t hipGraphExecMemcpyNodeSetParams1D(hipGraphExec_t executable,
                                                         hipGraphNode_t node,
                                                         void *to,
                                                         const void *from,
                                                         size_t bytes,
                                                         enum hipMemcpyKind kind);

/**
 * Adds a fill.
 */
enum hipError_t hipGraphAddMemsetNode(hipGraphNode_t *node,
                                             hipGraph_t graph,
                                             const hipGraphNode_t *after,
                                             size_t count,
                                             const struct hipMemsetParams *fill);

/**
 * Changes a node to what `hipGraphAddMemsetNode` would make.
 */
enum hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t node,
                                                   const struct hipMemsetParams *fill);

/**
 * The same in an executable alone.
 */
enum hipError_t hipGraphExecMemsetNodeSetParams(hipGraphExec_t executable,
                                                       hipGraphNode_t node,
                                                       const struct hipMemsetParams *fill);

/**
 * Adds a call of a host function.
 */
enum hipError_t hipGraphAddHostNode(hipGraphNode_t *node,
                                           hipGraph_t graph,
                                           const hipGraphNode_t *after,
                                           size_t count,
                                           const struct hipHostNodeParams *call);

/**
 * Changes a node to what `hipGraphAddHostNode` would make.
 */
enum hipError_t hipGraphHostNodeSetParams(hipGraphNode_t node,
                                                 const struct hipHostNodeParams *call);

/**
 * The same in an executable alone.
 */
enum hipError_t hipGraphExecHostNodeSetParams(hipGraphExec_t executable,
                                                     hipGraphNode_t node,
                                                     const struct hipHostNodeParams *call);

/**
 * Adds a node that only orders others.
 */
enum hipError_t hipGraphAddEmptyNode(hipGraphNode_t *node,
                                            hipGraph_t graph,
                                            const hipGraphNode_t *after,
                                            size_t count);

/**
 * Adds a copy of another graph.
 */
enum hipError_t hipGraphAddChildGraphNode(hipGraphNode_t *node,
                                                 hipGraph_t graph,
                                                 const hipGraphNode_t *after,
                                                 size_t count,
                                                 hipGraph_t child);

/**
 * Adds the recording of an event.
 */
enum hipError_t hipGraphAddEventRecordNode(hipGraphNode_t *node,
                                                  hipGraph_t graph,
                                                  const hipGraphNode_t *after,
                                                  size_t count,
                                                  hipEvent_t event);

/**
 * Adds a wait for an event.
 */
enum hipError_t hipGraphAddEventWaitNode(hipGraphNode_t *node,
                                                hipGraph_t graph,
                                                const hipGraphNode_t *after,
                                                size_t count,
                                                hipEvent_t event);

/**
 * Gives the kind of a node.
 */
enum hipError_t hipGraphNodeGetType(hipGraphNode_t node, enum hipGraphNodeType *kind);

/**
 * Removes a node and its edges.
 */
enum hipError_t hipGraphDestroyNode(hipGraphNode_t node);

/**
 * Gives 1 if `device` can use `peer`'s memory. No device is its own peer.
 */
enum hipError_t hipDeviceCanAccessPeer(int *can, int device, int peer);

/**
 * Lets this thread's device use a peer's memory. `flags` is 0.
 */
enum hipError_t hipDeviceEnablePeerAccess(int peer, unsigned int flags);

/**
 * Undoes `hipDeviceEnablePeerAccess`.
 */
enum hipError_t hipDeviceDisablePeerAccess(int peer);

/**
 * Copies between devices, with peer access or without, and waits.
 */
enum hipError_t hipMemcpyPeer(void *to,
                                     int to_device,
                                     const void *from,
                                     int from_device,
                                     size_t bytes);

/**
 * `hipMemcpyPeer` in a stream.
 */
enum hipError_t hipMemcpyPeerAsync(void *to,
                                          int to_device,
                                          const void *from,
                                          int from_device,
                                          size_t bytes,
                                          hipStream_t stream);

/**
 * Allocates `height` aligned rows of at least `width` bytes.
 */
enum hipError_t hipMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height);

/**
 * Allocates slices of aligned rows.
 */
enum hipError_t hipMalloc3D(struct hipPitchedPtr *memory, struct hipExtent size);

/**
 * Copies `height` rows of `width` bytes, and waits.
 */
enum hipError_t hipMemcpy2D(void *to,
                                   size_t to_pitch,
                                   const void *from,
                                   size_t from_pitch,
                                   size_t width,
                                   size_t height,
                                   enum hipMemcpyKind kind);

/**
 * `hipMemcpy2D` in a stream.
 */
enum hipError_t hipMemcpy2DAsync(void *to,
                                        size_t to_pitch,
                                        const void *from,
                                        size_t from_pitch,
                                        size_t width,
                                        size_t height,
                                        enum hipMemcpyKind kind,
                                        hipStream_t stream);

/**
 * Copies a box, and waits.
 */
enum hipError_t hipMemcpy3D(const struct hipMemcpy3DParms *copy);

/**
 * `hipMemcpy3D` in a stream.
 */
enum hipError_t hipMemcpy3DAsync(const struct hipMemcpy3DParms *copy, hipStream_t stream);

/**
 * Sets `height` rows of `width` bytes, and waits.
 */
enum hipError_t hipMemset2D(void *to, size_t pitch, int value, size_t width, size_t height);

/**
 * `hipMemset2D` in a stream.
 */
enum hipError_t hipMemset2DAsync(void *to,
                                        size_t pitch,
                                        int value,
                                        size_t width,
                                        size_t height,
                                        hipStream_t stream);

/**
 * Sets the bytes of a box, and waits.
 */
enum hipError_t hipMemset3D(struct hipPitchedPtr to, int value, struct hipExtent size);

/**
 * `hipMemset3D` in a stream.
 */
enum hipError_t hipMemset3DAsync(struct hipPitchedPtr to,
                                        int value,
                                        struct hipExtent size,
                                        hipStream_t stream);

/**
 * Describes an address. One that the runtime does not know is `hipMemoryTypeUnregistered`.
 */
enum hipError_t hipPointerGetAttributes(struct hipPointerAttribute_t *attributes,
                                               const void *pointer);

/**
 * Gives an address, a `bool` (MAPPED, IS_MANAGED) or else, as AMD's runtime does, 32 bits.
 */
enum hipError_t hipPointerGetAttribute(void *value,
                                              enum hipPointer_attribute attribute,
                                              hipDeviceptr_t pointer);

/**
 * Gives the start and size of the allocation that holds an address. Either may be null.
 */
enum hipError_t hipMemGetAddressRange(hipDeviceptr_t *start,
                                             size_t *bytes,
                                             hipDeviceptr_t pointer);

/**
 * Gives the size of the allocation that holds an address.
 */
enum hipError_t hipMemPtrGetInfo(void *pointer, size_t *bytes);

/**
 * Allocates from the current pool of the stream's device, for work queued from now on.
 */
enum hipError_t hipMallocAsync(void **pointer, size_t bytes, hipStream_t stream);

/**
 * `hipMallocAsync` from a given pool.
 */
enum hipError_t hipMallocFromPoolAsync(void **pointer,
                                              size_t bytes,
                                              hipMemPool_t pool,
                                              hipStream_t stream);

/**
 * Frees device memory after the work now in a stream. Null is allowed.
 */
enum hipError_t hipFreeAsync(void *pointer, hipStream_t stream);

/**
 * Gives the pool that a device starts with.
 */
enum hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *pool, int device);

/**
 * Gives the pool that `hipMallocAsync` uses.
 */
enum hipError_t hipDeviceGetMemPool(hipMemPool_t *pool, int device);

/**
 * Chooses the pool that `hipMallocAsync` uses.
 */
enum hipError_t hipDeviceSetMemPool(int device, hipMemPool_t pool);

/**
 * Creates a pool on a device. It has no greatest size, and is not shared between processes.
 */
enum hipError_t hipMemPoolCreate(hipMemPool_t *pool,
                                        const struct hipMemPoolProps *properties);

/**
 * Destroys a pool. What was allocated from it stays valid.
 */
enum hipError_t hipMemPoolDestroy(hipMemPool_t pool);

/**
 * Gives back unused memory, down to `kept_bytes`.
 */
enum hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t kept_bytes);

/**
 * Gives an attribute of a pool.
 */
enum hipError_t hipMemPoolGetAttribute(hipMemPool_t pool,
                                              enum hipMemPoolAttr attribute,
                                              void *value);

/**
 * Sets an attribute of a pool.
 */
enum hipError_t hipMemPoolSetAttribute(hipMemPool_t pool,
                                              enum hipMemPoolAttr attribute,
                                              void *value);

/**
 * Returns this thread's latest failure, and forgets it.
 */
enum hipError_t hipGetLastError(void);

/**
 * Returns this thread's latest failure.
 */
enum hipError_t hipPeekAtLastError(void);

/**
 * `hipGetLastError` as HIP 6 has it: the status of this thread's latest call, which it resets.
 */
enum hipError_t hipExtGetLastError(void);

/**
 * The name of a status, such as "hipErrorOutOfMemory". The text is never freed.
 */
const char *hipGetErrorName(enum hipError_t error);

/**
 * What a status means, such as "out of memory". The text is never freed.
 */
const char *hipGetErrorString(enum hipError_t error);

/**
 * Creates a stream with `hipStreamDefault`.
 */
enum hipError_t hipStreamCreate(hipStream_t *stream);

/**
 * Creates a stream.
 */
enum hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned int flags);

/**
 * Creates a stream. A priority outside the device's range becomes the nearest within it.
 */
enum hipError_t hipStreamCreateWithPriority(hipStream_t *stream,
                                                   unsigned int flags,
                                                   int priority);

/**
 * Gives the range of priorities, where the greatest is the smallest number. Either may be null.
 */
enum hipError_t hipDeviceGetStreamPriorityRange(int *least, int *greatest);

/**
 * Destroys a stream. Work that is already queued still runs.
 */
enum hipError_t hipStreamDestroy(hipStream_t stream);

/**
 * Gives the flags with which a stream was created.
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
 * Gives a stream's priority.
 */
enum hipError_t hipStreamGetPriority(hipStream_t stream, int *priority);

/**
 * Gives the ordinal of a stream's device.
 */
enum hipError_t hipStreamGetDevice(hipStream_t stream, int *device);

/**
 * Returns the ordinal of a stream's device, or -1 for a stream that is not valid.
 */
int hipGetStreamDeviceId(hipStream_t stream);

/**
 * Calls a function on the host in stream order. It may not call the runtime.
 */
enum hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data);

/**
 * Like `hipLaunchHostFunc`, but it cannot be captured. `flags` is 0.
 */
enum hipError_t hipStreamAddCallback(hipStream_t stream,
                                            hipStreamCallback_t callback,
                                            void *data,
                                            unsigned int flags);

/**
 * Gives a variable's address on the device.
 */
enum hipError_t hipGetSymbolAddress(void **address, const void *symbol);

/**
 * Fails, since an address does not tell a variable's size. The C++ form of `hip_runtime.h` works.
 */
enum hipError_t hipGetSymbolSize(size_t *bytes, const void *symbol);

/**
 * Copies into a variable, and waits.
 */
enum hipError_t hipMemcpyToSymbol(const void *symbol,
                                         const void *from,
                                         size_t bytes,
                                         size_t offset,
                                         enum hipMemcpyKind kind);

/**
 * `hipMemcpyToSymbol` in a stream.
 */
enum hipError_t hipMemcpyToSymbolAsync(const void *symbol,
                                              const void *from,
                                              size_t bytes,
                                              size_t offset,
                                              enum hipMemcpyKind kind,
                                              hipStream_t stream);

/**
 * Copies out of a variable, and waits.
 */
enum hipError_t hipMemcpyFromSymbol(void *to,
                                           const void *symbol,
                                           size_t bytes,
                                           size_t offset,
                                           enum hipMemcpyKind kind);

/**
 * `hipMemcpyFromSymbol` in a stream.
 */
enum hipError_t hipMemcpyFromSymbolAsync(void *to,
                                                const void *symbol,
                                                size_t bytes,
                                                size_t offset,
                                                enum hipMemcpyKind kind,
                                                hipStream_t stream);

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

#define hipDeviceAttributePciDomainID hipDeviceAttributePciDomainId
#define hipMemLocationTypeNone hipMemLocationTypeInvalid

#define hipHostAllocUncached hipHostMallocUncached
#define hipHostAllocDefault hipHostMallocDefault
#define hipHostAllocPortable hipHostMallocPortable
#define hipHostAllocMapped hipHostMallocMapped
#define hipHostAllocWriteCombined hipHostMallocWriteCombined

#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void*)1)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void*)2)
#define HIP_LAUNCH_PARAM_END ((void*)3)

#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)

enum hipComputeMode {
    hipComputeModeDefault,
    hipComputeModeExclusive,
    hipComputeModeProhibited,
    hipComputeModeExclusiveProcess
};

static inline hipExtent make_hipExtent(size_t width, size_t height, size_t depth) {
    const hipExtent extent = {width, height, depth};
    return extent;
}

static inline hipPos make_hipPos(size_t x, size_t y, size_t z) {
    const hipPos position = {x, y, z};
    return position;
}

static inline hipPitchedPtr make_hipPitchedPtr(void* start, size_t pitch, size_t width,
                                               size_t height) {
    const hipPitchedPtr memory = {start, pitch, width, height};
    return memory;
}

#ifdef __cplusplus
extern "C" {
hipError_t hipEventRecord(hipEvent_t, hipStream_t = nullptr);
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned int = 0);
hipError_t hipStreamAttachMemAsync(hipStream_t, void*, size_t = 0,
                                   unsigned int = hipMemAttachSingle);
hipError_t hipMallocManaged(void**, size_t, unsigned int = hipMemAttachGlobal);
hipError_t hipMemPrefetchAsync(const void*, size_t, int, hipStream_t = nullptr);
hipError_t hipMemcpyAsync(void*, const void*, size_t, hipMemcpyKind, hipStream_t = nullptr);
hipError_t hipMemcpyPeerAsync(void*, int, const void*, int, size_t, hipStream_t = nullptr);
hipError_t hipMemcpy2DAsync(void*, size_t, const void*, size_t, size_t, size_t, hipMemcpyKind,
                            hipStream_t = nullptr);
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms*, hipStream_t = nullptr);
hipError_t hipMemcpyToSymbol(const void*, const void*, size_t, size_t = 0,
                             hipMemcpyKind = hipMemcpyHostToDevice);
hipError_t hipMemcpyFromSymbol(void*, const void*, size_t, size_t = 0,
                               hipMemcpyKind = hipMemcpyDeviceToHost);
hipError_t hipMemcpyToSymbolAsync(const void*, const void*, size_t, size_t, hipMemcpyKind,
                                  hipStream_t = nullptr);
hipError_t hipMemcpyFromSymbolAsync(void*, const void*, size_t, size_t, hipMemcpyKind,
                                    hipStream_t = nullptr);
hipError_t hipMemsetAsync(void*, int, size_t, hipStream_t = nullptr);
hipError_t hipMemsetD8Async(hipDeviceptr_t, unsigned char, size_t, hipStream_t = nullptr);
hipError_t hipMemsetD16Async(hipDeviceptr_t, unsigned short, size_t, hipStream_t = nullptr);
hipError_t hipMemsetD32Async(hipDeviceptr_t, int, size_t, hipStream_t = nullptr);
hipError_t hipMemset2DAsync(void*, size_t, int, size_t, size_t, hipStream_t = nullptr);
hipError_t hipMemset3DAsync(hipPitchedPtr, int, hipExtent, hipStream_t = nullptr);
hipError_t hipLaunchKernel(const void*, dim3, dim3, void**, size_t = 0, hipStream_t = nullptr);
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

template <typename T>
inline hipError_t hipHostAlloc(T** pointer, size_t bytes,
                               unsigned int flags = hipHostAllocDefault) {
    return hipHostAlloc((void**)pointer, bytes, flags);
}

template <typename T>
inline hipError_t hipMallocManaged(T** pointer, size_t bytes,
                                   unsigned int flags = hipMemAttachGlobal) {
    return hipMallocManaged((void**)pointer, bytes, flags);
}

template <typename T>
inline hipError_t hipMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
    return hipMallocPitch((void**)pointer, pitch, width, height);
}

template <typename T>
inline hipError_t hipMallocAsync(T** pointer, size_t bytes, hipStream_t stream) {
    return hipMallocAsync((void**)pointer, bytes, stream);
}

template <typename T>
inline hipError_t hipMallocAsync(T** pointer, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
    return hipMallocFromPoolAsync((void**)pointer, bytes, pool, stream);
}

template <typename T>
inline hipError_t hipMallocFromPoolAsync(T** pointer, size_t bytes, hipMemPool_t pool,
                                         hipStream_t stream) {
    return hipMallocFromPoolAsync((void**)pointer, bytes, pool, stream);
}

template <typename Kernel>
inline hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel* kernel,
                                                               int threads, size_t shared_bytes) {
    return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, threads,
                                                        shared_bytes);
}

template <typename Kernel>
inline hipError_t hipOccupancyMaxPotentialBlockSize(int* grid, int* block, Kernel* kernel,
                                                    size_t shared_bytes = 0, int most_threads = 0) {
    return hipOccupancyMaxPotentialBlockSize(grid, block, (const void*)kernel, shared_bytes,
                                             most_threads);
}
}
#endif

#endif

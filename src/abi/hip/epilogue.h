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

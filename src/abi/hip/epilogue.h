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

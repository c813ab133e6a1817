/* The end of rocblas.h. Rust cannot define these two, so packaging/rocblas-variadic.c does. */

#ifdef __cplusplus
extern "C" {
#endif

/* During a size query, asks for room for `count` parts, whose sizes follow as size_t. */
rocblas_status rocblas_set_optimal_device_memory_size_impl(rocblas_handle handle, size_t count,
                                                           ...);

/* Borrows `count` parts of the handle's workspace, whose sizes follow as size_t. */
rocblas_status rocblas_device_malloc_alloc(rocblas_handle handle,
                                           struct rocblas_device_malloc_base** res, size_t count,
                                           ...);

#ifdef __cplusplus
}
#endif

// rocBLAS's two variadic functions, which stable Rust cannot define. Each hands its list of sizes
// to a body in src/abi/rocblas/memory.rs.

#include <stdarg.h>

#include "include/rocblas/rocblas.h"

typedef size_t NextSize(void* list);

rocblas_status variadic_request(rocblas_handle, size_t count, NextSize*, void* list);
rocblas_status variadic_borrow(rocblas_handle, struct rocblas_device_malloc_base**, size_t count,
                               NextSize*, void* list);

static size_t next_size(void* list) { return va_arg(*(va_list*)list, size_t); }

rocblas_status rocblas_set_optimal_device_memory_size_impl(rocblas_handle handle, size_t count,
                                                           ...) {
    va_list sizes;
    va_start(sizes, count);
    const rocblas_status status = variadic_request(handle, count, next_size, &sizes);
    va_end(sizes);
    return status;
}

rocblas_status rocblas_device_malloc_alloc(rocblas_handle handle,
                                           struct rocblas_device_malloc_base** res, size_t count,
                                           ...) {
    va_list sizes;
    va_start(sizes, count);
    const rocblas_status status = variadic_borrow(handle, res, count, next_size, &sizes);
    va_end(sizes);
    return status;
}

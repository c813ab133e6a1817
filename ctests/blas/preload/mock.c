// Stands in for the real rocBLAS: its own handle, a routine that we lack, and a rot that fails.

#define _DEFAULT_SOURCE
#include "mock.h"

#include <sys/mman.h>

// The one handle is a page that cannot be read, so looking inside it ends the program.
static hipStream_t stream;
static rocblas_pointer_mode pointer_mode;
static bool in_query;
static rocblas_handle only_handle;
int mock_stream_reads;

static rocblas_status check(rocblas_handle handle) {
    return handle && handle == only_handle ? rocblas_status_success : rocblas_status_invalid_handle;
}

rocblas_status rocblas_create_handle(rocblas_handle* handle) {
    *handle = only_handle = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return rocblas_status_success;
}

rocblas_status rocblas_set_stream(rocblas_handle handle, hipStream_t value) {
    stream = value;
    return check(handle);
}

rocblas_status rocblas_get_stream(rocblas_handle handle, hipStream_t* value) {
    ++mock_stream_reads;
    *value = stream;
    return check(handle);
}

rocblas_status rocblas_set_pointer_mode(rocblas_handle handle, rocblas_pointer_mode value) {
    pointer_mode = value;
    return check(handle);
}

rocblas_status rocblas_get_pointer_mode(rocblas_handle handle, rocblas_pointer_mode* value) {
    *value = pointer_mode;
    return check(handle);
}

rocblas_status rocblas_start_device_memory_size_query(rocblas_handle handle) {
    in_query = true;
    return check(handle);
}

bool rocblas_is_device_memory_size_query(rocblas_handle handle) {
    return handle == only_handle && in_query;
}

rocblas_status rocblas_scopy(rocblas_handle handle, int n, const float* x, int incx, float* y,
                             int incy) {
    for (int i = 0; i < n; ++i) {
        if (hipMemcpyAsync(y + i * incy, x + i * incx, sizeof *x, hipMemcpyDefault, stream))
            return rocblas_status_internal_error;
    }
    return check(handle);
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

rocblas_status rocblas_srot(rocblas_handle handle, int n, float* x, int incx, float* y, int incy,
                            const float* c, const float* s) {
    return rocblas_status_excluded_from_build;
}

rocblas_status rocblas_srotm(rocblas_handle handle, int n, float* x, int incx, float* y, int incy,
                             const float* param) {
    return rocblas_status_excluded_from_build;
}

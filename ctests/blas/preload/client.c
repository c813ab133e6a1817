// Uses the mock's scopy and our srot on one handle. Built as a program, and as a plug-in.

#include <stdio.h>
#include <stdlib.h>

#include "mock.h"

#define REQUIRE(claim)                               \
    do {                                             \
        if (!(claim)) {                              \
            fprintf(stderr, "not so: %s\n", #claim); \
            return EXIT_FAILURE;                     \
        }                                            \
    } while (0)

int main(void) {
    float values[] = {1, 2, /* c, s */ 0, 1, /* param */ -2, 0, 0, 0, 0, /* copy */ 0}, *x;
    const float* identity = values + 4;
    rocblas_handle handle;
    hipStream_t stream;
    REQUIRE(!hipMalloc((void**)&x, sizeof values));
    REQUIRE(!hipMemcpy(x, values, sizeof values, hipMemcpyDefault));
    REQUIRE(!hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
    REQUIRE(!rocblas_create_handle(&handle) && !rocblas_set_stream(handle, stream));
    REQUIRE(rocblas_srot(NULL, 0, NULL, 1, NULL, 1, NULL, NULL) == rocblas_status_invalid_handle);

    // A quarter turn in each pointer mode. Only host mode can see that an identity needs no
    // vectors.
    REQUIRE(!rocblas_srot(handle, 1, x, 1, x + 1, 1, values + 2, values + 3));
    REQUIRE(!rocblas_scopy(handle, 1, x, 1, x + 9, 1));
    REQUIRE(!rocblas_srotm(handle, 1, NULL, 1, NULL, 1, identity));
    REQUIRE(!rocblas_set_pointer_mode(handle, rocblas_pointer_mode_device));
    REQUIRE(!rocblas_srot(handle, 1, x, 1, x + 1, 1, x + 2, x + 3));
    REQUIRE(rocblas_srotm(handle, 1, NULL, 1, NULL, 1, x + 4) == rocblas_status_invalid_pointer);
    REQUIRE(mock_stream_reads == 4);

    REQUIRE(!rocblas_start_device_memory_size_query(handle));
    REQUIRE(rocblas_srot(handle, 1, x, 1, x + 1, 1, x + 2, x + 3) == rocblas_status_size_unchanged);

    REQUIRE(!hipMemcpyWithStream(values, x, sizeof values, hipMemcpyDefault, stream));
    REQUIRE(values[0] == -1 && values[1] == -2 && values[9] == 2);
    return EXIT_SUCCESS;
}

// Usage: hip_release LIBRARY. Prints what differs between releases of the HIP runtime.

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void* library;

#define CALL(name, parameters, ...) \
    (__extension__(int(*) parameters) dlsym(library, #name))(__VA_ARGS__)

static void print_memory_type(const void* pointer) {
    long attributes[4] = {0};
    const int status = CALL(hipPointerGetAttributes, (long*, const void*), attributes, pointer);
    printf(" %s", status ? "refused" : (char[]){(char)('0' + (int)attributes[0]), 0});
}

int main(int argc, char** argv) {
    if (argc != 2 || !(library = dlopen(argv[1], RTLD_NOW))) return EXIT_FAILURE;
    int version = 0;
    void *device = NULL, *pinned = NULL;
    CALL(hipSetDevice, (int), -1);
    CALL(hipRuntimeGetVersion, (int*), &version);
    const int peeked = CALL(hipPeekAtLastError, (void), ), taken = CALL(hipGetLastError, (void), );
    printf("major %d, errors %d %d %d, types", version / 10000000, peeked, taken,
           CALL(hipGetLastError, (void), ));

    CALL(hipMalloc, (void**, size_t), &device, 1);
    CALL(hipHostMalloc, (void**, size_t, unsigned), &pinned, 1, 0);
    print_memory_type(device);
    print_memory_type(pinned);
    print_memory_type(&version);
    printf(", R0600 %d\n", dlsym(library, "hipGetDevicePropertiesR0600") != NULL);
    return EXIT_SUCCESS;
}

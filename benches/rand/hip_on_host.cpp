// AMD's host generators allocate through HIP, which fails without a GPU. These take its place.
#include <cstdlib>
#include <cstring>

extern "C" {

int hipMalloc(void** data, size_t bytes) { return posix_memalign(data, 256, bytes); }

int hipHostMalloc(void** data, size_t bytes, unsigned) { return hipMalloc(data, bytes); }

int hipFree(void* data) {
    std::free(data);
    return 0;
}

int hipHostFree(void* data) { return hipFree(data); }

int hipMemcpy(void* to, const void* from, size_t bytes, int) {
    std::memcpy(to, from, bytes);
    return 0;
}

int hipDeviceSynchronize() { return 0; }
}

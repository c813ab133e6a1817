// The names and versions of NVIDIA's libraries.
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>

#include "gpu/peers.h"

namespace {

std::string version(int major, int minor) {
    return std::to_string(major) + "." + std::to_string(minor);
}

template <class Status>
std::string peer_version(Status (*property)(libraryPropertyType, int*)) {
    int major = 0, minor = 0;
    CHECK(property(MAJOR_VERSION, &major));
    CHECK(property(MINOR_VERSION, &minor));
    return version(major, minor);
}

}  // namespace

const Vendor vendor = {"nvidia", "cuRAND", "cuBLAS"};

std::string peer_versions() {
    return "CUDA " + version(CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10) + ", cuFFT " +
           peer_version(cufftGetProperty) + ", cuRAND " + peer_version(curandGetProperty) +
           ", cuBLAS " + peer_version(cublasGetProperty);
}

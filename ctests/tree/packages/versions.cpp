// Succeeds if each CMake package states the version that its headers do.

#include <hip/hip_version.h>
#include <hipfft/hipfft-version.h>
#include <hiprand/hiprand_version.h>
#include <rocblas/rocblas.h>
#include <rocfft/rocfft-version.h>
#include <rocrand/rocrand_version.h>

#include <iostream>
#include <string>

static int differs(const char* package, int major, int minor, int patch) {
    using std::to_string;
    const auto header = to_string(major) + '.' + to_string(minor) + '.' + to_string(patch);
    std::cout << "package " << package << ", header " << header << '\n';
    return header != package;
}

static int differs(const char* package, int packed) {
    return differs(package, packed / 100000, packed / 100 % 1000, packed % 100);
}

int main() {
    int wrong =
        differs(rocrand_PACKAGE, ROCRAND_VERSION) + differs(hiprand_PACKAGE, HIPRAND_VERSION);
    for (const char* package : {hip_PACKAGE, HIP_PACKAGE, hiprtc_PACKAGE})
        wrong += differs(package, HIP_VERSION_MAJOR, HIP_VERSION_MINOR, HIP_VERSION_PATCH);
    wrong +=
        differs(rocfft_PACKAGE, rocfft_version_major, rocfft_version_minor, rocfft_version_patch);
    wrong += differs(hipfft_PACKAGE, hipfftVersionMajor, hipfftVersionMinor, hipfftVersionPatch);
    wrong += differs(rocblas_PACKAGE, ROCBLAS_VERSION_MAJOR, ROCBLAS_VERSION_MINOR,
                     ROCBLAS_VERSION_PATCH);
    return wrong;
}

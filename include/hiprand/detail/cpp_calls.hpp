// hipRAND's C API under the names that the C++ classes use. See rocrand/detail/cpp/calls.hpp.

#ifndef ANYROC_RAND_CPP_HIPRAND_CALLS_HPP
#define ANYROC_RAND_CPP_HIPRAND_CALLS_HPP

#include "hiprand/hiprand.h"
#include "rocrand/detail/cpp/calls.hpp"

namespace hiprand_cpp {
namespace detail {

using status = hiprandStatus_t;
using handle = hiprandGenerator_t;
using rng_type = hiprandRngType_t;
using ordering = hiprandOrdering_t;

constexpr status success = HIPRAND_STATUS_SUCCESS;
constexpr status no_generator = HIPRAND_STATUS_NOT_INITIALIZED;
constexpr ordering pseudo_order = HIPRAND_ORDERING_PSEUDO_DEFAULT;
constexpr ordering quasi_order = HIPRAND_ORDERING_QUASI_DEFAULT;

inline const char* library_name() { return "hipRAND"; }

inline const char* describe(status code) {
    using rocrand_cpp::detail::describe;
    // Up to here the two libraries number their statuses alike.
    if (code <= HIPRAND_STATUS_DOUBLE_PRECISION_REQUIRED)
        return describe(static_cast<rocrand_status>(code));
    switch (code) {
        case HIPRAND_STATUS_LAUNCH_FAILURE:
            return describe(ROCRAND_STATUS_LAUNCH_FAILURE);
        case HIPRAND_STATUS_INTERNAL_ERROR:
            return describe(ROCRAND_STATUS_INTERNAL_ERROR);
        case HIPRAND_STATUS_PREEXISTING_FAILURE:
            return "the device had failed before the call";
        case HIPRAND_STATUS_INITIALIZATION_FAILED:
            return "the device could not be opened";
        case HIPRAND_STATUS_ARCH_MISMATCH:
            return "the device lacks a feature";
        case HIPRAND_STATUS_NOT_IMPLEMENTED:
            return "not implemented";
        default:
            return "unknown";
    }
}

inline status get_version(int* version) { return hiprandGetVersion(version); }
inline status create(handle* g, rng_type type) { return hiprandCreateGenerator(g, type); }
inline status destroy(handle g) { return hiprandDestroyGenerator(g); }
inline status set_stream(handle g, hipStream_t stream) { return hiprandSetStream(g, stream); }
inline status set_order(handle g, ordering order) { return hiprandSetGeneratorOrdering(g, order); }
inline status set_offset(handle g, unsigned long long offset) {
    return hiprandSetGeneratorOffset(g, offset);
}
inline status set_seed(handle g, unsigned long long seed) {
    return hiprandSetPseudoRandomGeneratorSeed(g, seed);
}
inline status set_dimensions(handle g, unsigned int count) {
    return hiprandSetQuasiRandomGeneratorDimensions(g, count);
}

template <typename T, typename... Parameters>
using filler = status (*)(handle, T*, size_t, Parameters...);

inline filler<unsigned char> uniform(unsigned char*) { return hiprandGenerateChar; }
inline filler<unsigned short> uniform(unsigned short*) { return hiprandGenerateShort; }
inline filler<unsigned int> uniform(unsigned int*) { return hiprandGenerate; }
inline filler<unsigned long long> uniform(unsigned long long*) { return hiprandGenerateLongLong; }
inline filler<half> uniform(half*) { return hiprandGenerateUniformHalf; }
inline filler<float> uniform(float*) { return hiprandGenerateUniform; }
inline filler<double> uniform(double*) { return hiprandGenerateUniformDouble; }
inline filler<half, half, half> normal(half*) { return hiprandGenerateNormalHalf; }
inline filler<float, float, float> normal(float*) { return hiprandGenerateNormal; }
inline filler<double, double, double> normal(double*) { return hiprandGenerateNormalDouble; }
inline filler<half, half, half> log_normal(half*) { return hiprandGenerateLogNormalHalf; }
inline filler<float, float, float> log_normal(float*) { return hiprandGenerateLogNormal; }
inline filler<double, double, double> log_normal(double*) { return hiprandGenerateLogNormalDouble; }
inline filler<unsigned int, double> poisson(unsigned int*) { return hiprandGeneratePoisson; }

}  // namespace detail
}  // namespace hiprand_cpp

#endif

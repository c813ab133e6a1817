// rocRAND's C API under the names that the C++ classes use. hipRAND's has the same names in its own
// namespace, so that a program links only the library whose header it includes.

#ifndef ANYROC_RAND_CPP_ROCRAND_CALLS_HPP
#define ANYROC_RAND_CPP_ROCRAND_CALLS_HPP

#include "rocrand/rocrand.h"

namespace rocrand_cpp {
namespace detail {

using status = rocrand_status;
using handle = rocrand_generator;
using rng_type = rocrand_rng_type;
using ordering = rocrand_ordering;

constexpr status success = ROCRAND_STATUS_SUCCESS;
constexpr status no_generator = ROCRAND_STATUS_NOT_CREATED;
constexpr ordering pseudo_order = ROCRAND_ORDERING_PSEUDO_DEFAULT;
constexpr ordering quasi_order = ROCRAND_ORDERING_QUASI_DEFAULT;

inline const char* library_name() { return "rocRAND"; }

inline const char* describe(status code) {
    switch (code) {
        case ROCRAND_STATUS_SUCCESS:
            return "no error";
        case ROCRAND_STATUS_VERSION_MISMATCH:
            return "the header is of another version than the library";
        case ROCRAND_STATUS_NOT_CREATED:
            return "there is no such generator";
        case ROCRAND_STATUS_ALLOCATION_FAILED:
            return "out of memory";
        case ROCRAND_STATUS_TYPE_ERROR:
            return "this type of generator cannot do that";
        case ROCRAND_STATUS_OUT_OF_RANGE:
            return "a value lies outside its range";
        case ROCRAND_STATUS_LENGTH_NOT_MULTIPLE:
            return "the dimensions do not divide the count";
        case ROCRAND_STATUS_DOUBLE_PRECISION_REQUIRED:
            return "the device lacks double precision";
        case ROCRAND_STATUS_LAUNCH_FAILURE:
            return "a kernel could not be launched";
        case ROCRAND_STATUS_INTERNAL_ERROR:
            return "the library or the device failed";
        default:
            return "unknown";
    }
}

inline status get_version(int* version) { return rocrand_get_version(version); }
inline status create(handle* g, rng_type type) { return rocrand_create_generator(g, type); }
inline status destroy(handle g) { return rocrand_destroy_generator(g); }
inline status set_stream(handle g, hipStream_t stream) { return rocrand_set_stream(g, stream); }
inline status set_order(handle g, ordering order) { return rocrand_set_ordering(g, order); }
inline status set_offset(handle g, unsigned long long offset) {
    return rocrand_set_offset(g, offset);
}
inline status set_seed(handle g, unsigned long long seed) { return rocrand_set_seed(g, seed); }
inline status set_seed(handle g, uint4 seed) { return rocrand_set_seed_uint4(g, seed); }
inline status set_dimensions(handle g, unsigned int count) {
    return rocrand_set_quasi_random_generator_dimensions(g, count);
}

// The function that fills an array, chosen by the array's type.
template <typename T, typename... Parameters>
using filler = status (*)(handle, T*, size_t, Parameters...);

inline filler<unsigned char> uniform(unsigned char*) { return rocrand_generate_char; }
inline filler<unsigned short> uniform(unsigned short*) { return rocrand_generate_short; }
inline filler<unsigned int> uniform(unsigned int*) { return rocrand_generate; }
inline filler<unsigned long long> uniform(unsigned long long*) {
    return rocrand_generate_long_long;
}
inline filler<half> uniform(half*) { return rocrand_generate_uniform_half; }
inline filler<float> uniform(float*) { return rocrand_generate_uniform; }
inline filler<double> uniform(double*) { return rocrand_generate_uniform_double; }
inline filler<half, half, half> normal(half*) { return rocrand_generate_normal_half; }
inline filler<float, float, float> normal(float*) { return rocrand_generate_normal; }
inline filler<double, double, double> normal(double*) { return rocrand_generate_normal_double; }
inline filler<half, half, half> log_normal(half*) { return rocrand_generate_log_normal_half; }
inline filler<float, float, float> log_normal(float*) { return rocrand_generate_log_normal; }
inline filler<double, double, double> log_normal(double*) {
    return rocrand_generate_log_normal_double;
}
inline filler<unsigned int, double> poisson(unsigned int*) { return rocrand_generate_poisson; }

}  // namespace detail
}  // namespace rocrand_cpp

#endif

// The generator classes that rocRAND had inside it up to ROCm 5. See generator_type.hpp.

#ifndef ROCRAND_RNG_GENERATORS_H_
#define ROCRAND_RNG_GENERATORS_H_

#include "rng/generator_type.hpp"

using rocrand_xorwow = rocrand_generator_type<ROCRAND_RNG_PSEUDO_XORWOW>;
using rocrand_mrg31k3p = rocrand_generator_type<ROCRAND_RNG_PSEUDO_MRG31K3P>;
using rocrand_mrg32k3a = rocrand_generator_type<ROCRAND_RNG_PSEUDO_MRG32K3A>;
using rocrand_mtgp32 = rocrand_generator_type<ROCRAND_RNG_PSEUDO_MTGP32>;
using rocrand_philox4x32_10 = rocrand_generator_type<ROCRAND_RNG_PSEUDO_PHILOX4_32_10>;
using rocrand_threefry2x32_20 = rocrand_generator_type<ROCRAND_RNG_PSEUDO_THREEFRY2_32_20>;
using rocrand_threefry2x64_20 = rocrand_generator_type<ROCRAND_RNG_PSEUDO_THREEFRY2_64_20>;
using rocrand_threefry4x32_20 = rocrand_generator_type<ROCRAND_RNG_PSEUDO_THREEFRY4_32_20>;
using rocrand_threefry4x64_20 = rocrand_generator_type<ROCRAND_RNG_PSEUDO_THREEFRY4_64_20>;

class rocrand_mt19937 : public rocrand_generator_type<ROCRAND_RNG_PSEUDO_MT19937> {
  public:
    rocrand_mt19937(unsigned long long seed = 0, hipStream_t stream = nullptr)
        : base_type(seed, 0, stream) {}
};

class rocrand_lfsr113 : public rocrand_generator_type<ROCRAND_RNG_PSEUDO_LFSR113, uint4> {
  public:
    /// The default seed is the least valid one.
    rocrand_lfsr113(uint4 seed = {2, 8, 16, 128}, unsigned long long offset = 0,
                    rocrand_ordering order = default_order(), hipStream_t stream = nullptr)
        : base_type(seed, offset, order, stream) {}

    using base_type::set_seed;
    rocrand_status set_seed(unsigned long long seed) {
        const auto word = [seed](int shift) { return static_cast<unsigned int>(seed >> shift); };
        return keep(rocrand_set_seed(handle(), seed), seed_,
                    uint4{word(0), word(16), word(32), word(48)});
    }
};

namespace rocrand_cpp {
namespace detail {

template <rocrand_rng_type Type>
class sobol_generator : public rocrand_generator_type<Type> {
  public:
    sobol_generator(unsigned long long offset = 0, hipStream_t stream = nullptr)
        : rocrand_generator_type<Type>(0, offset, stream) {}
    sobol_generator(unsigned long long offset, rocrand_ordering order, hipStream_t stream = nullptr)
        : rocrand_generator_type<Type>(0, offset, order, stream) {}

    rocrand_status set_dimensions(unsigned int count) {
        return detail::set_dimensions(this->handle(), count);
    }
};

}  // namespace detail
}  // namespace rocrand_cpp

using rocrand_sobol32 = rocrand_cpp::detail::sobol_generator<ROCRAND_RNG_QUASI_SOBOL32>;
using rocrand_sobol64 = rocrand_cpp::detail::sobol_generator<ROCRAND_RNG_QUASI_SOBOL64>;
using rocrand_scrambled_sobol32 =
    rocrand_cpp::detail::sobol_generator<ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32>;
using rocrand_scrambled_sobol64 =
    rocrand_cpp::detail::sobol_generator<ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64>;

#endif

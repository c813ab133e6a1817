// The base of the generator classes that rocRAND had inside it up to ROCm 5, over today's C API.
// A constructor that fails throws a rocrand_status. Everything else returns one.

#ifndef ROCRAND_RNG_GENERATOR_TYPE_H_
#define ROCRAND_RNG_GENERATOR_TYPE_H_

// Programs rely on the first two, which the originals brought with them.
#include <climits>
#include <cmath>
#include <memory>

#include "rocrand/detail/cpp/calls.hpp"

template <rocrand_rng_type Type = ROCRAND_RNG_PSEUDO_PHILOX4_32_10,
          typename Seed = unsigned long long>
class rocrand_generator_type {
  public:
    using base_type = rocrand_generator_type;
    static constexpr rocrand_rng_type rng_type = Type;

    rocrand_generator_type(Seed seed = Seed(), unsigned long long offset = 0,
                           hipStream_t stream = nullptr)
        : rocrand_generator_type(seed, offset, default_order(), stream) {}

    rocrand_generator_type(Seed seed, unsigned long long offset, rocrand_ordering order,
                           hipStream_t stream = nullptr)
        : generator_(create(), rocrand_destroy_generator) {
        require(set_seed(seed));
        // The Mersenne twisters refuse any offset, 0 included.
        if (offset != 0) require(set_offset(offset));
        require(set_order(order));
        require(set_stream(stream));
    }

    static constexpr rocrand_rng_type type() { return Type; }

    /// Each gives what was last set with success.
    Seed get_seed() const { return seed_; }
    unsigned long long get_offset() const { return offset_; }
    rocrand_ordering get_order() const { return order_; }
    hipStream_t get_stream() const { return stream_; }

    rocrand_status set_seed(Seed seed) {
        return keep(rocrand_cpp::detail::set_seed(handle(), seed), seed_, seed);
    }
    rocrand_status set_offset(unsigned long long offset) {
        return keep(rocrand_set_offset(handle(), offset), offset_, offset);
    }
    rocrand_status set_order(rocrand_ordering order) {
        return keep(rocrand_set_ordering(handle(), order), order_, order);
    }
    rocrand_status set_stream(hipStream_t stream) {
        return keep(rocrand_set_stream(handle(), stream), stream_, stream);
    }

    /// Goes back to the offset.
    rocrand_status reset() { return set_order(order_); }
    /// Does now the set-up that the first draw would do.
    rocrand_status init() { return rocrand_initialize_generator(handle()); }

    /// Random bits for an unsigned type, and values in (0, 1] for half, float and double.
    template <typename T>
    rocrand_status generate(T* output, size_t size) {
        return rocrand_cpp::detail::uniform(output)(handle(), output, size);
    }
    template <typename T>
    rocrand_status generate_uniform(T* output, size_t size) {
        return generate(output, size);
    }
    template <typename T>
    rocrand_status generate_normal(T* output, size_t size, T mean, T stddev) {
        return rocrand_cpp::detail::normal(output)(handle(), output, size, mean, stddev);
    }
    template <typename T>
    rocrand_status generate_log_normal(T* output, size_t size, T mean, T stddev) {
        return rocrand_cpp::detail::log_normal(output)(handle(), output, size, mean, stddev);
    }
    rocrand_status generate_poisson(unsigned int* output, size_t size, double lambda) {
        return rocrand_generate_poisson(handle(), output, size, lambda);
    }

  protected:
    static constexpr rocrand_ordering default_order() {
        return Type < ROCRAND_RNG_QUASI_DEFAULT ? ROCRAND_ORDERING_PSEUDO_DEFAULT
                                                : ROCRAND_ORDERING_QUASI_DEFAULT;
    }

    template <typename T>
    static rocrand_status keep(rocrand_status status, T& setting, T value) {
        if (status == ROCRAND_STATUS_SUCCESS) setting = value;
        return status;
    }

    rocrand_generator handle() const { return generator_.get(); }

    Seed seed_ = Seed();

  private:
    static void require(rocrand_status status) {
        if (status != ROCRAND_STATUS_SUCCESS) throw status;
    }

    static rocrand_generator create() {
        rocrand_generator created = nullptr;
        require(rocrand_create_generator(&created, Type));
        return created;
    }

    std::unique_ptr<rocrand_generator_base_type, rocrand_status (*)(rocrand_generator)> generator_;
    unsigned long long offset_ = 0;
    rocrand_ordering order_ = default_order();
    hipStream_t stream_ = nullptr;
};

#if __cplusplus < 201703L
template <rocrand_rng_type Type, typename Seed>
constexpr rocrand_rng_type rocrand_generator_type<Type, Seed>::rng_type;
#endif

#endif

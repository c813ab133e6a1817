// The kinds of engine. Part of library.hpp.

#include <limits>
#include <memory>

namespace ANYROC_RAND_CPP {
namespace detail {

using word32 = unsigned int;
using word64 = unsigned long long;

/// Owns a device generator. It can be moved, but not copied.
template <rng_type Type, typename Word, Word Least = 0>
class engine {
  public:
    using result_type = Word;
    using order_type = ordering;
    using offset_type = unsigned long long;

    /// Takes over a generator of the C API, and sets the caller's handle to null.
    engine(handle& generator) : generator_(generator) {
        if (!generator) throw error(no_generator);
        generator = nullptr;
    }

    /// Later work is queued on this stream.
    void stream(hipStream_t value) { check(set_stream(handle_of(*this), value)); }
    /// Starts the sequence again, as setting a seed, an offset or the dimensions does.
    void order(order_type value) { check(set_order(handle_of(*this), value)); }

    /// Fills device memory with random words. The template parameter is unused, but ROCm's header
    /// makes its callers name one.
    template <typename = void>
    void operator()(result_type* output, size_t size) {
        check(uniform(output)(handle_of(*this), output, size));
    }

    static constexpr result_type min() { return Least; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
    static constexpr rng_type type() { return Type; }

  protected:
    explicit engine(order_type order_value) {
        handle created = nullptr;
        check(create(&created, Type));
        generator_.reset(created);
        order(order_value);
    }

  private:
    struct destroyer {
        using pointer = handle;
        void operator()(handle generator) const { destroy(generator); }
    };

    friend handle handle_of(const engine& owner) { return owner.generator_.get(); }

    std::unique_ptr<void, destroyer> generator_;
};

/// A pseudo-random engine that always starts at the beginning of its sequence.
template <rng_type Type, word64 DefaultSeed, typename Word = word32, Word Least = 0>
class seeded_engine : public engine<Type, Word, Least> {
    using base = engine<Type, Word, Least>;

  public:
    using seed_type = unsigned long long;
    static constexpr seed_type default_seed = DefaultSeed;

    seeded_engine(handle& generator) : base(generator) {}
    seeded_engine(seed_type seed_value = DefaultSeed, ordering order_value = pseudo_order)
        : base(order_value) {
        seed(seed_value);
    }

    void seed(seed_type value) { check(set_seed(handle_of(*this), value)); }
};

/// A pseudo-random engine that can start anywhere in its sequence.
template <rng_type Type, word64 DefaultSeed, typename Word = word32, Word Least = 0>
class seekable_engine : public seeded_engine<Type, DefaultSeed, Word, Least> {
    using base = seeded_engine<Type, DefaultSeed, Word, Least>;

  public:
    seekable_engine(handle& generator) : base(generator) {}
    seekable_engine(word64 seed_value = DefaultSeed, word64 offset_value = 0,
                    ordering order_value = pseudo_order)
        : base(seed_value, order_value) {
        offset(offset_value);
    }

    void offset(word64 value) { check(set_offset(handle_of(*this), value)); }
};

/// A Sobol engine. It fills an array with one block of points for each dimension in turn.
template <rng_type Type, unsigned int DefaultDimensions, typename Word>
class quasi_engine : public engine<Type, Word> {
    using base = engine<Type, Word>;

  public:
    using dimensions_num_type = unsigned int;
    static constexpr dimensions_num_type default_num_dimensions = DefaultDimensions;

    quasi_engine(handle& generator) : base(generator) {}
    quasi_engine(dimensions_num_type count = DefaultDimensions, word64 offset_value = 0,
                 ordering order_value = quasi_order)
        : base(order_value) {
        dimensions(count);
        offset(offset_value);
    }

    /// From 1 to 20000.
    void dimensions(dimensions_num_type count) { check(set_dimensions(handle_of(*this), count)); }
    void offset(word64 value) { check(set_offset(handle_of(*this), value)); }
};

#if __cplusplus < 201703L
template <rng_type Type, word64 DefaultSeed, typename Word, Word Least>
constexpr word64 seeded_engine<Type, DefaultSeed, Word, Least>::default_seed;
template <rng_type Type, unsigned int DefaultDimensions, typename Word>
constexpr unsigned int quasi_engine<Type, DefaultDimensions, Word>::default_num_dimensions;
#endif

}  // namespace detail
}  // namespace ANYROC_RAND_CPP

// The distributions. Part of library.hpp.
//
// `distribution(engine, output, size)` queues the filling of device memory on the engine's stream.
// No distribution keeps anything between calls, so `reset` has nothing to do.

#include <limits>
#include <type_traits>

namespace ANYROC_RAND_CPP {
namespace detail {

template <typename T, typename... Choices>
struct is_one_of : std::false_type {};
template <typename T, typename First, typename... Rest>
struct is_one_of<T, First, Rest...>
    : std::integral_constant<bool, std::is_same<T, First>::value || is_one_of<T, Rest...>::value> {
};

template <typename T>
using is_real = is_one_of<T, half, float, double>;

// std::numeric_limits does not know half.
template <typename Real>
constexpr double largest() {
    return std::is_same<Real, half>::value    ? 65504.0
           : std::is_same<Real, float>::value ? std::numeric_limits<float>::max()
                                              : std::numeric_limits<double>::max();
}

template <typename T>
class uniform_distribution {
  public:
    using result_type = T;

    static void reset() {}

    template <typename Engine>
    void operator()(Engine& engine, T* output, size_t size) const {
        check(uniform(output)(handle_of(engine), output, size));
    }

    bool operator==(const uniform_distribution&) const { return true; }
    bool operator!=(const uniform_distribution&) const { return false; }
};

template <typename T, typename Parameters>
class parameterised_distribution {
  public:
    using result_type = T;
    using param_type = Parameters;

    static void reset() {}

    param_type param() const { return parameters_; }
    void param(const param_type& parameters) { parameters_ = parameters; }

    bool operator==(const parameterised_distribution& other) const {
        return param() == other.param();
    }
    bool operator!=(const parameterised_distribution& other) const { return !(*this == other); }

  protected:
    explicit parameterised_distribution(const param_type& parameters) : parameters_(parameters) {}

  private:
    param_type parameters_;
};

template <typename Distribution, typename Real>
class normal_parameters {
    static_assert(is_real<Real>::value, "the type must be half, float or double");

  public:
    using distribution_type = Distribution;

    normal_parameters(Real mean = 0.0, Real stddev = 1.0) : mean_(mean), stddev_(stddev) {}

    Real mean() const { return mean_; }
    Real stddev() const { return stddev_; }

    bool operator==(const normal_parameters& other) const {
        // As doubles, since not every compiler compares halves on the host.
        return double(mean_) == double(other.mean_) && double(stddev_) == double(other.stddev_);
    }
    bool operator!=(const normal_parameters& other) const { return !(*this == other); }

  private:
    Real mean_, stddev_;
};

template <typename Distribution, typename Real>
class lognormal_parameters : public normal_parameters<Distribution, Real> {
  public:
    lognormal_parameters(Real m = 0.0, Real s = 1.0)
        : normal_parameters<Distribution, Real>(m, s) {}

    Real m() const { return this->mean(); }
    Real s() const { return this->stddev(); }
};

template <typename Distribution>
class poisson_parameters {
  public:
    using distribution_type = Distribution;

    poisson_parameters(double mean = 1.0) : mean_(mean) {}

    double mean() const { return mean_; }

    bool operator==(const poisson_parameters& other) const { return mean_ == other.mean_; }
    bool operator!=(const poisson_parameters& other) const { return !(*this == other); }

  private:
    double mean_;
};

}  // namespace detail

/// Every value of the type is as likely as any other. 64 bits need a 64-bit engine.
template <typename IntType = unsigned int>
class uniform_int_distribution : public detail::uniform_distribution<IntType> {
    static_assert(detail::is_one_of<IntType, unsigned char, unsigned short, unsigned int,
                                    unsigned long long>::value,
                  "the type must be unsigned char, short, int or long long");

  public:
    static constexpr IntType min() { return 0; }
    static constexpr IntType max() { return std::numeric_limits<IntType>::max(); }
};

/// Uniform on (0, 1].
template <typename RealType = float>
class uniform_real_distribution : public detail::uniform_distribution<RealType> {
    static_assert(detail::is_real<RealType>::value, "the type must be half, float or double");

  public:
    /// 2^-32 for every type, as in ROCm. A double can be as small as 2^-53.
    static constexpr RealType min() { return RealType(1.0 / 4294967296.0); }
    static constexpr RealType max() { return RealType(1.0); }
};

template <typename RealType = float>
class normal_distribution
    : public detail::parameterised_distribution<
          RealType, detail::normal_parameters<normal_distribution<RealType>, RealType>> {
  public:
    using param_type = detail::normal_parameters<normal_distribution, RealType>;

    normal_distribution(RealType mean = 0.0, RealType stddev = 1.0)
        : normal_distribution(param_type(mean, stddev)) {}
    normal_distribution(const param_type& parameters)
        : normal_distribution::parameterised_distribution(parameters) {}

    RealType mean() const { return this->param().mean(); }
    RealType stddev() const { return this->param().stddev(); }
    static constexpr RealType min() { return RealType(-detail::largest<RealType>()); }
    static constexpr RealType max() { return RealType(detail::largest<RealType>()); }

    template <typename Engine>
    void operator()(Engine& engine, RealType* output, size_t size) const {
        detail::check(detail::normal(output)(handle_of(engine), output, size, mean(), stddev()));
    }
};

/// The exponential of a normal value of mean `m` and standard deviation `s`.
template <typename RealType = float>
class lognormal_distribution
    : public detail::parameterised_distribution<
          RealType, detail::lognormal_parameters<lognormal_distribution<RealType>, RealType>> {
  public:
    using param_type = detail::lognormal_parameters<lognormal_distribution, RealType>;

    lognormal_distribution(RealType m = 0.0, RealType s = 1.0)
        : lognormal_distribution(param_type(m, s)) {}
    lognormal_distribution(const param_type& parameters)
        : lognormal_distribution::parameterised_distribution(parameters) {}

    RealType m() const { return this->param().m(); }
    RealType s() const { return this->param().s(); }
    static constexpr RealType min() { return RealType(0.0); }
    static constexpr RealType max() { return RealType(detail::largest<RealType>()); }

    template <typename Engine>
    void operator()(Engine& engine, RealType* output, size_t size) const {
        detail::check(detail::log_normal(output)(handle_of(engine), output, size, m(), s()));
    }
};

/// Drawing throws unless the mean is positive and finite.
template <typename IntType = unsigned int>
class poisson_distribution
    : public detail::parameterised_distribution<
          IntType, detail::poisson_parameters<poisson_distribution<IntType>>> {
    static_assert(std::is_same<IntType, unsigned int>::value, "the type must be unsigned int");

  public:
    using param_type = detail::poisson_parameters<poisson_distribution>;

    poisson_distribution(double mean = 1.0) : poisson_distribution(param_type(mean)) {}
    poisson_distribution(const param_type& parameters)
        : poisson_distribution::parameterised_distribution(parameters) {}

    double mean() const { return this->param().mean(); }
    static constexpr IntType min() { return 0; }
    static constexpr IntType max() { return std::numeric_limits<IntType>::max(); }

    template <typename Engine>
    void operator()(Engine& engine, IntType* output, size_t size) const {
        detail::check(detail::poisson(output)(handle_of(engine), output, size, mean()));
    }
};

}  // namespace ANYROC_RAND_CPP

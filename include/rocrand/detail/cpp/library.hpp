// What rocrand.hpp and hiprand.hpp have in common. Each includes this file with its own namespace
// as ANYROC_RAND_CPP, so it and the files that it includes have no guard. Aliases of shared
// templates would not do: programs forward-declare these classes, and deduce their arguments.

#include <exception>
#include <random>
#include <string>

namespace ANYROC_RAND_CPP {

/// Thrown when the C API gives any status but success.
class error : public std::exception {
  public:
    using error_type = detail::status;

    error(error_type code) noexcept : code_(code), text_(to_string(code)) {}

    error_type error_code() const noexcept { return code_; }
    std::string error_string() const noexcept { return text_; }
    const char* what() const noexcept override { return text_.c_str(); }

    static std::string to_string(error_type code) {
        return detail::library_name() + (" status " + std::to_string(static_cast<int>(code))) +
               ": " + detail::describe(code);
    }

    friend bool operator==(const error& a, const error& b) { return a.code_ == b.code_; }
    friend bool operator!=(const error& a, const error& b) { return !(a == b); }

  private:
    error_type code_;
    std::string text_;
};

namespace detail {

inline void check(status code) {
    if (code != success) throw error(code);
}

}  // namespace detail

/// A source of seeds.
using random_device = std::random_device;

/// The version of the rocRAND that is loaded: major * 100000 + minor * 100 + patch.
inline int version() {
    int number = 0;
    detail::check(detail::get_version(&number));
    return number;
}

}  // namespace ANYROC_RAND_CPP

#include "rocrand/detail/cpp/distributions.hpp"
#include "rocrand/detail/cpp/engines.hpp"

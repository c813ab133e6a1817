/* rocBLAS's complex numbers: the real part in x, then the imaginary part in y. */

#ifndef ANYROC_ROCBLAS_COMPLEX_TYPES_H
#define ANYROC_ROCBLAS_COMPLEX_TYPES_H

#if defined(ROCM_MATHLIBS_API_USE_HIP_COMPLEX)

#include <hip/hip_complex.h>

typedef hipFloatComplex rocblas_float_complex;
typedef hipDoubleComplex rocblas_double_complex;

#elif defined(__cplusplus) && __cplusplus >= 201402L

/* Programs include C headers inside extern "C". */
extern "C++" {

#include <complex>

/* rocBLAS gives hipcc a class, and other compilers a plain struct. This serves code for either. */
template <typename T>
struct rocblas_complex_num {
    using value_type = T;
    T x, y;

    rocblas_complex_num() = default;
    constexpr rocblas_complex_num(T re, T im = 0) : x(re), y(im) {}
    constexpr rocblas_complex_num(const std::complex<T>& z) : x(z.real()), y(z.imag()) {}
    constexpr operator std::complex<T>() const { return {x, y}; }

    constexpr T real() const { return x; }
    constexpr T imag() const { return y; }
    constexpr void real(T re) { x = re; }
    constexpr void imag(T im) { y = im; }

  private:
    using Z = rocblas_complex_num;

  public:
    constexpr Z operator-() const { return {-x, -y}; }
    friend constexpr Z operator+(Z a, Z b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Z operator-(Z a, Z b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Z operator*(Z a, Z b) {
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
    }
    friend Z operator/(Z a, Z b) { return std::complex<T>(a.x, a.y) / std::complex<T>(b.x, b.y); }
    constexpr Z& operator+=(Z other) { return *this = *this + other; }
    constexpr Z& operator-=(Z other) { return *this = *this - other; }
    constexpr Z& operator*=(Z other) { return *this = *this * other; }
    Z& operator/=(Z other) { return *this = *this / other; }
    friend constexpr bool operator==(Z a, Z b) { return a.x == b.x && a.y == b.y; }
    friend constexpr bool operator!=(Z a, Z b) { return !(a == b); }
    friend std::ostream& operator<<(std::ostream& out, Z z) {
        return out << std::complex<T>(z.x, z.y);
    }
};

using rocblas_float_complex = rocblas_complex_num<float>;
using rocblas_double_complex = rocblas_complex_num<double>;
}

#else

typedef struct {
    float x, y;
} rocblas_float_complex;

typedef struct {
    double x, y;
} rocblas_double_complex;

#endif
#endif

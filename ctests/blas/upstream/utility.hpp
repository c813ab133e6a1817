// Handles, clocks and the line that a timed case prints.
#pragma once

#include <chrono>
#include <iostream>

#include "rocblas_math.hpp"
#include "rocblas_test.hpp"

class rocblas_local_handle {
  public:
    explicit rocblas_local_handle(const Arguments&) {
        EXPECT_EQ(rocblas_create_handle(&handle_), rocblas_status_success);
    }
    rocblas_local_handle(const rocblas_local_handle&) = delete;
    ~rocblas_local_handle() { EXPECT_EQ(rocblas_destroy_handle(handle_), rocblas_status_success); }

    operator rocblas_handle() const { return handle_; }

  private:
    rocblas_handle handle_ = nullptr;
};

inline double get_time_us_no_sync() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::micro>(now).count();
}

inline double get_time_us_sync(hipStream_t stream) {
    EXPECT_EQ(hipStreamSynchronize(stream), hipSuccess);
    return get_time_us_no_sync();
}

template <typename X, typename Y, typename Cosine, typename Sine>
double rot_gflop_count(int n) {
    return (is_complex<Sine> ? 20 : is_complex<X> ? 12 : 6) * 1e-9 * n;
}

template <typename T>
double rot_gbyte_count(int n) {
    return 4 * sizeof(T) * 1e-9 * n;
}

inline std::ostream& rocblas_cout = std::cout;

constexpr auto e_N = &Arguments::N, e_incx = &Arguments::incx, e_incy = &Arguments::incy,
               e_batch_count = &Arguments::batch_count;

template <auto... fields>
struct ArgumentModel {
    // The counts are for one member, and the device's time is for all iterations.
    template <typename T>
    void log_args(std::ostream& out, const Arguments& arg, double device_us, double gflop,
                  double gbyte, double reference_us, auto... errors) {
        const double us = device_us / arg.iters, members_per_second = arg.batch_count * 1e6 / us;
        ((out << arg.*fields << ", "), ...);
        out << gflop * members_per_second << " Gflop/s, " << gbyte * members_per_second << " GB/s, "
            << us << " us, reference " << reference_us << " us, errors";
        ((out << ' ' << errors), ...) << '\n';
    }
};

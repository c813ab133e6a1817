// Races our rotations on the CPU against OpenBLAS, each with up to ANYROC_THREADS threads.
//
// The two take turns on the same vectors. A time is the least of many short samples, so that other
// work on the machine does not show.

#include <rocblas/rocblas.h>

#include <random>
#include <thread>

#include "harness/harness.h"
#include "harness/library.h"

using C32 = rocblas_float_complex;
using C64 = rocblas_double_complex;

template <typename T, typename... Scalars>
using Fortran = void(const int*, T*, const int*, T*, const int*, const Scalars*...);

namespace {

constexpr int elements_per_sample = 200'000, turns = 5;
// OpenBLAS's threads spin for 2 to this power cycles after a call. By default that outlasts a turn.
constexpr char openblas_spin[] = "23";
// Longer than that, and than ours spin.
constexpr std::chrono::milliseconds rest{12};

rocblas_handle handle;
std::string match;

// SciPy's build of OpenBLAS has a prefix on every name.
void* openblas(const std::string& name) {
    const char* chosen = std::getenv("OPENBLAS");
    static const std::string path = chosen && *chosen ? chosen : "libopenblas.so.0";
    static const Library library(path);
    return library[path.find("libscipy_") == std::string::npos ? name : "scipy_" + name].address;
}

template <typename T>
std::vector<T> noise(size_t count) {
    static std::minstd_rand random;
    std::vector<T> values(count);
    for (T& value : values) value += std::uniform_real_distribution(1.f, 2.f)(random);
    return values;
}

double size_of(double value) { return std::abs(value); }
template <typename T>
double size_of(rocblas_complex_num<T> value) {
    return std::hypot(value.x, value.y);
}

template <typename T>
bool agree(const std::vector<T>& a, const std::vector<T>& b) {
    return std::ranges::equal(a, b, [](T u, T v) { return size_of(u - v) < 1e-5; });
}

double turn_us(int n, const auto& run) {
    const Method method{
        .calls_per_sample = std::max(1, elements_per_sample / n), .rounds = 3, .fill_us = 1e4};
    const double us = time_us(method, run);
    if (thread_count() > 1) std::this_thread::sleep_for(rest);
    return us;
}

template <typename T, typename... Scalars>
void race_one(const std::string& name, int n, int inc, auto ours, Fortran<T, Scalars...> peer,
              const Scalars*... scalars) {
    const std::string label = name + '-' + std::to_string(n) + "-inc" + std::to_string(inc);
    if (label.find(match) == std::string::npos) return;
    auto x = noise<T>(size_t(n) * inc), y = noise<T>(size_t(n) * inc), peer_x = x, peer_y = y;
    const auto run_ours = [&] { return ours(handle, n, x.data(), inc, y.data(), inc, scalars...); };
    const auto run_peer = [&] { peer(&n, x.data(), &inc, y.data(), &inc, scalars...); };
    peer(&n, peer_x.data(), &inc, peer_y.data(), &inc, scalars...);
    Result result{.peer_name = "OpenBLAS"};
    result.judge(run_ours() == rocblas_status_success && agree(x, peer_x) && agree(y, peer_y));

    for (int turn = 0; turn < turns; ++turn) {
        result.ours.us = std::fmin(result.ours.us, turn_us(n, run_ours));
        result.peer.us = std::fmin(result.peer.us, turn_us(n, run_peer));
    }
    print_row({label, name, "rot"}, result);
}

template <typename T, typename... Scalars>
void race(const std::string& name,
          rocblas_status (*ours)(rocblas_handle, int, T*, int, T*, int, const Scalars*...),
          const Scalars*... scalars) {
    const auto peer = reinterpret_cast<Fortran<T, Scalars...>*>(openblas(name + "_"));
    for (int n : {100, 1000, 10'000, 100'000, 300'000, 1'000'000, 10'000'000})
        race_one<T, Scalars...>(name, n, 1, ours, peer, scalars...);
    for (int n : {1000, 1'000'000}) race_one<T, Scalars...>(name, n, 3, ours, peer, scalars...);
    // Two rows of a square matrix would have this increment.
    race_one<T, Scalars...>(name, 1000, 1000, ours, peer, scalars...);
}

}  // namespace

void run_race(const std::vector<std::string>& command_line) {
    match = lower_case(Options(command_line, {"--match"}).flags["--match"]);
    setenv("OPENBLAS_THREAD_TIMEOUT", openblas_spin, 1);
    setenv("OPENBLAS_NUM_THREADS", std::to_string(thread_count()).c_str(), 1);
    CHECK(rocblas_create_handle(&handle));
    const float c = 0.6f, s = 0.8f, param[] = {-1, c, -s, s, c};
    const double dc = 0.6, ds = 0.8, dparam[] = {-1, dc, -ds, ds, dc};
    const C32 complex_s{0.48f, 0.64f};
    const C64 complex_ds{0.48, 0.64};

    print_heading(describe_host() + ", " +
                  reinterpret_cast<const char* (*)()>(openblas("openblas_get_config"))());
    race("srot", rocblas_srot, &c, &s);
    race("drot", rocblas_drot, &dc, &ds);
    race("crot", rocblas_crot, &c, &complex_s);
    race("zrot", rocblas_zrot, &dc, &complex_ds);
    race("csrot", rocblas_csrot, &c, &s);
    race("zdrot", rocblas_zdrot, &dc, &ds);
    race("srotm", rocblas_srotm, param);
    race("drotm", rocblas_drotm, dparam);
}

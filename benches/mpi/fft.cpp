// Races cubes of double complex against FFTW-MPI on the CPU, on the same buffers and layouts.
// Usage: mpirun -n RANKS race-mpi [LENGTH...]. See docs/performance.md.
#include <fftw3-mpi.h>
#include <hip/hip_runtime_api.h>
#include <malloc.h>
#include <rocfft/rocfft.h>

#include <complex>
#include <fstream>
#include <random>

#include "harness/harness.h"

namespace {

using Complex = std::complex<double>;
using Index = std::array<size_t, 4>;

double over_ranks(MPI_Op operation, double value) {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, operation, MPI_COMM_WORLD);
    return value;
}

Times slowest_ranks_clock(int count, const Action& sample, const Action& reset) {
    Times times = host_clock()(count, sample, reset);
    for (double& time : times) time = over_ranks(MPI_MAX, time);
    return times;
}

double peak_resident_bytes() {
    std::ifstream status("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; status >> word && word != "VmHWM:";) continue;
    if (!(status >> kibibytes)) fail("cannot read the peak of resident memory");
    return kibibytes * 1024;
}

// How far `action` raises the peak of resident memory, on the rank where that is most.
double memory_taken_by(const Action& action) {
    malloc_trim(0);
    if (!(std::ofstream("/proc/self/clear_refs") << 5 << std::flush)) fail("cannot reset the peak");
    const double before = peak_resident_bytes();
    action();
    return over_ranks(MPI_MAX, peak_resident_bytes() - before);
}

// FFTW's slabs. Transposed, the output is cut along y, and y is its slowest dimension.
struct Cube {
    size_t n;
    bool transposed, in_place;
    ptrdiff_t planes = 0, first_plane = 0, rows = 0, first_row = 0;
    size_t room = fftw_mpi_local_size_3d_transposed(n, n, n, MPI_COMM_WORLD, &planes, &first_plane,
                                                    &rows, &first_row);

    size_t input_points() const { return n * n * planes; }
    size_t output_points() const { return n * n * (transposed ? rows : planes); }
};

void add_slab(rocfft_plan_description description, auto add, const Cube& cube, bool along_y) {
    const size_t n = cube.n, dim = along_y ? 1 : 2;
    Index lower = {}, upper = {n, n, n, 1}, strides = {1, n, n, 0};
    lower[dim] = along_y ? cube.first_row : cube.first_plane;
    upper[dim] = lower[dim] + (along_y ? cube.rows : cube.planes);
    strides[dim] = n * n;
    rocfft_field field = nullptr;
    rocfft_brick brick = nullptr;
    CHECK(rocfft_field_create(&field));
    CHECK(rocfft_brick_create(&brick, lower.data(), upper.data(), strides.data(), lower.size(), 0));
    CHECK(rocfft_field_add_brick(field, brick));
    CHECK(add(description, field));
    CHECK(rocfft_brick_destroy(brick));
    CHECK(rocfft_field_destroy(field));
}

rocfft_plan our_plan(const Cube& cube) {
    MPI_Comm world = MPI_COMM_WORLD;
    rocfft_plan_description description = nullptr;
    CHECK(rocfft_plan_description_create(&description));
    CHECK(rocfft_plan_description_set_comm(description, rocfft_comm_mpi, &world));
    add_slab(description, rocfft_plan_description_add_infield, cube, false);
    add_slab(description, rocfft_plan_description_add_outfield, cube, cube.transposed);
    const size_t lengths[] = {cube.n, cube.n, cube.n};
    const auto placement = cube.in_place ? rocfft_placement_inplace : rocfft_placement_notinplace;
    rocfft_plan plan = nullptr;
    CHECK(rocfft_plan_create(&plan, placement, rocfft_transform_type_complex_forward,
                             rocfft_precision_double, 3, lengths, 1, description));
    CHECK(rocfft_plan_description_destroy(description));
    return plan;
}

Complex* allocate(size_t points) {
    Complex* data = nullptr;
    CHECK(hipMalloc(&data, points * sizeof(Complex)));
    std::fill_n(data, points, 0);
    return data;
}

double relative_difference(const std::vector<Complex>& expected, const Complex* actual) {
    double error = 0, norm = 0;
    for (size_t i = 0; i < expected.size(); ++i) {
        error += std::norm(actual[i] - expected[i]);
        norm += std::norm(expected[i]);
    }
    return std::sqrt(over_ranks(MPI_SUM, error) / over_ranks(MPI_SUM, norm));
}

Result race(const Cube& cube) {
    Complex* input = allocate(cube.room);
    Complex* output = cube.in_place ? input : allocate(cube.room);
    std::mt19937_64 engine(cube.first_plane);
    std::uniform_real_distribution<double> uniform(-1, 1);
    std::vector<Complex> signal(cube.input_points());
    for (Complex& value : signal) value = {uniform(engine), uniform(engine)};
    const auto reset = [&] {
        std::ranges::copy(signal, input);
        MPI_Barrier(MPI_COMM_WORLD);
    };

    const fftw_plan peer_plan =
        fftw_mpi_plan_dft_3d(cube.n, cube.n, cube.n, reinterpret_cast<fftw_complex*>(input),
                             reinterpret_cast<fftw_complex*>(output), MPI_COMM_WORLD, FFTW_FORWARD,
                             FFTW_MEASURE | (cube.transposed ? FFTW_MPI_TRANSPOSED_OUT : 0));
    rocfft_plan plan = nullptr;
    void *from = input, *to = output;
    const auto peer = [&] { fftw_execute(peer_plan); };
    const auto ours = [&] { CHECK(rocfft_execute(plan, &from, &to, nullptr)); };

    reset(), peer();
    const std::vector<Complex> expected(output, output + cube.output_points());
    Result result{.peer_name = "FFTW"};
    result.data_bytes = over_ranks(MPI_MAX, cube.input_points() * sizeof(Complex));
    result.ours.work_bytes = memory_taken_by([&] {
        plan = our_plan(cube);
        reset(), ours();
    });
    result.judge(relative_difference(expected, output), 1e-14);

    const auto [our_us, peer_us] =
        times_us({.clock = slowest_ranks_clock, .rounds = 10, .reset = reset}, ours, peer);
    result.ours.us = our_us, result.peer.us = peer_us;

    CHECK(rocfft_plan_destroy(plan));
    fftw_destroy_plan(peer_plan);
    CHECK(hipFree(input));
    if (!cube.in_place) CHECK(hipFree(output));
    return result;
}

}  // namespace

void run_race(const std::vector<std::string>& command_line) {
    MPI_Init(nullptr, nullptr);
    fftw_mpi_init();
    int rank = 0, ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    std::vector<std::string> lengths = command_line;
    if (lengths.empty()) lengths = {"128", "256"};

    if (rank == 0)
        print_heading(describe_host() + " on each of " + std::to_string(ranks) + " ranks");
    for (const std::string& length : lengths) {
        for (const bool transposed : {false, true}) {
            for (const bool in_place : {true, false}) {
                const std::string output = transposed ? "transposed" : "same-slabs";
                const std::string name = length + '-' + output + (in_place ? "-inplace" : "");
                const Result result = race({std::stoul(length), transposed, in_place});
                if (rank == 0) print_row({name, output, "mpi"}, result);
            }
        }
    }
    MPI_Finalize();
}

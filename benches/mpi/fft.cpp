// Races cubes of double complex against FFTW-MPI on the CPU, on the same buffers and layouts.
// Usage: mpirun -n RANKS race-mpi [LENGTH...]. docs/distributed.md has the method.
#include <fftw3-mpi.h>
#include <hip/hip_runtime_api.h>
#include <malloc.h>
#include <rocfft/rocfft.h>

#include <algorithm>
#include <array>
#include <complex>
#include <cstdio>
#include <fstream>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace {

using Complex = std::complex<double>;
using Index = std::array<size_t, 4>;

constexpr int timed_runs = 10;

void require(bool succeeded, const char* what) {
    if (succeeded) return;
    std::fprintf(stderr, "race-mpi: %s failed\n", what);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

#define OK(call) require((call) == 0, #call)

double over_ranks(MPI_Op operation, double value) {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, operation, MPI_COMM_WORLD);
    return value;
}

double peak_resident_bytes() {
    std::ifstream status("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; status >> word && word != "VmHWM:";) continue;
    require(bool(status >> kibibytes), "reading the peak of resident memory");
    return kibibytes * 1024;
}

// How far `action` raises the peak of resident memory, on the rank where that is most.
double memory_taken_by(const std::function<void()>& action) {
    malloc_trim(0);
    require(bool(std::ofstream("/proc/self/clear_refs") << 5 << std::flush), "resetting the peak");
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
    OK(rocfft_field_create(&field));
    OK(rocfft_brick_create(&brick, lower.data(), upper.data(), strides.data(), lower.size(), 0));
    OK(rocfft_field_add_brick(field, brick));
    OK(add(description, field));
    OK(rocfft_brick_destroy(brick));
    OK(rocfft_field_destroy(field));
}

rocfft_plan our_plan(const Cube& cube) {
    MPI_Comm world = MPI_COMM_WORLD;
    rocfft_plan_description description = nullptr;
    OK(rocfft_plan_description_create(&description));
    OK(rocfft_plan_description_set_comm(description, rocfft_comm_mpi, &world));
    add_slab(description, rocfft_plan_description_add_infield, cube, false);
    add_slab(description, rocfft_plan_description_add_outfield, cube, cube.transposed);
    const size_t lengths[] = {cube.n, cube.n, cube.n};
    const auto placement = cube.in_place ? rocfft_placement_inplace : rocfft_placement_notinplace;
    rocfft_plan plan = nullptr;
    OK(rocfft_plan_create(&plan, placement, rocfft_transform_type_complex_forward,
                          rocfft_precision_double, 3, lengths, 1, description));
    OK(rocfft_plan_description_destroy(description));
    return plan;
}

Complex* allocate(size_t points) {
    Complex* data = nullptr;
    OK(hipMalloc(&data, points * sizeof(Complex)));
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

void race(const Cube& cube, bool reports) {
    Complex* input = allocate(cube.room);
    Complex* output = cube.in_place ? input : allocate(cube.room);
    std::mt19937_64 engine(cube.first_plane);
    std::uniform_real_distribution<double> uniform(-1, 1);
    std::vector<Complex> signal(cube.input_points());
    for (Complex& value : signal) value = {uniform(engine), uniform(engine)};
    const auto seconds = [&](const auto& transform) {
        std::ranges::copy(signal, input);
        MPI_Barrier(MPI_COMM_WORLD);
        const double start = MPI_Wtime();
        transform();
        return over_ranks(MPI_MAX, MPI_Wtime() - start);
    };

    const fftw_plan peer_plan =
        fftw_mpi_plan_dft_3d(cube.n, cube.n, cube.n, reinterpret_cast<fftw_complex*>(input),
                             reinterpret_cast<fftw_complex*>(output), MPI_COMM_WORLD, FFTW_FORWARD,
                             FFTW_MEASURE | (cube.transposed ? FFTW_MPI_TRANSPOSED_OUT : 0));
    rocfft_plan plan = nullptr;
    void *from = input, *to = output;
    const auto peer = [&] { fftw_execute(peer_plan); };
    const auto ours = [&] { OK(rocfft_execute(plan, &from, &to, nullptr)); };

    seconds(peer);
    const std::vector<Complex> expected(output, output + cube.output_points());
    const double extra = memory_taken_by([&] {
        plan = our_plan(cube);
        seconds(ours);
    });
    require(relative_difference(expected, output) < 1e-14, "agreeing with FFTW");

    double our_best = INFINITY, peer_best = INFINITY;
    for (int run = 0; run < timed_runs; ++run) {
        our_best = std::min(our_best, seconds(ours));
        peer_best = std::min(peer_best, seconds(peer));
    }
    const double share = over_ranks(MPI_MAX, cube.input_points() * sizeof(Complex));
    if (reports)
        std::printf("| %zu³ | %s | %s | %.1f | %.1f | %.2f× | %.2f |\n", cube.n,
                    cube.transposed ? "Transposed" : "Same slabs", cube.in_place ? "In" : "Out of",
                    1e3 * our_best, 1e3 * peer_best, peer_best / our_best, extra / share);

    OK(rocfft_plan_destroy(plan));
    fftw_destroy_plan(peer_plan);
    OK(hipFree(input));
    if (!cube.in_place) OK(hipFree(output));
}

}  // namespace

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    fftw_mpi_init();
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::vector<std::string> lengths(argv + 1, argv + argc);
    if (lengths.empty()) lengths = {"128", "256"};

    if (rank == 0)
        std::puts(
            "| Size | Output | Place | anyroc, ms | FFTW, ms | Speed | Extra memory, shares |\n"
            "|---|---|---|--:|--:|--:|--:|");
    for (const std::string& length : lengths)
        for (bool transposed : {false, true})
            for (bool in_place : {true, false})
                race({std::stoul(length), transposed, in_place}, rank == 0);
    MPI_Finalize();
}

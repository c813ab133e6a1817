/* A 3D transform over MPI ranks. Each holds a slab of a plane wave, cut along z, and gets a slab of
 * the spectrum, cut along y. The rank that gets the wave's one bin prints it.
 *
 *     mpicc distributed.c -I$ROCM_PATH/include -L$ROCM_PATH/lib -lrocfft -lamdhip64 -lm
 *     mpirun -n 4 ./a.out
 */
#include <complex.h>
#include <hip/hip_runtime_api.h>
#include <mpi.h>
#include <rocfft/rocfft.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 64, X = 0, Y = 1, Z = 2 };
static const size_t frequency[] = {3, 40, 17};

#define CHECK(call) check(call, #call)
static void check(int status, const char* call) {
    if (status == 0) return;
    fprintf(stderr, "%s gave %d. ANYROC_LOG=warn says why.\n", call, status);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
}

/* Along x, y, z and the batch. */
typedef struct {
    size_t lower[4], upper[4], strides[4], points;
} Slab;

static Slab slab(int cut, int rank, int ranks) {
    Slab it = {{0, 0, 0, 0}, {N, N, N, 1}, {0}, 1};
    it.lower[cut] = N * rank / ranks;
    it.upper[cut] = N * (rank + 1) / ranks;
    for (int dim = 0; dim < 4; ++dim) {
        it.strides[dim] = it.points;
        it.points *= it.upper[dim] - it.lower[dim];
    }
    return it;
}

static size_t coordinate(const Slab* slab, size_t point, int dim) {
    return slab->lower[dim] + point / slab->strides[dim] % (slab->upper[dim] - slab->lower[dim]);
}

/* A rank describes only its own bricks. */
static rocfft_field field_of(const Slab* slab, int device) {
    rocfft_field field;
    rocfft_brick brick;
    CHECK(rocfft_field_create(&field));
    CHECK(rocfft_brick_create(&brick, slab->lower, slab->upper, slab->strides, 4, device));
    CHECK(rocfft_field_add_brick(field, brick));
    CHECK(rocfft_brick_destroy(brick));
    return field;
}

static rocfft_plan plan_between(const Slab* input, const Slab* output, int device) {
    MPI_Comm world = MPI_COMM_WORLD;
    const size_t lengths[] = {N, N, N};
    const rocfft_field from = field_of(input, device), to = field_of(output, device);
    rocfft_plan_description description;
    rocfft_plan plan;
    CHECK(rocfft_plan_description_create(&description));
    CHECK(rocfft_plan_description_set_comm(description, rocfft_comm_mpi, &world));
    CHECK(rocfft_plan_description_set_scale_factor(description, 1.0 / (N * N * N)));
    CHECK(rocfft_plan_description_add_infield(description, from));
    CHECK(rocfft_plan_description_add_outfield(description, to));
    CHECK(rocfft_plan_create(&plan, rocfft_placement_notinplace,
                             rocfft_transform_type_complex_forward, rocfft_precision_double, 3,
                             lengths, 1, description));
    CHECK(rocfft_plan_description_destroy(description));
    CHECK(rocfft_field_destroy(from));
    CHECK(rocfft_field_destroy(to));
    return plan;
}

int main(int argc, char** argv) {
    int rank, ranks, devices;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    CHECK(hipGetDeviceCount(&devices));
    CHECK(hipSetDevice(rank % devices));

    const Slab input = slab(Z, rank, ranks), output = slab(Y, rank, ranks);
    const rocfft_plan plan = plan_between(&input, &output, rank % devices);

    /* Both slabs have as many points. */
    const size_t bytes = input.points * sizeof(double complex);
    double complex* values = malloc(bytes + 1);
    CHECK(values == NULL);
    for (size_t point = 0; point < input.points; ++point) {
        size_t phase = 0;
        for (int dim = X; dim <= Z; ++dim) phase += frequency[dim] * coordinate(&input, point, dim);
        values[point] = cexp(2 * 3.141592653589793 * I * (phase % N) / N);
    }

    void *wave, *spectrum;
    CHECK(hipMalloc(&wave, bytes));
    CHECK(hipMalloc(&spectrum, bytes));
    CHECK(hipMemcpy(wave, values, bytes, hipMemcpyHostToDevice));
    CHECK(rocfft_execute(plan, &wave, &spectrum, NULL));
    CHECK(hipMemcpy(values, spectrum, bytes, hipMemcpyDeviceToHost));

    for (size_t point = 0; point < output.points; ++point)
        if (cabs(values[point]) > 1e-9)
            printf("Rank %d of %d has amplitude %.6f in bin (%zu, %zu, %zu).\n", rank, ranks,
                   cabs(values[point]), coordinate(&output, point, X),
                   coordinate(&output, point, Y), coordinate(&output, point, Z));

    CHECK(rocfft_plan_destroy(plan));
    CHECK(hipFree(wave));
    CHECK(hipFree(spectrum));
    free(values);
    MPI_Finalize();
}

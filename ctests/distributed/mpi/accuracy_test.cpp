// Transforms over all ranks.
#include <gtest/gtest.h>

#include "distributed/mpi/world.h"
#include "support/device.h"
#include "support/options.h"

namespace {

Split between_slabs(const Problem& problem, size_t input_dim, size_t output_dim) {
    return {problem, slabs(input_shape(problem), input_dim, world().size),
            slabs(output_shape(problem), output_dim, world().size)};
}

TEST(Ranks, RandomSplitsEqualOneDevicesResult) {
    int devices = 0;
    HIP_OK(hipGetDeviceCount(&devices));
    const size_t count = PerDevice<size_t>{.cpu = 60, .emulated = 3, .gpu = 8}.here();
    check_random_splits(count, devices, world());
}

TEST(Ranks, LargeExchangesTakeSeveralRounds) {
    if ((device_kind() == DeviceKind::emulated || world().size != 2) && !options().heavy)
        GTEST_SKIP() << "here it needs --heavy";
    const Problem cube{.precision = fp64, .lengths = {128, 96, 100}, .in_place = true};
    const Problem line{.transform = r2c, .precision = fp64, .lengths = {1500 * 1501}};
    check_splits({between_slabs(cube, 2, 2), between_slabs(line, 0, 0)}, world());
}

// Rank 0 holds a batch of two bins each, which overlap to save memory. Rank 1 gets all the reals.
TEST(Ranks, OneTransferHasOver2To31Elements) {
    if (!options().heavy || world().size != 2) GTEST_SKIP() << "it needs --heavy and 2 ranks";
    const Problem problem{
        .transform = c2r, .precision = fp16, .lengths = {2}, .batch = (size_t{1} << 30) + 1000};
    Split split{problem, slabs(input_shape(problem), 1, 1), slabs(output_shape(problem), 1, 1)};
    split.input[0].strides = {1, 1};
    split.output[0].rank = 1;
    const Plan plan = create_plan(problem, describe(split, world()));

    using Pair = std::array<_Float16, 2>;
    const auto value = [](size_t index) { return _Float16(index % 1021); };
    constexpr size_t chunk = 1021 << 14;
    const DeviceMemory memory = allocate_on_device((problem.batch + 1) * sizeof(Pair));
    void* pointer = memory.get();
    std::vector<Pair> pairs(chunk);
    const auto for_each_chunk = [&](size_t count, const auto& visit) {
        for (size_t first = 0; first < count; first += chunk)
            visit(static_cast<Pair*>(pointer) + first, std::min(chunk, count - first));
    };
    if (world().rank == 0) {
        for (size_t i = 0; i < chunk; ++i) pairs[i] = {value(i), 0};
        for_each_chunk(problem.batch + 1, [&](Pair* there, size_t count) {
            copy_bytes(there, pairs.data(), count * sizeof(Pair));
        });
    }
    ROCFFT_OK(rocfft_execute(plan.get(), &pointer, &pointer, nullptr));
    if (world().rank == 0) return;
    std::vector<Pair> expected(chunk);
    for (size_t i = 0; i < chunk; ++i)
        expected[i] = {value(i) + value(i + 1), value(i) - value(i + 1)};
    for_each_chunk(problem.batch, [&](const Pair* there, size_t count) {
        copy_bytes(pairs.data(), there, count * sizeof(Pair));
        EXPECT_EQ(memcmp(pairs.data(), expected.data(), count * sizeof(Pair)), 0);
    });
}

}  // namespace

// A GPU may launch a kernel before the last one in its stream has ended.
#include <gtest/gtest.h>

#include <cmath>

#include "fft/check.h"
#include "fft/noisy_image.h"
#include "support/text.h"

namespace {

TEST(FftQueue, EachRunFindsAllOfTheLastOnesOutput) {
    if (device_kind() != DeviceKind::gpu) GTEST_SKIP() << "the host runs one kernel at a time";
    // A lone kernel, a cluster, and passes that each read what many blocks have written.
    for (const Sizes& lengths : {Sizes{8192}, {128, 128}, {1024, 1024}, {60, 70, 80}}) {
        const double scale = 1 / std::sqrt(product(lengths));
        const Problem problem = {.lengths = lengths, .in_place = true, .scale = scale};
        const Plan plan = create_plan(problem);
        const Stream stream = create_stream();
        const ExecutionInfo info = create_execution_info();
        ROCFFT_OK(rocfft_execution_info_set_stream(info.get(), stream.get()));
        const auto result = [&](bool waits) {
            const GuardedBuffer data(noisy_image(2 * problem.points(), 0), stream);
            for (int run = 0; run < 101; ++run) {
                void* sides[] = {data.data()};
                ROCFFT_OK(rocfft_execute(plan.get(), sides, nullptr, info.get()));
                if (waits) HIP_OK(hipStreamSynchronize(stream.get()));
            }
            return data.download();
        };
        result(false).require_same_as(result(true), text("the output of ", problem));
    }
}

}  // namespace

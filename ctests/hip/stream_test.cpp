#include <gtest/gtest.h>

#include <chrono>
#include <memory>
#include <thread>
#include <vector>

#include "hip/support.h"

namespace {

TEST(HipStream, KeepsItsFlags) {
    hipStream_t plain = nullptr;
    unsigned flags = 99;
    HIP_OK(hipStreamCreate(&plain));
    HIP_OK(hipStreamGetFlags(plain, &flags));
    EXPECT_EQ(flags, unsigned{hipStreamDefault});
    HIP_OK(hipStreamGetFlags(create_stream().get(), &flags));
    EXPECT_EQ(flags, unsigned{hipStreamNonBlocking});
    HIP_OK(hipStreamDestroy(plain));
    EXPECT_EQ(hipStreamCreateWithFlags(&plain, 2), hipErrorInvalidValue);
}

TEST(HipStream, BuiltInOnesWorkAndCannotBeDestroyed) {
    const DeviceMemory memory = allocate_on_device(1);
    char value = 0;
    for (const hipStream_t stream : {hipStream_t{}, hipStreamLegacy, hipStreamPerThread}) {
        char seen = 0;
        EXPECT_EQ(hipStreamDestroy(stream), hipErrorInvalidHandle);
        HIP_OK(hipMemsetAsync(memory.get(), ++value, 1, stream));
        HIP_OK(hipMemcpyWithStream(&seen, memory.get(), 1, hipMemcpyDeviceToHost, stream));
        EXPECT_EQ(seen, value);
        EXPECT_EQ(hipStreamQuery(stream), hipSuccess);
    }
}

TEST(HipStream, StaleHandlesGetAStatus) {
    const Event event = create_event();
    const hipStream_t stale_stream = create_stream().get();
    const hipEvent_t stale_event = create_event().get();
    EXPECT_EQ(hipStreamSynchronize(stale_stream), hipErrorInvalidHandle);
    EXPECT_EQ(hipStreamDestroy(stale_stream), hipErrorInvalidHandle);
    EXPECT_EQ(hipEventRecord(event.get(), stale_stream), hipErrorInvalidHandle);
    EXPECT_EQ(hipStreamQuery(reinterpret_cast<hipStream_t>(event.get())), hipErrorInvalidHandle);
    for (const hipEvent_t bad : {stale_event, hipEvent_t{}}) {
        EXPECT_EQ(hipEventQuery(bad), hipErrorInvalidHandle);
        EXPECT_EQ(hipStreamWaitEvent(nullptr, bad), hipErrorInvalidHandle);
        EXPECT_EQ(hipEventDestroy(bad), hipErrorInvalidHandle);
    }
}

TEST(HipStream, ThreadsWorkSideBySide) {
    std::vector<std::jthread> threads;
    for (char value = 1; value <= 8; ++value) {
        threads.emplace_back([value] {
            for (int round = 0; round < 20; ++round) {
                const Stream stream = create_stream();
                const DeviceMemory memory = allocate_on_device(1);
                char seen = 0;
                HIP_OK(hipMemsetAsync(memory.get(), value, 1, stream.get()));
                copy_bytes(&seen, memory.get(), 1, stream);
                EXPECT_EQ(seen, value);
            }
        });
    }
}

TEST(HipStream, APriorityIsClampedToTheRange) {
    int least = 0, greatest = 0, priority = 0;
    hipStream_t stream = nullptr;
    HIP_OK(hipDeviceGetStreamPriorityRange(&least, &greatest));
    EXPECT_LT(greatest, least);
    HIP_OK(hipStreamCreateWithPriority(&stream, hipStreamDefault, -1000));
    HIP_OK(hipStreamGetPriority(stream, &priority));
    EXPECT_EQ(priority, greatest);
    HIP_OK(hipStreamDestroy(stream));
    EXPECT_EQ(hipGetStreamDeviceId(stream), -1);
}

TEST(HipStream, HostFunctionsRunInOrder) {
    const Stream stream = create_stream();
    int value = 1;
    const auto triple = [](void* data) { *static_cast<int*>(data) *= 3; };
    const auto add = [](hipStream_t, hipError_t status, void* data) {
        *static_cast<int*>(data) += status == hipSuccess;
    };
    HIP_OK(hipLaunchHostFunc(stream.get(), triple, &value));
    HIP_OK(hipStreamAddCallback(stream.get(), add, &value, 0));
    HIP_OK(hipLaunchHostFunc(stream.get(), triple, &value));
    HIP_OK(hipStreamSynchronize(stream.get()));
    EXPECT_EQ(value, 12);
    EXPECT_EQ(hipLaunchHostFunc(stream.get(), nullptr, &value), hipErrorInvalidValue);
}

TEST(HipEvent, OrdersOneStreamAfterAnother) {
    const size_t bytes = 16 << 20;
    const DeviceMemory memory = allocate_on_device(bytes);
    const Stream writer = create_stream(), reader = create_stream();
    const Event written = create_event(hipEventDisableTiming | hipEventReleaseToDevice);
    const int passes = 20;
    for (int pass = 1; pass <= passes; ++pass) {
        HIP_OK(hipMemsetAsync(memory.get(), pass, bytes, writer.get()));
    }
    HIP_OK(hipEventRecord(written.get(), writer.get()));
    HIP_OK(hipStreamWaitEvent(reader.get(), written.get()));
    char seen = 0;
    copy_bytes(&seen, memory.get() + bytes - 1, 1, reader);
    EXPECT_EQ(seen, passes);
    EXPECT_EQ(hipEventQuery(written.get()), hipSuccess);
}

TEST(HipEvent, MeasuresMilliseconds) {
    using Clock = std::chrono::steady_clock;
    const Event start = create_event(), stop = create_event(hipEventBlockingSync);
    const auto before = Clock::now();
    HIP_OK(hipEventRecord(start.get()));
    HIP_OK(hipEventSynchronize(start.get()));
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    HIP_OK(hipEventRecord(stop.get()));
    HIP_OK(hipEventSynchronize(stop.get()));
    const std::chrono::duration<float, std::milli> whole = Clock::now() - before;

    float ms = 0;
    HIP_OK(hipEventElapsedTime(&ms, start.get(), stop.get()));
    // A GPU has a clock of its own.
    EXPECT_GE(ms, 9);
    EXPECT_LE(ms, whole.count() + 1);
}

TEST(HipEvent, HasATimeOnlyIfRecordedWithTiming) {
    const Event timed = create_event(), unrecorded = create_event();
    const Event untimed = create_event(hipEventDisableTiming);
    HIP_OK(hipEventRecord(timed.get()));
    HIP_OK(hipEventRecord(untimed.get()));
    HIP_OK(hipDeviceSynchronize());
    float ms = -1;
    EXPECT_EQ(hipEventElapsedTime(&ms, timed.get(), unrecorded.get()), hipErrorInvalidHandle);
    EXPECT_EQ(hipEventElapsedTime(&ms, untimed.get(), timed.get()), hipErrorInvalidHandle);
    EXPECT_EQ(ms, -1);
    EXPECT_EQ(hipEventQuery(unrecorded.get()), hipSuccess);
    EXPECT_EQ(hipEventSynchronize(unrecorded.get()), hipSuccess);
}

TEST(HipEvent, BadFlagsAreRefused) {
    hipEvent_t event = nullptr;
    EXPECT_EQ(hipEventCreateWithFlags(&event, 0x100), hipErrorInvalidValue);
    EXPECT_EQ(hipEventCreateWithFlags(&event, hipEventInterprocess), hipErrorInvalidValue);
    EXPECT_EQ(hipStreamWaitEvent(nullptr, create_event().get(), 2), hipErrorInvalidValue);
}

}  // namespace

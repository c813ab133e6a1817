#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "support/device.h"

namespace {

using Bytes = std::vector<unsigned char>;

Bytes read_back(const void* memory, size_t bytes) {
    Bytes seen(bytes);
    HIP_OK(hipMemcpy(seen.data(), memory, bytes, hipMemcpyDeviceToHost));
    return seen;
}

TEST(HipMemory, DataSurvivesEveryDirection) {
    std::vector<int> sent(100'003), seen(sent.size());
    std::iota(sent.begin(), sent.end(), 1);
    const size_t bytes = sent.size() * sizeof(int);
    int *first = nullptr, *second = nullptr, *pinned = nullptr;
    HIP_OK(hipMalloc(&first, bytes));
    HIP_OK(hipMalloc(&second, bytes));
    HIP_OK(hipHostMalloc(&pinned, bytes));
    EXPECT_EQ(reinterpret_cast<uintptr_t>(first) % 256, 0u);

    HIP_OK(hipMemcpy(first, sent.data(), bytes, hipMemcpyHostToDevice));
    HIP_OK(hipMemcpy(second, first, bytes, hipMemcpyDeviceToDevice));
    HIP_OK(hipMemcpy(pinned, second, bytes, hipMemcpyDefault));
    EXPECT_TRUE(std::equal(sent.begin(), sent.end(), pinned));
    HIP_OK(hipMemcpy(seen.data(), pinned, bytes, hipMemcpyHostToHost));
    EXPECT_EQ(seen, sent);

    HIP_OK(hipFree(first));
    HIP_OK(hipFree(second));
    HIP_OK(hipHostFree(pinned));
}

TEST(HipMemory, AFillSetsTheLowByteOfItsRangeAlone) {
    const DeviceMemory memory = allocate_on_device(5);
    HIP_OK(hipMemset(memory.get(), 1, 5));
    HIP_OK(hipMemsetAsync(memory.get() + 1, 0x1207, 3));
    EXPECT_EQ(read_back(memory.get(), 5), (Bytes{1, 7, 7, 7, 1}));
}

TEST(HipMemory, AnAsynchronousCopyToPageableMemoryIsDoneOnReturn) {
    const size_t bytes = 8 << 20;
    const DeviceMemory memory = allocate_on_device(bytes);
    const Stream stream = create_stream();
    Bytes seen(bytes);
    HIP_OK(hipMemsetAsync(memory.get(), 9, bytes, stream.get()));
    HIP_OK(hipMemcpyAsync(seen.data(), memory.get(), bytes, hipMemcpyDeviceToHost, stream.get()));
    EXPECT_EQ(seen.back(), 9);
    EXPECT_TRUE(seen == Bytes(bytes, 9));
}

TEST(HipMemory, NothingIsAValidAmount) {
    void* memory = &memory;
    HIP_OK(hipMalloc(&memory, 0));
    EXPECT_EQ(memory, nullptr);
    EXPECT_EQ(hipMemcpy(nullptr, nullptr, 0, hipMemcpyDefault), hipSuccess);
    EXPECT_EQ(hipMemset(nullptr, 0, 0), hipSuccess);
    EXPECT_EQ(hipFree(nullptr), hipSuccess);
    EXPECT_EQ(hipHostFree(nullptr), hipSuccess);
}

TEST(HipMemory, TooMuchGivesNullAndAStatus) {
    for (const size_t bytes : {size_t{1} << 50, SIZE_MAX}) {
        void* memory = &memory;
        EXPECT_EQ(hipMalloc(&memory, bytes), hipErrorOutOfMemory) << bytes;
        EXPECT_EQ(memory, nullptr);
    }
}

TEST(HipMemory, OnlyTheStartOfALiveAllocationIsFreed) {
    char* memory = nullptr;
    HIP_OK(hipMalloc(&memory, 16));
    EXPECT_EQ(hipFree(memory + 1), hipErrorInvalidValue);
    EXPECT_EQ(hipFree(&memory), hipErrorInvalidValue);
    HIP_OK(hipFree(memory));
    EXPECT_EQ(hipFree(memory), hipErrorInvalidValue);
}

TEST(HipMemory, ARefusedCallWritesNothing) {
    const DeviceMemory memory = allocate_on_device(8);
    std::byte* const device = memory.get();
    Bytes host(16, 2);
    HIP_OK(hipMemset(device, 1, 8));

    EXPECT_EQ(hipMemcpy(device + 1, host.data(), 8, hipMemcpyDefault), hipErrorInvalidValue);
    EXPECT_EQ(hipMemcpy(host.data(), device, 9, hipMemcpyDefault), hipErrorInvalidValue);
    EXPECT_EQ(hipMemcpy(device, nullptr, 8, hipMemcpyDefault), hipErrorInvalidValue);
    EXPECT_EQ(hipMemcpy(device, host.data(), 8, hipMemcpyKind(5)), hipErrorInvalidMemcpyDirection);
    EXPECT_EQ(hipMemset(device + 7, 3, SIZE_MAX), hipErrorInvalidValue);
    EXPECT_EQ(hipMemset(host.data(), 3, 8), hipErrorInvalidValue);

    EXPECT_EQ(read_back(device, 8), Bytes(8, 1));
    EXPECT_EQ(host, Bytes(16, 2));
}

TEST(HipMemory, BadRequestsForMemoryAreRefused) {
    void* memory = nullptr;
    EXPECT_EQ(hipMalloc(nullptr, 8), hipErrorInvalidValue);
    EXPECT_EQ(hipHostMalloc(&memory, 8, 0x100), hipErrorInvalidValue);
    EXPECT_EQ(hipHostMalloc(&memory, 8, hipHostMallocCoherent | hipHostMallocNonCoherent),
              hipErrorInvalidValue);
}

}  // namespace

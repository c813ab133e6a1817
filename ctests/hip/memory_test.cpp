#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "hip/support.h"

namespace {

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

TEST(HipMemory, WordsAreFilledWhereAligned) {
    const DeviceMemory memory = zeros_on_device(12);
    HIP_OK(hipMemsetD32(memory.get(), 0x04030201, 2));
    HIP_OK(hipMemsetD16Async(memory.get() + 6, 0x0605, 2));
    HIP_OK(hipMemsetD8(memory.get() + 1, 9, 1));
    EXPECT_EQ(hipMemsetD32(memory.get() + 2, 0, 1), hipErrorInvalidValue);
    EXPECT_EQ(hipMemsetD32(memory.get(), 0, 4), hipErrorInvalidValue);
    EXPECT_EQ(read_back(memory.get(), 12), (Bytes{1, 9, 3, 4, 1, 2, 5, 6, 5, 6, 0, 0}));
}

TEST(HipMemory, RowsKeepToTheirPitch) {
    unsigned char* memory = nullptr;
    size_t pitch = 0;
    HIP_OK(hipMallocPitch(&memory, &pitch, 3, 2));
    ASSERT_EQ(pitch % 256, 0u);
    const Bytes sent = {1, 2, 3, 4, 5, 6};
    Bytes seen(8);
    HIP_OK(hipMemset2D(memory, pitch, 7, 4, 2));
    HIP_OK(hipMemcpy2D(memory + 1, pitch, sent.data(), 3, 2, 2, hipMemcpyHostToDevice));
    EXPECT_EQ(hipMemcpy2D(memory, pitch, sent.data(), 2, 3, 2, hipMemcpyDefault),
              hipErrorInvalidPitchValue);
    EXPECT_EQ(hipMemcpy2D(memory, pitch, sent.data(), 2, 2, 3, hipMemcpyDefault),
              hipErrorInvalidValue);
    EXPECT_EQ(hipMemset2D(memory, SIZE_MAX, 0, 1, 3), hipErrorInvalidValue);
    HIP_OK(hipMemcpy2DAsync(seen.data(), 4, memory, pitch, 4, 2, hipMemcpyDeviceToHost));
    EXPECT_EQ(seen, (Bytes{7, 1, 2, 7, 7, 4, 5, 7}));
    HIP_OK(hipFree(memory));
}

TEST(HipMemory, ABoxIsCopiedFromItsCorner) {
    hipPitchedPtr cube;
    HIP_OK(hipMalloc3D(&cube, make_hipExtent(2, 3, 3)));
    HIP_OK(hipMemset3D(cube, 8, make_hipExtent(2, 3, 3)));
    HIP_OK(hipMemset3DAsync(cube, 9, make_hipExtent(1, 1, 2)));
    Bytes sent = {1, 2, 3, 4}, seen(18);
    hipMemcpy3DParms in = {}, out = {};
    in.srcPtr = make_hipPitchedPtr(sent.data(), 1, 1, 2);
    in.dstPtr = out.srcPtr = cube;
    in.dstPos = make_hipPos(1, 1, 1);
    in.extent = make_hipExtent(1, 2, 2);
    out.dstPtr = make_hipPitchedPtr(seen.data(), 2, 2, 3);
    out.extent = make_hipExtent(2, 3, 3);
    in.kind = out.kind = hipMemcpyDefault;
    HIP_OK(hipMemcpy3D(&in));
    for (const hipPos outside : {hipPos{0, 2, 0}, hipPos{0, 0, 2}, hipPos{cube.pitch, 0, 0}}) {
        in.dstPos = outside;
        EXPECT_EQ(hipMemcpy3D(&in), hipErrorInvalidValue);
    }
    HIP_OK(hipMemcpy3DAsync(&out));
    EXPECT_EQ(seen, (Bytes{9, 8, 8, 8, 8, 8, 9, 8, 8, 1, 8, 2, 8, 8, 8, 3, 8, 4}));
    HIP_OK(hipFree(cube.ptr));
}

hipPointerAttribute_t attributes_of(const void* pointer) {
    hipPointerAttribute_t attributes;
    HIP_OK(hipPointerGetAttributes(&attributes, pointer));
    return attributes;
}

TEST(HipMemory, AnAddressTellsItsAllocation) {
    const DeviceMemory memory = allocate_on_device(10);
    void* start = nullptr;
    size_t bytes = 0;
    EXPECT_EQ(attributes_of(memory.get() + 9).type, hipMemoryTypeDevice);
    EXPECT_EQ(attributes_of(memory.get() + 9).devicePointer, memory.get() + 9);
    EXPECT_EQ(attributes_of(memory.get() + 9).hostPointer, nullptr);
    EXPECT_EQ(attributes_of(memory.get() + 10).type, hipMemoryTypeUnregistered);
    HIP_OK(hipMemGetAddressRange(&start, &bytes, memory.get() + 4));
    EXPECT_EQ(start, memory.get());
    EXPECT_EQ(bytes, 10u);
    EXPECT_EQ(hipMemGetAddressRange(&start, &bytes, &bytes), hipErrorInvalidValue);

    const auto serial_of_new = [] {
        unsigned serial = 0;
        HIP_OK(hipPointerGetAttribute(&serial, HIP_POINTER_ATTRIBUTE_BUFFER_ID,
                                      allocate_on_device(1).get()));
        return serial;
    };
    EXPECT_NE(serial_of_new(), serial_of_new());
}

TEST(HipMemory, KernelsReachManagedAndRegisteredMemory) {
    const TestModule module;
    float* managed = nullptr;
    void* mapped = nullptr;
    std::vector<float> own(1024, 1);
    HIP_OK(hipMallocManaged(&managed, sizeof(float)));
    *managed = 2;
    HIP_OK(hipMemAdvise(managed, sizeof(float), hipMemAdviseSetPreferredLocation, 0));
    HIP_OK(hipMemPrefetchAsync(managed, sizeof(float), 0));
    HIP_OK(hipHostRegister(own.data(), 4096, hipHostRegisterMapped));
    HIP_OK(hipHostGetDevicePointer(&mapped, &own[7], 0));
    for (void* const target : {static_cast<void*>(managed), mapped})
        HIP_OK(launch(module.function("add"), 1, 1, 0, nullptr, target, 10.0f, 1));
    HIP_OK(hipDeviceSynchronize());
    EXPECT_EQ(*managed, 12);
    EXPECT_EQ(own[7], 11);
    EXPECT_EQ(attributes_of(managed).type, hipMemoryTypeManaged);
    EXPECT_EQ(attributes_of(&own[7]).type, hipMemoryTypeHost);

    EXPECT_EQ(hipHostRegister(&own[7], 4, 0), hipErrorHostMemoryAlreadyRegistered);
    EXPECT_EQ(hipFree(own.data()), hipErrorInvalidValue);
    EXPECT_EQ(hipMemPrefetchAsync(own.data(), 4, 0), hipErrorInvalidValue);
    HIP_OK(hipHostUnregister(own.data()));
    EXPECT_EQ(hipHostUnregister(own.data()), hipErrorHostMemoryNotRegistered);
    HIP_OK(hipFree(managed));
}

TEST(HipMemory, APoolCountsWhatIsAllocatedInOrder) {
    const Stream stream = create_stream();
    hipMemPoolProps properties = {};
    properties.allocType = hipMemAllocationTypePinned;
    properties.location = {hipMemLocationTypeDevice, 0};
    hipMemPool_t pool = nullptr, usual = nullptr, current = nullptr;
    HIP_OK(hipMemPoolCreate(&pool, &properties));
    HIP_OK(hipDeviceSetMemPool(0, pool));
    const auto figure = [&](hipMemPoolAttr attribute) {
        uint64_t bytes = 1;
        HIP_OK(hipStreamSynchronize(stream.get()));
        HIP_OK(hipMemPoolGetAttribute(pool, attribute, &bytes));
        return bytes;
    };
    uint64_t threshold = uint64_t{1} << 40;
    HIP_OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold));
    EXPECT_EQ(figure(hipMemPoolAttrReleaseThreshold), threshold);

    char* memory = nullptr;
    HIP_OK(hipMallocAsync(&memory, 4096, stream.get()));
    HIP_OK(hipMemsetAsync(memory, 3, 4096, stream.get()));
    EXPECT_EQ(read_back(memory, 4096), Bytes(4096, 3));
    EXPECT_EQ(figure(hipMemPoolAttrUsedMemCurrent), 4096u);
    HIP_OK(hipFreeAsync(memory, stream.get()));
    EXPECT_EQ(hipFreeAsync(memory, stream.get()), hipErrorInvalidValue);
    EXPECT_EQ(figure(hipMemPoolAttrUsedMemCurrent), 0u);
    EXPECT_EQ(figure(hipMemPoolAttrUsedMemHigh), 4096u);

    HIP_OK(hipMemPoolDestroy(pool));
    HIP_OK(hipDeviceGetDefaultMemPool(&usual, 0));
    HIP_OK(hipDeviceGetMemPool(&current, 0));
    EXPECT_EQ(current, usual);
    EXPECT_EQ(hipMemPoolDestroy(usual), hipErrorInvalidValue);
    EXPECT_EQ(hipMallocAsync(&memory, size_t{1} << 50, stream.get()), hipErrorOutOfMemory);
}

}  // namespace

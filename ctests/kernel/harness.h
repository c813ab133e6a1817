// Tests that build as C++11 under g++, clang++ and nvcc, which GoogleTest would make slow.
#pragma once

#include <hip/hip_runtime.h>

#include <vector>

bool add_test(const char* name, void (*body)());
void note_failure(const char* file, int line, const char* condition);

#define TEST(name)                                       \
    static void name();                                  \
    const bool name##_is_listed = add_test(#name, name); \
    static void name()

#define CHECK(...) ((__VA_ARGS__) ? void() : note_failure(__FILE__, __LINE__, #__VA_ARGS__))
#define CHECK_OK(...) CHECK((__VA_ARGS__) == hipSuccess)

template <typename T>
class DeviceArray {
  public:
    explicit DeviceArray(const std::vector<T>& values) : count_(values.size()) {
        CHECK_OK(hipMalloc(&data_, count_ * sizeof(T)));
        CHECK_OK(hipMemcpy(data_, values.data(), count_ * sizeof(T), hipMemcpyHostToDevice));
    }
    explicit DeviceArray(size_t count) : DeviceArray(std::vector<T>(count)) {}
    DeviceArray(const DeviceArray&) = delete;
    ~DeviceArray() { CHECK_OK(hipFree(data_)); }

    T* data() const { return data_; }
    operator T*() const { return data_; }

    // Also checks that the last launch succeeded.
    std::vector<T> read() const {
        CHECK_OK(hipGetLastError());
        CHECK_OK(hipDeviceSynchronize());
        std::vector<T> values(count_);
        CHECK_OK(hipMemcpy(values.data(), data_, count_ * sizeof(T), hipMemcpyDeviceToHost));
        return values;
    }

  private:
    T* data_ = nullptr;
    size_t count_;
};

struct Verdict {
    int failed_line, passes;
};

void judge(const char* file, const DeviceArray<Verdict>& verdict);

// A test whose body is a kernel, which states what it expects with EXPECT.
#define KERNEL_TEST(name, grid, block, shared_bytes)                                     \
    __global__ static void name##_kernel(Verdict* verdict);                              \
    TEST(name) {                                                                         \
        DeviceArray<Verdict> verdict(1);                                                 \
        hipLaunchKernelGGL(name##_kernel, grid, block, shared_bytes, 0, verdict.data()); \
        judge(__FILE__, verdict);                                                        \
    }                                                                                    \
    __global__ static void name##_kernel(Verdict* verdict)

#define EXPECT(...) \
    ((__VA_ARGS__) ? atomicMax(&verdict->passes, 1) : atomicCAS(&verdict->failed_line, 0, __LINE__))

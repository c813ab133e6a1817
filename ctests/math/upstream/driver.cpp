// Launches each kernel of LLVM's HIPMath.cpp. LLVM allows 2 to 16 steps from the correctly rounded
// result. This allows a double one step, and the others none.

#include <gtest/gtest.h>

#include "kernels.h"
#include "math/plan.h"
#include "math/reference.h"

namespace {

constexpr unsigned block_size = 256;

template <typename Bits>
class DeviceArray {
  public:
    explicit DeviceArray(const std::vector<Bits>& values) : size_(values.size()) {
        EXPECT_EQ(hipMalloc(&memory_, size_ * sizeof(Bits)), hipSuccess);
        EXPECT_EQ(hipMemcpy(memory_, values.data(), size_ * sizeof(Bits), hipMemcpyHostToDevice),
                  hipSuccess);
    }
    DeviceArray(const DeviceArray&) = delete;
    ~DeviceArray() { EXPECT_EQ(hipFree(memory_), hipSuccess); }

    template <typename T>
    T* as() const {
        return static_cast<T*>(memory_);
    }

    std::vector<uint64_t> read() const {
        std::vector<Bits> values(size_);
        EXPECT_EQ(hipMemcpy(values.data(), memory_, size_ * sizeof(Bits), hipMemcpyDeviceToHost),
                  hipSuccess);
        return {values.begin(), values.end()};
    }

  private:
    size_t size_;
    void* memory_ = nullptr;
};

template <auto KERNEL, typename Signature>
std::vector<uint64_t> launch(const std::vector<Arguments>& arguments) {
    using T = typename Signature::Value;
    using Bits = typename Signature::Bits;
    std::vector<Bits> xs, ys;
    for (Arguments pair : arguments) {
        xs.push_back(pair.x);
        ys.push_back(pair.y);
    }
    const size_t count = arguments.size();
    const DeviceArray<Bits> x(xs), y(ys), results{std::vector<Bits>(count, Bits(-1))};
    const dim3 grid((count + block_size - 1) / block_size), block(block_size);
    if constexpr (Signature::arity == 1) {
        hipLaunchKernelGGL(KERNEL, grid, block, 0, 0, x.template as<T>(), results.template as<T>(),
                           count);
    } else {
        hipLaunchKernelGGL(KERNEL, grid, block, 0, 0, x.template as<T>(), y.template as<T>(),
                           results.template as<T>(), count);
    }
    EXPECT_EQ(hipGetLastError(), hipSuccess);
    return results.read();
}

void check(const char* label, std::vector<uint64_t> run(const std::vector<Arguments>&)) {
    Request request;
    request.samples = 1 << 15;
    request.match = label;
    const size_t index = chosen_functions(request).at(0);
    const Function& function = functions[index];
    const std::vector<Arguments> edges = edges_of(function);
    std::vector<Arguments> arguments;
    for (const Inputs& inputs : inputs_for(function, request, edges))
        for (uint64_t i = 0; i < inputs.count; ++i) arguments.push_back(inputs[i]);
    Score score;
    score.judge(index, arguments.data(), arguments.size(), run(arguments).data());
    EXPECT_LE(score.worst, function.width == 64 ? 1u : 0u)
        << "at " << score.worst_input_text(function);
}

}  // namespace

#define KERNEL_TEST(label, function, c_name, kernel, ...) \
    TEST(HIPMath, kernel) { check(#label, launch<kernel, SignatureOf<function>>); }
EACH_FUNCTION_WITH_A_KERNEL(KERNEL_TEST)

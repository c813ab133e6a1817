#include "race/callbacks.h"

#include <hip/hiprtc.h>

#include "harness/library.h"
#include "race/fft_problem.h"

namespace {

const char* const source = R"(
    template <typename T>
    static __device__ T entry(void* table, unsigned long long index) {
        return static_cast<const T*>(table)[index];
    }

    static __device__ Real times(Real a, Real b) { return a * b; }
    static __device__ Complex times(Complex a, Real b) { return {a.x * b, a.y * b}; }
    static __device__ Complex times(Complex a, Complex b) {
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
    }

    #if IS_LOAD
    __device__ In windowed(void* from, unsigned long long offset, void* window, void*) {
        return times(static_cast<In*>(from)[offset], entry<Real>(window, offset / STRIDE % INS));
    }

    extern "C" __device__ In c_windowed(In* from, size_t offset, void* window, void* shared) {
        return windowed(from, offset, window, shared);
    }
    #else
    __device__ void filtered(void* to, unsigned long long offset, Out bin, void* filter, void*) {
        static_cast<Out*>(to)[offset] = times(bin, entry<Out>(filter, offset / STRIDE % OUTS));
    }

    extern "C" __device__ void c_filtered(Out* to, size_t offset, Out bin, void* filter, void*) {
        filtered(to, offset, bin, filter, nullptr);
    }
    #endif)";

std::string compile(const std::string& text) {
    const Library hiprtc(library_folder + "/libhiprtc.so");
    hiprtcProgram program;
    const char *option = "-fgpu-rdc", **none = nullptr;
    hiprtc["hiprtcCreateProgram"](&program, text.c_str(), "callbacks.hip", 0, none, none);
    const Defer destroy{[&] { hiprtc["hiprtcDestroyProgram"].unchecked(&program); }};
    hiprtc["hiprtcCompileProgram"](program, 1, &option);
    size_t bytes = 0;
    hiprtc["hiprtcGetBitcodeSize"](program, &bytes);
    std::string code(bytes, '\0');
    hiprtc["hiprtcGetBitcode"](program, code.data());
    return code;
}

size_t reals_in(bool is_real) { return is_real ? 1 : 2; }

}  // namespace

Callbacks::Callbacks(const FftProblem& problem)
    : window_bytes(problem.in_bytes() / problem.batch / reals_in(problem.has_real_input())),
      filter_bytes(problem.out_bytes() / problem.batch),
      window(allocate(window_bytes)),
      filter(allocate(filter_bytes)) {
    if (problem.width == 2) fail("cuFFT has no callbacks in half precision");
    randomize(window.get(), window_bytes, problem.width);
    randomize(filter.get(), filter_bytes, problem.width);
    const std::string real = problem.width == 4 ? "float" : "double", complex = real + "2";
    const size_t stride = problem.layout == Layout::columns ? problem.batch : 1;
    const size_t outs = filter_bytes / problem.width / reals_in(problem.has_real_output());
    const std::string text = "using Real = " + real + "; using Complex = " + complex +
                             "; using In = " + (problem.has_real_input() ? real : complex) +
                             "; using Out = " + (problem.has_real_output() ? real : complex) +
                             "; constexpr unsigned STRIDE = " + std::to_string(stride) +
                             ", INS = " + std::to_string(window_bytes / problem.width) +
                             ", OUTS = " + std::to_string(outs) + ";" + source;
    load = {"windowed", compile("#define IS_LOAD 1\n" + text)};
    store = {"filtered", compile("#define IS_LOAD 0\n" + text)};
}

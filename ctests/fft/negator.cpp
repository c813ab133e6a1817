#include "fft/negator.h"

#include "support/bitcode.h"
#include "support/text.h"

namespace {

constexpr size_t counts_start = sizeof(void*);

std::vector<unsigned> calls_of(const Problem& problem, const Side& side) {
    const size_t width = side.is_real() ? 1 : 2;
    std::vector<unsigned> calls(side.extent(0) / width);
    for (size_t batch = 0; batch < problem.batch; ++batch)
        side.for_each_scalar(batch, [&](size_t number, size_t, size_t position) {
            calls[position / width] += number % width == 0;
        });
    return calls;
}

}  // namespace

const std::string& Negator::bitcode() {
    static const std::string code = compile_bitcode(R"(
        #ifdef __CUDACC_RTC__
        using Half = unsigned short;
        __device__ Half minus(Half x) { return x ^ 0x8000; }
        #else
        using Half = _Float16;
        __device__ Half minus(Half x) { return -x; }
        #endif
        struct alignas(4) HalfPair { Half x, y; };
        __device__ float minus(float x) { return -x; }
        __device__ double minus(double x) { return -x; }
        template <typename Pair>
        __device__ Pair minus(Pair z) { return {minus(z.x), minus(z.y)}; }

        template <typename T>
        __device__ T& visit(T* buffer, size_t offset, void* data, void* shared) {
            T** const hidden = static_cast<T**>(data);
            atomicAdd(reinterpret_cast<unsigned*>(hidden + 1) + offset, shared ? 100u : 1u);
            return (*hidden ? *hidden : buffer)[offset];
        }

        #define DEFINE(suffix, T)                                                              \
            extern "C" __device__ T load_##suffix(T* from, size_t at, void* data, void* s) {   \
                return minus(visit(from, at, data, s));                                        \
            }                                                                                  \
            extern "C" __device__ void store_##suffix(T* to, size_t at, T element, void* data, \
                                                      void* s) {                               \
                visit(to, at, data, s) = minus(element);                                       \
            }
        DEFINE(real_2, Half) DEFINE(complex_2, HalfPair)
        DEFINE(real_4, float) DEFINE(complex_4, float2)
        DEFINE(real_8, double) DEFINE(complex_8, double2))");
    return code;
}

void Negator::link(const Description& description, const Problem& problem, bool loads,
                   bool stores) {
    const double scale = loads == stores ? problem.scale : -problem.scale;
    ROCFFT_OK(rocfft_plan_description_set_scale_factor(description.get(), scale));
    const auto set = [&](auto setter, const char* role, bool is_real) {
        const auto name = text(role, is_real ? "_real_" : "_complex_", bytes_of(problem.precision));
        ROCFFT_OK(setter(description.get(), name.c_str(), bitcode().data(), bitcode().size(), 0));
    };
    if (loads) set(rocfft_plan_description_set_load_callback, "load", problem.transform == r2c);
    if (stores) set(rocfft_plan_description_set_store_callback, "store", problem.transform == c2r);
}

Negator::Negator(std::vector<unsigned> calls) : expected_(std::move(calls)) {
    const std::vector<char> zeros(counts_start + expected_.size() * sizeof(unsigned));
    state_ = allocate_on_device(zeros.size());
    copy_bytes(state_.get(), zeros.data(), zeros.size());
}

Negator::Negator(const Problem& problem, const Side& side) : Negator(calls_of(problem, side)) {}

void* Negator::hide(void* buffer) const {
    copy_bytes(state_.get(), &buffer, sizeof buffer);
    return nullptr;
}

bool Negator::saw_each_element_once() const {
    std::vector<unsigned> calls(expected_.size());
    copy_bytes(calls.data(), state_.get() + counts_start, calls.size() * sizeof(unsigned));
    return calls == expected_;
}

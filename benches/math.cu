// Races anyroc/ocml.h against CUDA's own functions and a copy. docs/device-math.md has the method.

#include <cuda_fp16.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <vector>

#include "math/cuda_check.h"
#include "math/inputs.h"

namespace {

// Of each array: ten times an H100's L2.
constexpr size_t array_bytes = size_t{1} << 29;
constexpr int block_size = 256;
// Calls for each element read, when memory is not to be the limit.
constexpr int repeats_in_registers = 32;

template <typename Bits>
struct alignas(16) Chunk {
    static constexpr int size = 16 / sizeof(Bits);
    Bits at[size];
};

template <auto FUNCTION>
using ChunkFor = Chunk<typename SignatureOf<FUNCTION>::Bits>;

// A thread takes 16 bytes. Each repeat changes the last bits of its arguments.
template <auto FUNCTION, int REPEATS>
__global__ void map(const ChunkFor<FUNCTION>* xs, const ChunkFor<FUNCTION>* ys,
                    ChunkFor<FUNCTION>* results) {
    const unsigned index = blockIdx.x * block_size + threadIdx.x;
    const auto x = xs[index], y = SignatureOf<FUNCTION>::arity == 2 ? ys[index] : x;
    ChunkFor<FUNCTION> result = {};
#pragma unroll 1
    for (unsigned repeat = 0; repeat < REPEATS; ++repeat)
#pragma unroll
        for (int i = 0; i < result.size; ++i)
            result.at[i] ^= call<FUNCTION>({x.at[i] ^ repeat, y.at[i] ^ repeat});
    results[index] = result;
}

template <typename Bits>
__global__ void fill(Bits* xs, Bits* ys, Inputs inputs) {
    const unsigned index = blockIdx.x * block_size + threadIdx.x;
    const auto stored = [](uint64_t bits) -> Bits {
        return sizeof(Bits) == 2 ? __half_as_ushort(__float2half(__uint_as_float(bits))) : bits;
    };
    xs[index] = stored(inputs[index].x);
    ys[index] = stored(inputs[index].y);
}

struct Arrays {
    void *x, *y, *result;
};

// In elements a nanosecond, from the median of nine launches.
template <auto FUNCTION, int REPEATS>
double speed(const Arrays& arrays) {
    using C = ChunkFor<FUNCTION>;
    constexpr size_t chunks = array_bytes / sizeof(C) / REPEATS;
    std::vector<cudaEvent_t> events(11);
    for (cudaEvent_t& event : events) check(cudaEventCreate(&event));
    for (cudaEvent_t event : events) {
        map<FUNCTION, REPEATS><<<chunks / block_size, block_size>>>(
            static_cast<C*>(arrays.x), static_cast<C*>(arrays.y), static_cast<C*>(arrays.result));
        check(cudaGetLastError());
        check(cudaEventRecord(event));
    }
    check(cudaDeviceSynchronize());
    std::vector<float> ms(events.size() - 2);
    for (size_t i = 0; i < ms.size(); ++i)
        check(cudaEventElapsedTime(&ms[i], events[i + 1], events[i + 2]));
    for (cudaEvent_t event : events) check(cudaEventDestroy(event));
    std::ranges::sort(ms);
    return chunks * C::size * REPEATS / (ms[ms.size() / 2] * 1e6);
}

// Moves as many bytes as a function of these arguments.
template <typename T, typename... Arguments>
EVERYWHERE T copy(Arguments... x) {
    return bit_cast<T>(
        typename Signature<T (*)()>::Bits((bit_cast<typename Signature<T (*)()>::Bits>(x) ^ ...)));
}

// CUDA lacks most functions of a half, so a program would call those of a float.
template <typename Peer, typename T, typename... Arguments>
EVERYWHERE T through(Arguments... x) {
    if constexpr (sizeof(T) == 2) {
        return T{
            __half_as_ushort(__float2half(Peer::of(__half2float(__ushort_as_half(x.bits))...)))};
    } else {
        return Peer::of(x...);
    }
}

struct Ratios {
    int count = 0;
    double log_arrays = 0, log_registers = 0;
};

std::map<int, Ratios> ratios_by_width;

template <auto OURS, typename Peer, typename T, typename... Parameters>
void race(T (*)(Parameters...), const char* label, double low, double high, const Arrays& arrays) {
    using Bits = typename SignatureOf<OURS>::Bits;
    constexpr int width = 8 * sizeof(T);
    constexpr size_t count = array_bytes / sizeof(T);
    fill<<<count / block_size, block_size>>>(
        static_cast<Bits*>(arrays.x), static_cast<Bits*>(arrays.y),
        {Kind::moderate, count, 1, std::max(width, 32), 2, low, high, nullptr});
    constexpr auto peer = through<Peer, T, Parameters...>;
    const double ours = speed<OURS, 1>(arrays), cuda = speed<peer, 1>(arrays);
    const double in_registers =
        speed<OURS, repeats_in_registers>(arrays) / speed<peer, repeats_in_registers>(arrays);
    std::printf("%-12s %7.1f %7.1f %7.1f %7.2f %10.2f\n", label, ours, cuda,
                speed<copy<T, Parameters...>, 1>(arrays), ours / cuda, in_registers);
    Ratios& ratios = ratios_by_width[width];
    ++ratios.count;
    ratios.log_arrays += std::log(ours / cuda);
    ratios.log_registers += std::log(in_registers);
}

#define PEER(label, function, c_name, ...)  \
    struct label {                          \
        template <typename... T>            \
        EVERYWHERE static auto of(T... x) { \
            return c_name(x...);            \
        }                                   \
    };
EACH_PLAIN_FUNCTION(PEER)
PEER(round_f32, , roundf)

// Both results count.
template <typename T>
EVERYWHERE T our_sincos(T x) {
    T cosine;
    const T sine = both(x, &cosine);
    return sine + cosine;
}

struct Sincos {
    template <typename T>
    EVERYWHERE static T of(T x) {
        T sine, cosine;
        sincos(x, &sine, &cosine);
        return sine + cosine;
    }
};

}  // namespace

int main() {
    Arrays arrays;
    for (void** array : {&arrays.x, &arrays.y, &arrays.result})
        check(cudaMalloc(array, array_bytes));
    cudaDeviceProp device;
    check(cudaGetDeviceProperties(&device, 0));
    std::printf("%s. Elements a nanosecond, and our speed over CUDA's.\n", device.name);
    std::printf("%-12s %7s %7s %7s %7s %10s\n", "function", "ours", "CUDA", "copy", "arrays",
                "registers");
#define RACE(label, function, c_name, kernel, low, high) \
    race<function, label>(function, #label, low, high, arrays);
    EACH_PLAIN_FUNCTION(RACE)
    RACE(round_f32, __ocml_round_f32, , , -100, 100)
    race<our_sincos<float>, Sincos>(our_sincos<float>, "sincos_f32", -100, 100, arrays);
    race<our_sincos<double>, Sincos>(our_sincos<double>, "sincos_f64", -100, 100, arrays);
    for (const auto& [width, ratios] : ratios_by_width)
        std::printf("geometric mean of %d f%d functions %10.2f %10.2f\n", ratios.count, width,
                    std::exp(ratios.log_arrays / ratios.count),
                    std::exp(ratios.log_registers / ratios.count));
}

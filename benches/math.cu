// Races anyroc/ocml.h against CUDA's own functions and a copy. See docs/performance.md.

#include "gpu/clock.h"
#include "harness/harness.h"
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

// With more repeats the arrays are shorter, so the calls are as many.
template <auto FUNCTION, int REPEATS>
double launch_us(const Arrays& arrays) {
    using C = ChunkFor<FUNCTION>;
    constexpr size_t chunks = array_bytes / sizeof(C) / REPEATS;
    const Method method{.clock = event_clock(0), .statistic = median, .warm_ups = 2, .samples = 9};
    return time_us(method, [&] {
        map<FUNCTION, REPEATS><<<chunks / block_size, block_size>>>(
            static_cast<C*>(arrays.x), static_cast<C*>(arrays.y), static_cast<C*>(arrays.result));
    });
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

template <auto OURS, typename Peer, typename T, typename... Parameters>
void race(T (*)(Parameters...), const std::string& label, double low, double high,
          const Arrays& arrays) {
    using Bits = typename SignatureOf<OURS>::Bits;
    constexpr int width = 8 * sizeof(T);
    constexpr size_t count = array_bytes / sizeof(T);
    fill<<<count / block_size, block_size>>>(
        static_cast<Bits*>(arrays.x), static_cast<Bits*>(arrays.y),
        {Kind::moderate, count, 1, std::max(width, 32), 2, low, high, nullptr});
    constexpr auto peer = through<Peer, T, Parameters...>;
    const std::string type = "f" + std::to_string(width);
    Result result{.peer_name = "CUDA", .elements = count}, in_registers = result;
    result.ours.us = launch_us<OURS, 1>(arrays);
    result.peer.us = launch_us<peer, 1>(arrays);
    in_registers.ours.us = launch_us<OURS, repeats_in_registers>(arrays);
    in_registers.peer.us = launch_us<peer, repeats_in_registers>(arrays);
    result.floor_us = launch_us<copy<T, Parameters...>, 1>(arrays);
    print_row({label, type, "arrays"}, result);
    print_row({label + "-in-registers", type, "registers"}, in_registers);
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

void run_race(const std::vector<std::string>&) {
    Arrays arrays;
    for (void** array : {&arrays.x, &arrays.y, &arrays.result})
        CHECK(cudaMalloc(array, array_bytes));
    cudaDeviceProp device;
    CHECK(cudaGetDeviceProperties(&device, 0));
    print_heading(device.name);
#define RACE(label, function, c_name, kernel, low, high) \
    race<function, label>(function, #label, low, high, arrays);
    EACH_PLAIN_FUNCTION(RACE)
    RACE(round_f32, __ocml_round_f32, , , -100, 100)
    race<our_sincos<float>, Sincos>(our_sincos<float>, "sincos_f32", -100, 100, arrays);
    race<our_sincos<double>, Sincos>(our_sincos<double>, "sincos_f64", -100, 100, arrays);
}

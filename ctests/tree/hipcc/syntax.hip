// Launches and shared memory in the forms that AMD's compiler takes. It is C++11.

#include <hip/hip_runtime.h>
#include <string.h>

#include <memory>
#include <vector>

int failures;
int* result;

#define GIVES(expected, ...)                                           \
    do {                                                               \
        *result = -1;                                                  \
        __VA_ARGS__;                                                   \
        if (hipGetLastError() || hipDeviceSynchronize()) *result = -2; \
        if (*result == (expected)) break;                              \
        printf("line %d: %d, not %d\n", __LINE__, *result, expected);  \
        ++failures;                                                    \
    } while (0)

__global__ void put(int* to, int value = 7) { *to = value; }
__global__ void put(int* to, int2 value, int) { *to = value.x + value.y; }
__global__ void is_null(int* __restrict__ to, const int* const pointer) { *to = !pointer; }
__global__ void by_reference(int& to, const int (&from)[1]) { to = from[0] * 3; }
__global__ void named(int* to) { *to = strcmp(__func__, "named"); }

namespace space {
template <int size, typename T>
__global__ void deduced(T* __restrict__ to, const int* const __restrict__ pointer, T value = 1) {
    *to = size + value + !pointer;
}

template <typename... Values>
__global__ void counted(int* to, Values... values) {
    const int all[] = {values...};
    *to = all[sizeof...(values) - 1];
}
}  // namespace space

// It converts to a pointer, and cannot be copied.
struct Buffer {
    std::unique_ptr<int> owned;
    operator const int*() const { return owned.get(); }
};

struct Holder {
    void (*kernel)(int*, const int*) = is_null;
    void launch() { this->kernel<<<1, 1>>>(result, 0); }
};

int launch_another() {
    put<<<1, 1>>>(result, 40);
    return hipDeviceSynchronize() + *result;
}

__global__ void shape(int* to, int offset) {
    offset += threadIdx.x;
    if (offset == 2 && blockIdx.y == 0) *to = gridDim.y * 10 + blockDim.x;
}

typedef int& Place;
struct Tag {};
struct amount {
    int value;
};

template <typename T, typename = typename std::enable_if<sizeof(T) == 4>::type>
__global__ void scale(Place to, Tag, T scale, amount amount) {
    to = scale * amount.value;
}

template <typename... Parameters>
void by_address(void (*kernel)(Parameters...), std::vector<void*> arguments) {
    static_cast<void>(
        hipLaunchKernel(reinterpret_cast<const void*>(kernel), 1, 1, arguments.data()));
}

void as_node(void* kernel, void** arguments) {
    hipGraph_t graph;
    hipGraphNode_t node;
    hipGraphExec_t executable;
    const hipKernelNodeParams launch = {dim3(3), nullptr, kernel, dim3(1, 5), arguments, 0};
    failures += hipGraphCreate(&graph, 0) ||
                hipGraphAddKernelNode(&node, graph, nullptr, 0, &launch) ||
                hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0) ||
                hipGraphLaunch(executable, nullptr);
}

void launches_by_address() {
    Tag tag;
    int zero = 0, six = 6;
    amount seven = {7};
    GIVES(42, scale<<<1, 1>>>(*result, tag, six, seven));
    GIVES(42, by_address(&scale<unsigned>, {&result, &tag, &six, &seven}));
    GIVES(6, by_address(static_cast<void (*)(int*, int)>(put), {&result, &six}));
    GIVES(6, by_address(space::counted<int, int, int>, {&result, &zero, &zero, &six}));
    void* arguments[] = {&result, &zero};
    GIVES(53, as_node(reinterpret_cast<void*>(shape), arguments));
}

void launches() {
    // clang-format off
    GIVES(7, put<<<1, 1>>>(result));
    GIVES(2, put<<<dim3(1), 8 >> 3, 0, nullptr>>>(result, 2.0f));
    GIVES(5, put<<<1, 1>>>(result, {2, 3}, 0));
    GIVES(6, ::space::deduced<(8 >> 1)><<<1, 1>>>(result, NULL));
    GIVES(3, space::deduced<1><<<1, 1>>>(result, Buffer{std::unique_ptr<int>(new int)}, 2));
    GIVES(6, hipLaunchKernelGGL(HIP_KERNEL_NAME(space::deduced<4, int>), 1, 1, 0, 0, result, 0));
    GIVES(9, space::counted<<<1, 1>>>(result, 8, 9));
    GIVES(-3, by_reference<<<1, 1>>>(*result, *reinterpret_cast<int(*)[1]>(result)));
    GIVES(0, named<<<1, 1>>>(result));
    GIVES(1, Holder().launch());
    void (*table[])(int*, const int*) = {is_null};
    GIVES(1, (*table[0])<<<1, 1>>>(result, nullptr));
    GIVES(4, if (failures < 0) put<<<1, 1>>>(result, 3); else [] { put<<<1, 1>>>(result, 4); }());
    GIVES(23, shape<<<{1, 2}, 3>>>(result, launch_another() - 40));
    GIVES(-2, put<<<0, 1>>>(result));
    // clang-format on

    const int* pointer = nullptr;
    void* arguments[] = {&result, &pointer};
    GIVES(1, static_cast<void>(hipLaunchKernel(is_null, 1, 1, arguments)));
}

inline __forceinline__ __host__ __device__ int side() {
#ifdef __HIP_DEVICE_COMPILE__
    return __shfl(threadIdx.x, 1) + __AMDGCN_WAVEFRONT_SIZE;
#else
    return -3;
#endif
}

__device__ int lane() {
#if __HIP_DEVICE_COMPILE__
    return __builtin_amdgcn_mbcnt_lo(~0u, 0);
#else
    return __lane_id();
#endif
}

__global__ void only_for_the_device(int* to) {
#if __HIP_DEVICE_COMPILE__ && __HIP_ARCH_HAS_WARP_SHUFFLE__
    __builtin_nontemporal_store(side() + lane(), to);
#endif
}

void passes() {
    GIVES(-3, *result = side());
    GIVES(2 + warpSize, only_for_the_device<<<1, 2>>>(result));
}

extern __shared__ int outer[];
extern __shared__ int outer[];

template <typename T>
struct Dynamic {
    __device__ operator T*() {
        extern __shared__ __align__(16) unsigned char bytes[];
        return reinterpret_cast<T*>(&bytes);
    }
};

template <typename T>
__global__ void overlap(int* to) {
    extern __shared__ T typed[], rows[][2];
    HIP_DYNAMIC_SHARED(int, older)
    typed[threadIdx.x] = threadIdx.x + 1;
    __syncthreads();
    const auto read = [] { return typed[3]; };
    if (threadIdx.x == 0) *to = read() + rows[1][0] + outer[1] + older[0] + Dynamic<T>()[0];
}

__global__ void apart(int* to, int way) {
    switch (way) {
        case 0:
            __shared__ int passed[2];
            passed[0] = 0;
            break;
        default:
            return;
    }
    static __shared__ struct { int x; } single;
    alignas(64) __shared__ volatile char bytes[3];
    bytes[threadIdx.x] = single.x = 1;
    __syncthreads();
    if (threadIdx.x == 0 && reinterpret_cast<size_t>(&bytes) % 64 == 0) {
        *to = bytes[0] + bytes[2] + single.x + sizeof bytes;
    }
}

__global__ void reverse(int* to) {
    __shared__ int first[4], second[2][4];
    first[threadIdx.x] = threadIdx.x;
    second[0][threadIdx.x] = 10;
    __syncthreads();
    if (threadIdx.x == 0) *to = first[3] + second[0][3] + sizeof second;
}

void shared_memory() {
    GIVES(11, overlap<int><<<1, 4, 4 * sizeof(int)>>>(result));
    GIVES(6, apart<<<1, 3>>>(result, 0));
    GIVES(45, reverse<<<1, 4>>>(result));
}

int main() {
    if (hipMallocManaged(&result, sizeof *result) != hipSuccess) return 1;
    launches();
    launches_by_address();
    passes();
    shared_memory();
    return failures;
}

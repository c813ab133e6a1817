// Shared memory and barriers.

#include <thread>

#include "harness.h"

__device__ static unsigned rank() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

KERNEL_TEST(a_barrier_hands_shared_memory_round, 50, dim3(16, 8, 8), 1024 * sizeof(double)) {
    __shared__ unsigned fixed[1024];
    HIP_DYNAMIC_SHARED(double, dynamic)
    for (unsigned round = 1; round <= 3; ++round) {
        fixed[rank()] = round * rank() + blockIdx.x;
        dynamic[rank()] = 0.5 * round * rank();
        __syncthreads();
        const unsigned other = 1023 - rank();
        EXPECT(fixed[other] == round * other + blockIdx.x && dynamic[other] == 0.5 * round * other);
        __syncthreads();
    }
    EXPECT(reinterpret_cast<size_t>(dynamic) % 16 == 0);
}

KERNEL_TEST(barriers_count_votes, 3, dim3(10, 13), 0) {
    EXPECT(__syncthreads_count(rank() % 3 == 0) == 44);
    EXPECT(__syncthreads_and(rank() + 1) && !__syncthreads_and(rank() != 129));
    EXPECT(__syncthreads_or(rank() == 77) && !__syncthreads_or(0));
}

// Each block loses other threads: the first ones, the last ones, or all.
KERNEL_TEST(a_barrier_does_not_wait_for_threads_that_have_returned, dim3(4, 4), dim3(32, 8), 0) {
    static __shared__ unsigned seen[256];
    const unsigned first = 64 * blockIdx.x, end = 256 - 64 * blockIdx.y;
    if (rank() < first || rank() >= end) return;
    seen[rank()] = rank() + first;
    EXPECT(__syncthreads_count(1) == int(end - first));
    EXPECT(seen[first + end - 1 - rank()] == 2 * first + end - 1 - rank());
    if (rank() < first + 64) return;
    EXPECT(__syncthreads_count(1) == int(end - first - 64));
}

KERNEL_TEST(a_thread_keeps_a_large_stack_across_a_barrier, 2, 64, 0) {
    volatile unsigned mine[4096];
    for (unsigned i = 0; i < 4096; ++i) mine[i] = i + threadIdx.x;
    __syncthreads();
    EXPECT(mine[threadIdx.x] == 2 * threadIdx.x && mine[4095] == 4095 + threadIdx.x);
}

#ifndef __CUDACC__
// As much as a hundred kernels might have between them.
__shared__ char of_other_kernels[4 << 20];

KERNEL_TEST(shared_memory_leaves_room_for_a_threads_stack, 2000, 1, 0) {
    volatile char mine[100 << 10];
    for (int i = sizeof mine; i > 0; i -= 512) mine[i - 1] = of_other_kernels[i];
    EXPECT(mine[511] == 0);
}
#endif

// Each block adds its number to the running sum that the one before it publishes.
__global__ static void chain(unsigned* sums) {
    unsigned before = 1;
    while (blockIdx.x > 0 && (before = atomicAdd(&sums[blockIdx.x - 1], 0)) == 0) __threadfence();
    atomicExch(&sums[blockIdx.x], before + blockIdx.x);
}

TEST(a_block_may_wait_for_an_earlier_one) {
    DeviceArray<unsigned> sums(100);
    hipLaunchKernelGGL(chain, 100, 1, 0, 0, sums);
    CHECK(sums.read().back() == 1 + 99 * 50);
}

// The last block to finish adds up what all have published.
__global__ static void sum_in_last_block(unsigned* finished, volatile unsigned* parts) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        parts[blockIdx.x] = blockIdx.x;
        __threadfence();
        is_last = atomicInc(finished, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last) atomicAdd(finished + 1, parts[threadIdx.x]);
}

TEST(a_fence_publishes_to_other_blocks) {
    DeviceArray<unsigned> counters(2), parts(200);
    hipLaunchKernelGGL(sum_in_last_block, 200, 200, 0, 0, counters, parts);
    CHECK(counters.read()[1] == 199 * 100);
}

__global__ static void rotate(int* __restrict__ values, int turns) {
    values += blockIdx.x * blockDim.x;
    for (int turn = 0; turn < turns; ++turn) {
        const int next = values[(threadIdx.x + 1) % blockDim.x];
        __syncthreads();
        values[threadIdx.x] = next;
        __syncthreads();
    }
}

TEST(host_threads_launch_at_once_and_barriers_order_global_memory) {
    const auto check_rotation = [](int turns) {
        std::vector<int> start, end;
        for (int i = 0; i < 4000; ++i) start.push_back(i % 100), end.push_back((i + turns) % 100);
        DeviceArray<int> values(start);
        hipLaunchKernelGGL(rotate, 40, 100, 0, 0, values, turns);
        CHECK(values.read() == end);
    };
    std::vector<std::thread> threads;
    for (int turns = 10; turns < 14; ++turns) threads.emplace_back(check_rotation, turns);
    for (std::thread& thread : threads) thread.join();
}

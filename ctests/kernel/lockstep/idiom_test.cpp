// Kernels that count on a warp's lockstep, as programs write them. Built by hipcc they give the
// GPU's answer. Built without it they give that or fail, and never another.

#include "../harness.h"

#ifdef __HIPCC__
#define LOCKSTEP_TEST KERNEL_TEST
#else
#define LOCKSTEP_TEST(name, grid, block, shared_bytes)                                   \
    __global__ static void name##_kernel(Verdict* verdict);                              \
    TEST(name) {                                                                         \
        DeviceArray<Verdict> verdict(1);                                                 \
        hipLaunchKernelGGL(name##_kernel, grid, block, shared_bytes, 0, verdict.data()); \
        if (hipDeviceSynchronize() != hipErrorLaunchFailure) judge(__FILE__, verdict);   \
        static_cast<void>(hipGetLastError());                                            \
    }                                                                                    \
    __global__ static void name##_kernel(Verdict* verdict)
#endif

using Lanes = unsigned long long;

constexpr Lanes ALL = ~0ull >> (64 - warpSize), ODD = ALL & 0xaaaaaaaaaaaaaaaa;

__device__ static int sum_above(int value) {
    for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_xor(value, step);
    return value;
}

__device__ static int sum_below(int value);

LOCKSTEP_TEST(lanes_that_leave_a_loop_early_wait_in_any_function, 2, 128, 0) {
    int mine = 0;
    for (int i = __lane_id(); i < 100; i += warpSize) mine += !__any(i < 0);
    EXPECT(sum_above(mine) == 100);
    for (int i = __lane_id(); i < 70; i += warpSize) mine += __all(1);
    EXPECT(sum_below(mine) == 170);
}

LOCKSTEP_TEST(lanes_that_skip_a_branch_wait_in_any_function, 2, 64, 0) {
    int mine = 1;
    if (__lane_id() % 2) mine = __popcll(__ballot(1));
    EXPECT(sum_above(mine) == (warpSize / 2 + 1) * (warpSize / 2));
}

LOCKSTEP_TEST(lanes_that_skip_a_branch_do_not_start_the_next_turn, 2, 64, 0) {
    for (unsigned turn = 0; turn < 3; ++turn) {
        EXPECT(__ballot(1) == ALL);
        if (__lane_id() % 2 == turn % 2) EXPECT(__ballot(1) == (turn % 2 ? ODD : ODD >> 1));
    }
}

__device__ static int count_pairs() {
    const int own = __shfl_xor(1, 2);
    return own + __shfl_xor(own, 1);
}

LOCKSTEP_TEST(a_call_in_a_branch_is_not_the_call_after_it, 2, 64, 0) {
    if (__lane_id() % 2) EXPECT(count_pairs() == 1);
    EXPECT(count_pairs() == 2);
}

__device__ static int sum_below(int value) {
    for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_xor(value, step);
    return value;
}

template <int threads, typename T>
__device__ void finish_sum(volatile T* parts, unsigned t) {
    if (threads >= 64 && warpSize == 64) parts[t] += parts[t + 32];
    parts[t] += parts[t + 16];
    parts[t] += parts[t + 8];
    parts[t] += parts[t + 4];
    parts[t] += parts[t + 2];
    parts[t] += parts[t + 1];
}

LOCKSTEP_TEST(the_last_warp_of_a_reduction_needs_no_barrier, 3, 1024, 1024 * sizeof(double)) {
    HIP_DYNAMIC_SHARED(double, parts)
    const unsigned t = threadIdx.x;
    parts[t] = t;
    __syncthreads();
    for (unsigned half = 512; half >= warpSize; half /= 2) {
        if (t < half) parts[t] += parts[t + half];
        __syncthreads();
    }
    if (t < warpSize / 2) finish_sum<1024>(parts, t);
    if (t == 0) EXPECT(parts[0] == 1023 * 512);
}

LOCKSTEP_TEST(a_reduction_keeps_its_sum_in_a_register, 2, 32, 0) {
    __shared__ float parts[48];
    const unsigned t = threadIdx.x;
    float sum = parts[t] = 1;
    if (t < 16) parts[32 + t] = 0;
    volatile float* shared = parts;
#pragma unroll
    for (int step = 16; step > 0; step /= 2) shared[t] = sum = sum + shared[t + step];
    EXPECT(parts[0] == 32);
}

LOCKSTEP_TEST(a_scan_reads_before_it_writes, 2, 128, 0) {
    volatile __shared__ int sums[128];
    const int t = threadIdx.x, lane = __lane_id();
    sums[t] = 1;
    for (int step = 1; step < warpSize; step *= 2)
        if (lane >= step) sums[t] += sums[t - step];
    EXPECT(sums[t] == lane + 1);
}

template <typename Pointer>
__device__ void add_next(Pointer parts, int t) {
    parts[t] += parts[(t + 1) % 32];
}

LOCKSTEP_TEST(a_template_or_a_fence_may_stand_for_volatile, 2, 32, 0) {
    __shared__ int parts[32];
    volatile int* shared = parts;
    const int t = threadIdx.x;
    parts[t] = 1;
    add_next(shared, t);
    const int next = parts[(t + 1) % 32];
    __threadfence_block();
    parts[t] += next;
    EXPECT(parts[t] == 4);
}

LOCKSTEP_TEST(the_last_lane_tells_the_others, 2, 32, 0) {
    __shared__ volatile int news;
    news = 0;
    if (threadIdx.x == 31) news = 7;
    EXPECT(news == 7);
}

LOCKSTEP_TEST(a_reduction_may_follow_long_loops, 1, 128, 0) {
    __shared__ int tile[128];
    const unsigned t = threadIdx.x;
    int sum = 0;
    for (int turn = 0; turn < 100; ++turn) {
        tile[t] = 1;
        __syncthreads();
        for (unsigned i = 0; i < (turn ? 1 : 3001); ++i) sum += tile[(t + i * i) % 128];
        __syncthreads();
    }
    tile[t] = sum;
    __syncthreads();
    if (t < warpSize / 2) finish_sum<128>(tile, t);
    if (t == 0) EXPECT(tile[0] == 3100 * warpSize);
}

// The usual way to take one atomic for a whole warp.
__device__ static int take_place(int* counter) {
    const Lanes active = __activemask();
    const int leader = __ffsll(active) - 1;
    const int first = int(__lane_id()) == leader ? atomicAdd(counter, __popcll(active)) : 0;
    return __shfl(first, leader) + __popcll(active & __lanemask_lt());
}

LOCKSTEP_TEST(two_arms_that_call_one_function_vote_apart, 2, warpSize, 0) {
    __shared__ int counts[2];
    if (threadIdx.x < 2) counts[threadIdx.x] = 100 * threadIdx.x;
    __syncthreads();
    if (threadIdx.x % 2) {
        EXPECT(take_place(counts + 1) == int(100 + threadIdx.x / 2));
    } else {
        EXPECT(2 * take_place(counts) == int(threadIdx.x));
    }
}

LOCKSTEP_TEST(lanes_that_skip_a_turn_do_not_vote_in_it, 2, 64, 0) {
    for (unsigned turn = 0; turn < 2; ++turn)
        if (turn || __lane_id() % 2) EXPECT(__ballot(1) == (turn ? ALL : ODD));
}

__device__ __attribute__((noinline)) static Lanes ballot_of(bool keeps) { return __ballot(keeps); }

// An optimiser is tempted to copy this vote into both arms of the test.
KERNEL_TEST(a_vote_between_two_like_tests_is_not_refused, 2, 64, 0) {
    const bool keeps = threadIdx.x < blockDim.x - 4 && __lane_id() % 2;
    const Lanes kept = ballot_of(keeps);
    if (keeps) EXPECT(kept >> __lane_id() & 1);
}

// One lane after the other is the order that the lockstep gives too, so the CPU has no complaint.
KERNEL_TEST(the_first_lane_tells_the_others, 2, 32, 0) {
    __shared__ volatile int news;
    if (threadIdx.x == 0) news = 7;
    EXPECT(news == 7);
}

// The compiler alone shows none of these differences. docs/reference/kernel-language.md says so.
#ifdef __HIPCC__

__device__ static Lanes company() { return __activemask(); }

KERNEL_TEST(each_arm_and_each_turn_has_its_own_vote, 2, 64, 0) {
    const Lanes alike = __lane_id() % 2 ? ODD : ODD >> 1;
    EXPECT((__lane_id() % 2 ? company() : company()) == alike);
    EXPECT((__lane_id() % 2 && __all(1) ? 0 : 0) + __ballot(1) == ALL);
    for (unsigned turn = 0; turn < 2; ++turn)
        if (turn == __lane_id() % 2) EXPECT(company() == alike);
}

KERNEL_TEST(cases_and_jumps_keep_the_order_of_the_source, 2, 64, 0) {
    switch (__lane_id() % 4) {
        case 1:
            EXPECT(company() == (ALL & 0x2222222222222222));
            __attribute__((fallthrough));
        case 3:
            EXPECT(company() == ODD);
            break;
        default:
            EXPECT(company() == ODD >> 1);
    }
    int turns = 0;
again:
    EXPECT(company() == ALL);
    if (__lane_id() % 2) EXPECT(company() == ODD);
    if (++turns < 3) goto again;
    EXPECT(__extension__({
               if (__lane_id() % 2) company();
               company();
           }) == ALL);
}

struct Counter {
    __device__ int operator()() const { return __popcll(company()); }
};

template <typename Count>
__device__ int count_each_third(Count count) {
    if (__lane_id() % 3 == 0) return count();
    return count();
}

KERNEL_TEST(calls_of_objects_and_pointers_are_followed, 2, 32, 0) {
    const int expected = __lane_id() % 3 ? 21 : 11;
    EXPECT(count_each_third(Counter()) == expected);
    EXPECT(count_each_third([] { return __popcll(__ballot(1)); }) == expected);
}

KERNEL_TEST(a_warp_may_wait_for_a_later_one, 2, 128, 0) {
    __shared__ volatile int is_ready;
    if (threadIdx.x == 0) is_ready = 0;
    __syncthreads();
    if (threadIdx.x == 127) atomicExch(const_cast<int*>(&is_ready), 1);
    while (!is_ready) continue;
    EXPECT(is_ready == 1);
}

__host__ __device__ static int sum_of(volatile int* values, int count) {
    int sum = 0;
    for (int i = 0; i < count; ++i) sum += values[i];
    return sum;
}

TEST(the_host_may_call_a_function_that_waits) {
    int values[] = {1, 2, 3};
    CHECK(sum_of(values, 3) == 6);
}

#endif

// Shuffles and votes, for warps of either size.

#include "harness.h"

using Lanes = unsigned long long;

__device__ static Lanes first_lanes(int count) { return ~0ull >> (64 - count); }
__device__ static int rank() { return threadIdx.x + blockDim.x * threadIdx.y; }

__global__ static void report_warp_size(int* size) { *size = warpSize; }

TEST(the_device_reports_the_size_of_a_kernels_warps) {
    DeviceArray<int> size(1);
    hipLaunchKernelGGL(report_warp_size, 1, 1, 0, 0, size);
    hipDeviceProp_t properties;
    CHECK_OK(hipGetDeviceProperties(&properties, 0));
    CHECK(size.read()[0] == properties.warpSize);
}

KERNEL_TEST(shuffles_stay_within_their_segments, 3, dim3(16, 12), 0) {
    const int self = rank();
    const Lanes all = first_lanes(warpSize);
    EXPECT(int(__lane_id()) == self % warpSize);
    for (int width = 2; width <= warpSize; width *= 2) {
        const int place = self % width, start = self - place;
        EXPECT(__shfl(self, 5, width) == start + 5 % width);
        EXPECT(__shfl_up(self, 3, width) == (place < 3 ? self : self - 3));
        EXPECT(__shfl_down(0.5 + self, 3, width) == 0.5 + (place + 3 < width ? self + 3 : self));
        EXPECT(__shfl_xor(1ll << 40 | self, 1, width) == (1ll << 40 | (self ^ 1)));
        EXPECT(__shfl_xor_sync(all, self, 2, width) == (width > 2 || self & 2 ? self ^ 2 : self));
    }
    EXPECT(__shfl_sync(all, float(self), -1) == float(self | (warpSize - 1)));
    EXPECT(__shfl_up_sync(all, self, 1) + __shfl_down_sync(all, self, 0) ==
           2 * self - (__lane_id() > 0));
}

KERNEL_TEST(votes_cover_a_short_last_warp, 2, 64 + 20, 0) {
    const Lanes present = first_lanes(threadIdx.x < 64 ? warpSize : 20);
    EXPECT(__ballot(threadIdx.x % 2) == (present & 0xaaaaaaaaaaaaaaaa));
    EXPECT(__ballot_sync(present, 7) == present && __activemask() == present);
    EXPECT(__any(__lane_id() == 19) && !__any_sync(present, 0));
    EXPECT(__all_sync(present, 2) && !__all(__lane_id() != 19));
}

KERNEL_TEST(diverged_lanes_meet_by_their_masks, 2, 128, 0) {
    const Lanes all = first_lanes(warpSize), odd = all & 0xaaaaaaaaaaaaaaaa;
    int value;
    if (threadIdx.x % 2) {
        value = __shfl_sync(odd, int(threadIdx.x), 1);
        value += __shfl_sync(odd, int(threadIdx.x), 3);
    } else {
        value = __reduce_add_sync(all & ~odd, 1);
    }
    const int start = threadIdx.x / warpSize * warpSize;
    EXPECT(__shfl_xor_sync(all, value, 1) == (threadIdx.x % 2 ? warpSize / 2 : 2 * start + 4));
}

KERNEL_TEST(lanes_match_and_reduce, 1, 64, 0) {
    const Lanes all = first_lanes(warpSize);
    const int lane = __lane_id();
    int same;
    EXPECT(__match_any_sync(all, lane / 4) == 15ull << (lane & ~3));
    EXPECT(__match_all_sync(all, 1.5, &same) == all && same);
    EXPECT(__match_all_sync(all, lane, &same) == 0 && !same);
    EXPECT(__reduce_min_sync(all, -lane) == 1 - warpSize);
    EXPECT(__reduce_or_sync(all, unsigned(lane)) == unsigned(warpSize - 1));
}

// One warp shuffles while the others wait at the barrier, and hands over through __syncwarp.
KERNEL_TEST(warps_and_barriers_interleave, 4, 256, 0) {
    __shared__ int values[64], total;
    if (int(threadIdx.x) / warpSize == 1) {
        values[__lane_id()] = __lane_id();
        __syncwarp();
        int sum = values[warpSize - 1 - __lane_id()];
        for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_down(sum, step);
        if (__lane_id() == 0) total = sum;
    }
    __syncthreads();
    EXPECT(total == warpSize * (warpSize - 1) / 2);
}

// NVIDIA's GPUs do not promise that lanes come together again without a mask.
#ifndef __CUDACC__
KERNEL_TEST(lanes_that_skip_a_branch_wait_for_those_that_take_it, 2, 64, 0) {
    if (__lane_id() >= 24) return;
    if (__lane_id() >= 8) EXPECT(__ballot(1) == 0xffff00);
    EXPECT(__ballot(1) == 0xffffff);
    EXPECT(__shfl_down(1, 1) == (__lane_id() < 23));
    EXPECT(__shfl(make_double3(1, 2, __lane_id()), 5) == make_double3(1, 2, 5));
}
#endif

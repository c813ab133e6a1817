// Atomic functions, with every thread of many blocks at one address.

#include "harness.h"

constexpr int blocks = 300, threads = 100, count = blocks * threads;

__device__ static int serial() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <typename T>
struct Cells {
    T sum, difference, least, most, counted, exchanged, taken;
};

template <typename T>
__global__ static void contend(Cells<T>* cells) {
    atomicAdd(&cells->sum, 2);
    atomicSub(&cells->difference, 1);
    atomicMin(&cells->least, T(serial() + 3));
    atomicMax(&cells->most, T(serial()));
    for (T seen = 0, guess = 1; seen != guess;) {
        guess = seen;
        seen = atomicCAS(&cells->counted, guess, guess + 1);
    }
    // Each value that is put in is taken out once, or stays.
    unsafeAtomicAdd(&cells->taken, atomicExch(&cells->exchanged, T(serial() % 4)));
}

template <typename T>
static void check_contention() {
    DeviceArray<Cells<T>> cells(std::vector<Cells<T>>{{0, count + 5, 100, 0, 0, 0, 0}});
    hipLaunchKernelGGL(contend<T>, blocks, threads, 0, 0, cells.data());
    const Cells<T> after = cells.read()[0];
    CHECK(after.sum == 2 * count && after.difference == 5 && after.counted == count);
    CHECK(after.least == 3 && after.most == count - 1);
    CHECK(after.taken + after.exchanged == count / 4 * 6);
}

TEST(no_update_is_lost_in_any_type) {
    check_contention<int>();
    check_contention<unsigned>();
    check_contention<unsigned long>();
    check_contention<long long>();
    check_contention<unsigned long long>();
    check_contention<float>();
    check_contention<double>();
}

KERNEL_TEST(each_function_returns_the_old_value, 1, 1, 0) {
    __shared__ unsigned cell;
    cell = 0xc;
    EXPECT(atomicAnd(&cell, 0xa) == 0xc && atomicOr(&cell, 3) == 8 && atomicXor(&cell, 9) == 0xb);
    EXPECT(atomicInc(&cell, 3) == 2 && atomicInc(&cell, 3) == 3 && cell == 0);
    EXPECT(atomicDec(&cell, 7) == 0 && atomicDec(&cell, 7) == 7 && atomicDec(&cell, 4) == 6);
    EXPECT(atomicCAS(&cell, 5, 9) == 4 && atomicMax(&cell, 1) == 4 && atomicMin(&cell, 1) == 4);
    __threadfence_block();
    __threadfence_system();
    EXPECT(atomicAdd_block(&cell, 2) == 1 && atomicExch_system(&cell, 0) == 3);
}

// __shared__ arrays take nothing from threads that run no kernel. Without hipcc, that holds for
// those whose stack has the default size.

#include <pthread.h>
#include <sys/resource.h>

#include <thread>

#include "../harness.h"

template <int mark>
__global__ void hand_over(int* out) {
    __shared__ int tile[16384];
    tile[16383 - threadIdx.x] = mark;
    __syncthreads();
    if (threadIdx.x == 0) *out += tile[16382];
}

template <int count>
void launch_each(int* out) {
    hipLaunchKernelGGL(hand_over<count>, 1, 2, 0, 0, out);
    launch_each<count - 1>(out);
}

template <>
void launch_each<0>(int*) {}

static void* launch_all(void*) {
    DeviceArray<int> out(1);
    launch_each<8>(out);
    CHECK(out.read()[0] == 36);
    return nullptr;
}

#ifndef __HIPCC__

TEST(a_thread_has_all_of_the_default_stack) {
    rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    std::thread([&] {
        launch_all(nullptr);
        pthread_attr_t attributes;
        void* lowest;
        size_t bytes;
        pthread_getattr_np(pthread_self(), &attributes);
        pthread_attr_getstack(&attributes, &lowest, &bytes);
        const size_t left = reinterpret_cast<char*>(&bytes) - static_cast<char*>(lowest);
        CHECK(limit.rlim_cur == RLIM_INFINITY || left > limit.rlim_cur - (64 << 10));
    }).join();
}

#else

TEST(a_thread_with_less_stack_than_the_arrays_runs_their_kernels) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    for (int round = 0; round < 3; ++round) {
        pthread_t thread;
        CHECK(pthread_create(&thread, &attributes, launch_all, nullptr) == 0 &&
              pthread_join(thread, nullptr) == 0);
    }
}

#endif

// The heart of the kernel language on the CPU: indices and the barrier.
//
// A block stays on one host thread, so what its threads share is thread_local. This file includes
// nothing, since with qualifiers.h it is all that the library's own kernels are compiled with.

#ifndef ANYROC_HIP_DETAIL_CPU_THREADS_H
#define ANYROC_HIP_DETAIL_CPU_THREADS_H

// The braces make it an error outside a function, where no block is running.
#define HIP_DYNAMIC_SHARED(type, name) \
    type* const name = static_cast<type*>(__extension__({ ::anyroc::running_block->shared; }));

// One for the whole program, whatever its flags. C++11 and 14 have no inline variables.
#ifdef ANYROC_RTC
#define ANYROC_PER_HOST_THREAD static __thread
#else
#define ANYROC_PER_HOST_THREAD __attribute__((weak, visibility("default"))) __thread
#endif

using size_t = decltype(sizeof 0);

namespace anyroc {

struct Index {
#ifdef __clang__
    const unsigned x, y, z;
#else
    // No pointer can reach a bit field, so GCC knows that stores through an int* leave these alone.
    const unsigned x : 32, y : 32, z : 32;
#endif

    static void* operator new(size_t, Index* place) { return place; }
    void set(unsigned to_x, unsigned to_y, unsigned to_z) { new (this) Index{to_x, to_y, to_z}; }
    void set(const Index& to) { set(to.x, to.y, to.z); }

    // To dim3 and uint3.
    template <typename Triple, typename = decltype(Triple::z)>
    operator Triple() const {
        return {x, y, z};
    }
};

// Who took part in an exchange within a warp, and whose value was not zero. Each lane has a bit.
struct Meeting {
    unsigned long long present, ayes;
};

// One step of a lane's path, which lockstep.h keeps.
struct Level {
    Level* outer;
    // The loop's turn, the statement's place in the source, and the calls that it has finished.
    unsigned turn, place, calls;
};

// Where a warp function is called, as far as a compiler tells. `route` stands for the calls that
// lead there. It is a hint, since an optimiser may copy code or merge it.
struct Site {
    int line;
    // Whether the result depends on who takes part, as a shuffle's does not.
    bool is_vote;
    size_t route;
};

// A lane's part in an exchange. It waits for the lanes of the mask, or if that is zero, for those
// that are at the same point of the program.
struct Offer {
    unsigned long long value, mask;
    Site site;
    const Level* path;
};

// What the library must know to watch a kernel's shared memory.
struct Introduction {
    // Our own thread-local variables. Unless the source was rewritten, __shared__ makes the others.
    struct {
        const void* start;
        size_t bytes;
    } variables[6];
    bool is_rewritten;
};

// A type of its own, so that the compiler knows that a kernel's stores leave it alone.
enum class Schedule : unsigned { loop, fibers };

// What the library's scheduler tells a running block. Later versions only add to the end.
struct Block {
    Index index, size, grid_size;
    Schedule schedule;
    void* shared;
    // Waits for the threads that have not returned, and counts the votes that are not zero.
    unsigned (*barrier)(const Block*, const Index* thread, int line, int vote);
    const void* exchange_of_version_1;
    // By lane, what was offered at the last exchange.
    const unsigned long long* values;
    // Takes the offer, which is here so that the fibers' stacks stay small in the cache.
    Meeting (*exchange)(const Block*, const Index* thread);
    mutable Offer offer;
    void* (*shared_array)(const Block*, size_t bytes);
    // Null unless the library is asking.
    void (*introduce)(const Block*, const Introduction*);
};

// Null outside a kernel.
ANYROC_PER_HOST_THREAD const Block* running_block;
// The running lane's innermost level. Null unless the source was rewritten.
ANYROC_PER_HOST_THREAD Level* path;

}  // namespace anyroc

ANYROC_PER_HOST_THREAD anyroc::Index threadIdx{}, blockIdx{}, blockDim{}, gridDim{};
#undef ANYROC_PER_HOST_THREAD

namespace anyroc {

__attribute__((noinline, cold)) inline void introduce(const Block* block, bool is_rewritten) {
    const Introduction introduction = {{{&threadIdx, sizeof threadIdx},
                                        {&blockIdx, sizeof blockIdx},
                                        {&blockDim, sizeof blockDim},
                                        {&gridDim, sizeof gridDim},
                                        {&running_block, sizeof(void*)},
                                        {&path, sizeof(void*)}},
                                       is_rewritten};
    block->introduce(block, &introduction);
}

// Inlined, since a program may have files of both kinds.
__attribute__((always_inline)) inline const Block* enter(const void* opaque) {
    const Block* block = running_block = static_cast<const Block*>(opaque);
#ifdef ANYROC_REWRITTEN
    if (block->introduce) introduce(block, true);
#else
    if (block->introduce) introduce(block, false);
#endif
    path = nullptr;
    blockIdx.set(block->index);
    blockDim.set(block->size);
    gridDim.set(block->grid_size);
    return block;
}

__attribute__((always_inline)) inline void enter(const void* block, const unsigned* thread) {
    enter(block);
    threadIdx.set(thread[0], thread[1], thread[2]);
}

// Other threads run while this one waits, and leave their own values in its variables. The fences
// keep the compiler from moving accesses through a __restrict__ pointer past the wait.
struct Waiter {
    const Block* const block = running_block;
    const Index thread = threadIdx;

    Waiter() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

    ~Waiter() {
        running_block = block;
        path = nullptr;
        threadIdx.set(thread);
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
    }
};

inline unsigned wait_at_barrier(int line, int vote) noexcept {
    const Waiter self;
    return self.block->barrier(self.block, &self.thread, line, vote);
}

// Out of line, since most kernels have no path to keep.
__attribute__((noinline)) inline unsigned keep_path_at_barrier(int line, int vote) noexcept {
    Level* const level = path;
    const unsigned votes = wait_at_barrier(line, vote);
    path = level;
    return votes;
}

inline unsigned barrier(int line, int vote) noexcept {
    return path ? keep_path_at_barrier(line, vote) : wait_at_barrier(line, vote);
}

}  // namespace anyroc

inline void __syncthreads(int line = __builtin_LINE()) { anyroc::barrier(line, 0); }

inline void __threadfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

#endif

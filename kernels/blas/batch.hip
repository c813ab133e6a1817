// What every kernel of this folder starts from: the members of a batch, and exact arithmetic.
//
// These files include nothing: src/blas/gpu/kernels.rs joins them behind ../complex.hip.

#ifdef __clang__
#pragma clang fp contract(off)
#endif

// A product that is rounded before it is added to anything, so that all devices give the same bits.
#ifdef __CUDA_ARCH__
INLINE float times(float a, float b) { return __fmul_rn(a, b); }
INLINE double times(double a, double b) { return __dmul_rn(a, b); }
#else
template <typename T>
INLINE T times(T a, T b) {
    return a * b;
}
#endif

// Older NVIDIA GPUs have room for fewer threads, and to AMD's compiler the figure means waves.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define LAUNCH_BOUNDS(resident_blocks) __launch_bounds__(THREADS, resident_blocks)
#else
#define LAUNCH_BOUNDS(resident_blocks) __launch_bounds__(THREADS)
#endif

// Where each member of a batch has one of its arguments.
struct Operand {
    char* address;
    i64 stride_bytes;
    bool indirect;

    template <typename T>
    INLINE T* of(u64 member) const {
        char* place = address + static_cast<i64>(member) * stride_bytes;
        T* found = indirect ? *reinterpret_cast<T**>(place) : reinterpret_cast<T*>(place);
#ifdef __CUDA_ARCH__
        __builtin_assume(__isGlobal(found));
#endif
        return found;
    }

    // Brings a member's entry of an array of pointers into the L2 cache.
    INLINE void prefetch([[maybe_unused]] u64 member) const {
#ifdef __CUDA_ARCH__
        asm volatile("prefetch.L2 [%0];" ::"l"(address + member * sizeof(void*)));
#endif
    }
};

// A launch has a thread for each task from `first` up to `end`.
template <typename Argument>
struct Tasks {
    u64 first, end;
    Argument argument;

    INLINE u64 own() const { return first + u64(blockIdx.x) * THREADS + threadIdx.x; }
};

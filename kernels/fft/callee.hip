// How a kernel calls a program's callback. src/fft/gpu/callees.rs then defines `Load`, `Store` or
// both, as a `Callee`.

struct Call {
    void* function;
    void* buffer;
    void* data;
    u64 first;  // The offset of the side's first element.
};

// A linker inlines only what is declared with the types of its definition. NVIDIA's takes the
// program's float2 for the first struct of two floats that it has met, which is our `Complex`.
template <typename Element>
using LoadFunction = Element(void* buffer, u64 offset, void* data, void* shared);

template <typename Element>
using StoreFunction = void(void* buffer, u64 offset, Element element, void* data, void* shared);

// AMD's compiler gives a kernel the registers that its own module's functions need. Beyond those
// lie another wave's, and a function of another module may use all that a block of 1024 threads
// has.
INLINE void claim_callees_registers() {
#if defined(__GFX9__)
    asm volatile("" ::: "v127", "s101");
#if __has_builtin(__builtin_amdgcn_mfma_f32_4x4x1f32)
    asm volatile("" ::: "a127");
#endif
#elif defined(__AMDGCN__) && !defined(__SPIRV__)
    asm volatile("" ::: "v255", "s101");
#endif
}

template <typename Function>
struct ByPointer {
    template <typename... Rest>
    static INLINE auto invoke(const Call& call, Rest... rest) {
#ifdef __SPIRV__
        static_assert(sizeof(Function*) == 0, "a pointer cannot join a callback that is SPIR-V");
#endif
        claim_callees_registers();
        return reinterpret_cast<Function*>(call.function)(call.buffer, rest..., call.data, nullptr);
    }
};

template <auto& FUNCTION>
struct Linked {
    template <typename... Rest>
    static INLINE auto invoke(const Call& call, Rest... rest) {
        return FUNCTION(call.buffer, rest..., call.data, nullptr);
    }
};

// Offsets start at 0 unless SHIFTED, and NEAR says that all are below 2^31. A callback that looks
// up a window or a filter divides them, which the compiler then does in 32 bits or not at all.
template <typename Route, int SIDE_, bool SHIFTED, bool NEAR>
struct Callee : Route {
    static constexpr int SIDE = SIDE_;

    static INLINE u64 offset(const Call& call, i64 from_first) {
        const u64 offset = (SHIFTED ? call.first : 0) + from_first;
        return NEAR ? static_cast<u32>(offset) & 0x7fffffff : offset;
    }
};

// A side whose elements come from a callback, or go to one. Only a kernel that calls one has this
// file.

// The kernel's argument. The load's call comes first.
struct CallingArguments {
    Arguments common;
    Call calls[2];
};

// A store callback's reads of a filter would each wait for the store before, unless the compiler
// knows that `data` points to other memory. NVIDIA's linker believes that only of a kernel's own
// parameters, so there each `data` comes once more.
#ifdef __CUDA_ARCH__
#define CALLING_PARAMETERS \
    const CallingArguments arguments, void *__restrict__ load_data, void *__restrict__ store_data
#define CALLING_ARGUMENTS(threads) inform_compiler<threads>(arguments, load_data, store_data)

template <u32 THREADS>
INLINE CallingArguments inform_compiler(CallingArguments arguments, void* load_data,
                                        void* store_data) {
    // A callback's indices into a table then differ by constants, and need no registers each.
    __builtin_assume(threadIdx.x < THREADS);
    auto& [load, store] = arguments.calls;
    // What one callback writes through its `data`, the other may read through its own.
    store.data = store.data == load.data ? load_data : store_data;
    load.data = load_data;
    return arguments;
}
#else
#define CALLING_PARAMETERS const CallingArguments arguments
#define CALLING_ARGUMENTS(threads) arguments
#endif

// What `Global` is to memory. Offsets count elements.
template <typename Callee, typename Stored, Format FORMAT, i64 GAP, typename Lines, i64 STRIDE,
          bool SCALED>
struct Called {
    Call call;
    u64 offset;
    i64 on;
    double scale;
    bool readable, writable;

    template <typename Index>
    static INLINE Called at(const Block& block, const Slot<Index>& slot) {
        const int lines_on = Lines::LINEAR ? slot.lines_on : 0;
        const i64 offset = Lines::of(slot) + (slot.first - slot.points_on) * STRIDE;
        const i64 on = Lines::template at<i64>(lines_on) + slot.points_on * STRIDE;
        const Call& call =
            reinterpret_cast<const CallingArguments&>(block.arguments).calls[Callee::SIDE];
        // Of the two rows that hold a line that is its own mirror image, one calls.
        const bool calls = slot.owned;
        return {call, Callee::offset(call, offset), on, block.arguments.scale, calls, calls};
    }

    template <typename T>
    INLINE Complex<T> get(int ahead) const {
        const u64 here = offset + (on + ahead * STRIDE);
        if constexpr (FORMAT == INTERLEAVED) {
            const auto element = Callee::invoke(call, here);
            return {widen(element.re), widen(element.im)};
        } else if constexpr (FORMAT == REAL_PAIRS) {
            return {widen(Callee::invoke(call, here)), widen(Callee::invoke(call, here + GAP))};
        } else {
            return {widen(Callee::invoke(call, here)), 0};
        }
    }

    template <typename T>
    INLINE void put(int ahead, Complex<T> value) const {
        if (SCALED) value = value * static_cast<T>(scale);
        const Stored re = narrow<Stored>(value.re), im = narrow<Stored>(value.im);
        const u64 here = offset + (on + ahead * STRIDE);
        if constexpr (FORMAT == INTERLEAVED) {
            Callee::invoke(call, here, Complex<Stored>{re, im});
        } else {
            Callee::invoke(call, here, re);
            if (FORMAT == REAL_PAIRS) Callee::invoke(call, here + GAP, im);
        }
    }
};

// A real inverse needs each bin in two threads, and a callback gives it once. So the bins that a
// thread has read go to the tile, to be read from there as they would have been from memory. With
// HAS_LAST, bin `within.count` exists too, and no thread holds it.
template <typename Place, typename Exchange, typename Within, bool HAS_LAST>
struct Share {
    template <typename Points>
    INLINE void apply(const Points& v) const {
        using T = typename Points::Real;
        constexpr Within within;
        constexpr int LAST = Within::count / Within::weight;
        if (!v.slot.owned) return;
        const auto own = Exchange::at(v.block, v.slot);
        const auto twin_slot = v.mirrored(v.slot.first);
        const auto twin = Exchange::at(v.block, twin_slot);
        const auto put = [&](int ahead, Complex<T> bin) {
            own.put(ahead, bin);
            if (!twin_slot.owned) twin.put(ahead, bin);
        };
        UNROLL for (int r = 0; r < v.radix; ++r) {
            if (holds(within, v, r)) put(r * v.step, v[r]);
        }
        if (HAS_LAST && start(within, v.slot) == 0) {
            put(LAST, Place::at(v.block, v.slot).template get<T>(LAST));
        }
    }
};

// Loads and stores of device memory, with what the compiler and the caches are told about them.

// What L2 is told about an access.
enum Hint {
    NO_HINT,
    // It is the first to leave, which keeps room for what a relay hands over.
    STREAMING,
    // Other blocks are about to read the rest of its 256 bytes, which memory gives sooner at once.
    WITH_NEIGHBOURS,
};

#ifdef __CUDA_ARCH__
template <int BYTES>
struct Word;
template <>
struct Word<2> {
    using Type = unsigned short;
};
template <>
struct Word<4> {
    using Type = unsigned;
};
template <>
struct Word<8> {
    using Type = uint2;
};
template <>
struct Word<16> {
    using Type = uint4;
};

// Hides how a pointer was computed. Otherwise the compiler factors each constant offset into that
// sum, and works the whole of it out again for every access.
template <typename V>
INLINE V* pinned(V* pointer) {
    asm volatile("" : "+l"(pointer));
    return pointer;
}

template <typename Bits>
INLINE Bits load_with_neighbours(const Bits* from) {
    return *from;
}

#if __CUDA_ARCH__ >= 800
INLINE uint2 load_with_neighbours(const uint2* from) {
    uint2 bits;
    asm volatile("ld.global.L2::256B.v2.u32 {%0, %1}, [%2];"
                 : "=r"(bits.x), "=r"(bits.y)
                 : "l"(from));
    return bits;
}

INLINE uint4 load_with_neighbours(const uint4* from) {
    uint4 bits;
    asm volatile("ld.global.L2::256B.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(bits.x), "=r"(bits.y), "=r"(bits.z), "=r"(bits.w)
                 : "l"(from));
    return bits;
}
#endif

template <Hint HINT, typename V>
INLINE V load(const V* from) {
    const auto* word = reinterpret_cast<const typename Word<sizeof(V)>::Type*>(from);
    __builtin_assume(__isGlobal(word));
    const auto bits = HINT == STREAMING         ? __ldcs(word)
                      : HINT == WITH_NEIGHBOURS ? load_with_neighbours(word)
                                                : *word;
    return reinterpret_cast<const V&>(bits);
}

template <Hint HINT, typename V>
INLINE void store(V* to, V value) {
    using Bits = typename Word<sizeof(V)>::Type;
    __builtin_assume(__isGlobal(to));
    if constexpr (HINT == STREAMING) {
        __stcs(reinterpret_cast<Bits*>(to), reinterpret_cast<const Bits&>(value));
    } else {
        *reinterpret_cast<Bits*>(to) = reinterpret_cast<const Bits&>(value);
    }
}

// No kernel writes a table, so these loads may move above barriers and stores. They would then
// spill a butterfly that needs all the registers.
template <typename V>
INLINE V load_constant(const V* from) {
    const auto* word = reinterpret_cast<const typename Word<sizeof(V)>::Type*>(from);
#ifdef NO_SPARE_REGISTERS
    const auto bits = __ldca(word);
#else
    const auto bits = __ldg(word);
#endif
    return reinterpret_cast<const V&>(bits);
}
#else
template <typename V>
INLINE V* pinned(V* pointer) {
    return pointer;
}

template <Hint, typename V>
INLINE V load(const V* from) {
    return *from;
}

template <Hint, typename V>
INLINE void store(V* to, V value) {
    *to = value;
}

template <typename V>
INLINE V load_constant(const V* from) {
    return *from;
}
#endif

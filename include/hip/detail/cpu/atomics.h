// Atomic functions and fences on the CPU. As on a GPU, the functions order nothing but themselves.

#ifndef ANYROC_HIP_DETAIL_CPU_ATOMICS_H
#define ANYROC_HIP_DETAIL_CPU_ATOMICS_H

#include "threads.h"

// A block's threads share a host thread, so only the compiler could reorder them.
inline void __threadfence_block() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence_system() { __threadfence(); }

namespace anyroc {

// Not deduced, so that an operand converts to the type at the address.
template <typename T>
struct OperandOf {
    using type = T;
};

template <typename T>
using Operand = typename OperandOf<T>::type;

// Replaces the value with `change(value)`, and returns what it was.
template <typename T, typename Change>
T update(T* address, Change change) {
    T before, after;
    __atomic_load(address, &before, __ATOMIC_RELAXED);
    do {
        after = change(before);
    } while (!__atomic_compare_exchange(address, &before, &after, true, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED));
    return before;
}

// Only integers have an instruction for it.
template <typename T>
auto fetch_add(T* address, T value, int) -> decltype(void(T() % 1), T()) {
    return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
}

template <typename T>
T fetch_add(T* address, T value, long) {
    return update(address, [value](T old) { return T(old + value); });
}

// Most calls of a minimum or maximum change nothing, and then leave the cache line shared.
template <typename T, typename Beats>
T keep_best(T* address, T value, Beats beats) {
    T best;
    __atomic_load(address, &best, __ATOMIC_RELAXED);
    while (beats(value, best) && !__atomic_compare_exchange(address, &best, &value, true,
                                                            __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    return best;
}

}  // namespace anyroc

// These are templates, so that a program's own atomicAdd for double is preferred and not an error.
#define ANYROC_ATOMIC_NAMED(name, ...)             \
    template <typename T>                          \
    T name(T* address, anyroc::Operand<T> value) { \
        __VA_ARGS__;                               \
    }

#define ANYROC_ATOMIC(name, ...)                                   \
    ANYROC_ATOMIC_NAMED(name, __VA_ARGS__)                         \
    ANYROC_ATOMIC_NAMED(name##_block, return name(address, value)) \
    ANYROC_ATOMIC_NAMED(name##_system, return name(address, value))

ANYROC_ATOMIC(atomicAdd, return anyroc::fetch_add(address, value, 0))
ANYROC_ATOMIC(atomicSub, return anyroc::fetch_add(address, T(-value), 0))
ANYROC_ATOMIC(atomicAnd, return __atomic_fetch_and(address, value, __ATOMIC_RELAXED))
ANYROC_ATOMIC(atomicOr, return __atomic_fetch_or(address, value, __ATOMIC_RELAXED))
ANYROC_ATOMIC(atomicXor, return __atomic_fetch_xor(address, value, __ATOMIC_RELAXED))
ANYROC_ATOMIC(atomicMin, return anyroc::keep_best(address, value, [](T a, T b) { return a < b; }))
ANYROC_ATOMIC(atomicMax, return anyroc::keep_best(address, value, [](T a, T b) { return a > b; }))
ANYROC_ATOMIC(atomicExch, T old; __atomic_exchange(address, &value, &old, __ATOMIC_RELAXED);
              return old)
ANYROC_ATOMIC(atomicInc,
              return anyroc::update(address, [value](T old) { return old >= value ? 0 : old + 1; }))
ANYROC_ATOMIC(atomicDec, return anyroc::update(address, [value](T old) {
                  return old == 0 || old > value ? value : old - 1;
              }))

// AMD's names for a choice of instruction, which the CPU does not have.
ANYROC_ATOMIC_NAMED(safeAtomicAdd, return atomicAdd(address, value))
ANYROC_ATOMIC_NAMED(safeAtomicMin, return atomicMin(address, value))
ANYROC_ATOMIC_NAMED(safeAtomicMax, return atomicMax(address, value))
ANYROC_ATOMIC_NAMED(unsafeAtomicAdd, return atomicAdd(address, value))
ANYROC_ATOMIC_NAMED(unsafeAtomicMin, return atomicMin(address, value))
ANYROC_ATOMIC_NAMED(unsafeAtomicMax, return atomicMax(address, value))
#undef ANYROC_ATOMIC
#undef ANYROC_ATOMIC_NAMED

inline void atomicAddNoRet(float* address, float value) { atomicAdd(address, value); }

#define ANYROC_COMPARE_AND_SWAP(name)                                                  \
    template <typename T>                                                              \
    T name(T* address, anyroc::Operand<T> expected, anyroc::Operand<T> value) {        \
        __atomic_compare_exchange(address, &expected, &value, false, __ATOMIC_RELAXED, \
                                  __ATOMIC_RELAXED);                                   \
        return expected;                                                               \
    }

ANYROC_COMPARE_AND_SWAP(atomicCAS)
ANYROC_COMPARE_AND_SWAP(atomicCAS_block)
ANYROC_COMPARE_AND_SWAP(atomicCAS_system)
#undef ANYROC_COMPARE_AND_SWAP

#endif

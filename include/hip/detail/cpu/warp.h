// What threads do together on the CPU, beyond the plain barrier: counts, votes and shuffles.
//
// `site` tells apart the calls in which the lanes of a diverged warp may find themselves, where
// lockstep.h does not.

#ifndef ANYROC_HIP_DETAIL_CPU_WARP_H
#define ANYROC_HIP_DETAIL_CPU_WARP_H

#include "threads.h"

#ifndef ANYROC_WARP_SIZE
#define ANYROC_WARP_SIZE 64
#endif

constexpr int warpSize = ANYROC_WARP_SIZE;
static_assert(warpSize == 32 || warpSize == 64, "ANYROC_WARP_SIZE is 32 or 64");

inline unsigned __lane_id() {
    return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % warpSize;
}

inline int __syncthreads_count(int predicate, int line = __builtin_LINE()) {
    return int(anyroc::barrier(line, predicate));
}

inline int __syncthreads_and(int predicate, int line = __builtin_LINE()) {
    return anyroc::barrier(line, !predicate) == 0;
}

inline int __syncthreads_or(int predicate, int line = __builtin_LINE()) {
    return anyroc::barrier(line, predicate) != 0;
}

namespace anyroc {

// A bit for each lane. As a mask, none means whichever lanes come.
using Lanes = unsigned long long;

// Default arguments are evaluated by the caller, so this knows the two innermost calls.
__attribute__((noinline)) inline Site here(int line = __builtin_LINE(),
                                           void* outer = __builtin_return_address(0)) {
    __asm__ volatile("");
    void* const inner = __builtin_return_address(0);
    return {line, false,
            reinterpret_cast<size_t>(outer) * 0x9e3779b1 + reinterpret_cast<size_t>(inner)};
}

inline Site line_here(int line = __builtin_LINE()) { return {line, false, 0}; }

// A path is better than a route.
#ifdef ANYROC_REWRITTEN
#define ANYROC_SITE ::anyroc::Site site = ::anyroc::line_here()
#else
#define ANYROC_SITE ::anyroc::Site site = ::anyroc::here()
#endif

inline Meeting wait_at_exchange() noexcept {
    const Waiter self;
    return self.block->exchange(self.block, &self.thread);
}

inline Meeting exchange(Site site, Lanes mask, unsigned long long value) noexcept {
    Level* const level = path;
    running_block->offer = {value, mask, site, level};
    const Meeting meeting = wait_at_exchange();
    path = level;
    if (level && mask == 0) ++level->calls;
    return meeting;
}

inline Meeting vote(Site site, Lanes mask, unsigned long long value) noexcept {
    site.is_vote = true;
    return exchange(site, mask, value);
}

template <typename T>
unsigned long long word_of(const T& value, size_t offset = 0) {
    unsigned long long word = 0;
    const char* bytes = reinterpret_cast<const char*>(&value);
    __builtin_memcpy(&word, bytes + offset, sizeof(T) - offset < 8 ? sizeof(T) - offset : 8);
    return word;
}

// As on AMD's GPUs, a lane that is not there gives zero.
template <typename T>
T shuffle(Site site, Lanes mask, T value, unsigned source) {
    for (size_t offset = 0; offset < sizeof(T); offset += 8) {
        const Lanes present = exchange(site, mask, word_of(value, offset)).present;
        const unsigned long long word = present >> source & 1 ? running_block->values[source] : 0;
        char* bytes = reinterpret_cast<char*>(&value);
        __builtin_memcpy(bytes + offset, &word, sizeof(T) - offset < 8 ? sizeof(T) - offset : 8);
    }
    return value;
}

// The lane that each kind of shuffle reads, in segments of `width` lanes.
inline unsigned lane_at(unsigned self, unsigned index, unsigned width) {
    return (self & ~(width - 1)) + (index & (width - 1));
}

inline unsigned lane_up(unsigned self, unsigned delta, unsigned width) {
    return delta > (self & (width - 1)) ? self : self - delta;
}

inline unsigned lane_down(unsigned self, unsigned delta, unsigned width) {
    return delta > (~self & (width - 1)) ? self : self + delta;
}

inline unsigned lane_xor(unsigned self, unsigned flip, unsigned width) {
    return (self ^ flip) > (self | (width - 1)) ? self : self ^ flip;
}

// Folds the values of the lanes that take part.
template <typename T, typename Combine>
T reduce(Site site, Lanes mask, T value, Combine combine) {
    const Lanes others = exchange(site, mask, word_of(value)).present & ~(1ull << __lane_id());
    for (Lanes left = others; left; left &= left - 1) {
        T other;
        __builtin_memcpy(&other, &running_block->values[__builtin_ctzll(left)], sizeof other);
        value = combine(value, other);
    }
    return value;
}

// The lanes that take part, and as ayes those whose value has the same bits.
template <typename T>
Meeting match(Site site, Lanes mask, T value) {
    static_assert(sizeof(T) <= 8, "a value to match has at most 64 bits");
    Meeting meeting = {vote(site, mask, word_of(value)).present, 0};
    for (int lane = 0; lane < warpSize; ++lane) {
        meeting.ayes |= Lanes(running_block->values[lane] == word_of(value)) << lane;
    }
    meeting.ayes &= meeting.present;
    return meeting;
}

}  // namespace anyroc

#define ANYROC_SHUFFLE(name, Selector, source)                                                  \
    template <typename T>                                                                       \
    T name##_sync(anyroc::Lanes mask, T value, Selector selector, int width = warpSize,         \
                  anyroc::Site site = {}) {                                                     \
        const unsigned lane = anyroc::source(__lane_id(), unsigned(selector), unsigned(width)); \
        return anyroc::shuffle(site, mask, value, lane % warpSize);                             \
    }                                                                                           \
    template <typename T>                                                                       \
    T name(T value, Selector selector, int width = warpSize, ANYROC_SITE) {                     \
        return name##_sync(0, value, selector, width, site);                                    \
    }

ANYROC_SHUFFLE(__shfl, int, lane_at)
ANYROC_SHUFFLE(__shfl_up, unsigned, lane_up)
ANYROC_SHUFFLE(__shfl_down, unsigned, lane_down)
ANYROC_SHUFFLE(__shfl_xor, int, lane_xor)
#undef ANYROC_SHUFFLE

#define ANYROC_VOTE(Result, name, ballot, outcome)                                         \
    inline Result name##_sync(anyroc::Lanes mask, int predicate, anyroc::Site site = {}) { \
        return anyroc::vote(site, mask, ballot).ayes outcome;                              \
    }                                                                                      \
    inline Result name(int predicate, ANYROC_SITE) { return name##_sync(0, predicate, site); }

ANYROC_VOTE(unsigned long long, __ballot, predicate != 0, )
ANYROC_VOTE(int, __any, predicate != 0, != 0)
ANYROC_VOTE(int, __all, predicate == 0, == 0)
#undef ANYROC_VOTE

inline unsigned long long __ballot64(int predicate, ANYROC_SITE) {
    return __ballot(predicate, site);
}

inline unsigned long long __activemask(ANYROC_SITE) { return __ballot(1, site); }

inline void __syncwarp(anyroc::Lanes mask = 0, ANYROC_SITE) { anyroc::exchange(site, mask, 0); }

template <typename T>
unsigned long long __match_any_sync(anyroc::Lanes mask, T value, anyroc::Site site = {}) {
    return anyroc::match(site, mask, value).ayes;
}

template <typename T>
unsigned long long __match_all_sync(anyroc::Lanes mask, T value, int* all_match,
                                    anyroc::Site site = {}) {
    const anyroc::Meeting meeting = anyroc::match(site, mask, value);
    *all_match = meeting.ayes == meeting.present;
    return *all_match ? meeting.present : 0;
}

template <typename T>
unsigned long long __match_any(T value, ANYROC_SITE) {
    return __match_any_sync(0, value, site);
}

template <typename T>
unsigned long long __match_all(T value, int* all_match, ANYROC_SITE) {
    return __match_all_sync(0, value, all_match, site);
}

#define ANYROC_REDUCTION(name, combined)                                                \
    template <typename T>                                                               \
    T name(anyroc::Lanes mask, T value, anyroc::Site site = {}) {                       \
        static_assert(sizeof(T) <= 8, "a value to reduce has at most 64 bits");         \
        return anyroc::reduce(site, mask, value, [](T a, T b) { return T(combined); }); \
    }

ANYROC_REDUCTION(__reduce_add_sync, a + b)
ANYROC_REDUCTION(__reduce_min_sync, b < a ? b : a)
ANYROC_REDUCTION(__reduce_max_sync, a < b ? b : a)
ANYROC_REDUCTION(__reduce_and_sync, (a & b))
ANYROC_REDUCTION(__reduce_or_sync, a | b)
ANYROC_REDUCTION(__reduce_xor_sync, a ^ b)
#undef ANYROC_REDUCTION

#endif

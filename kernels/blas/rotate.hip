// Applies a rotation to a batch of vector pairs. A task is 16 bytes of x and 16 of y, and tasks are
// numbered through the whole batch, so that short vectors fill blocks as well as long ones do.

struct Vectors {
    Operand start;
    i64 first, increment;

    template <typename Element>
    INLINE Element* of(u64 member) const {
        return start.of<Element>(member) + first;
    }
};

template <typename Stored, int VALUE_BYTES>
struct Rotation {
    Vectors x, y;
    u64 length, members, tasks_per_member;
    // In members, or 0 where there are no arrays of pointers.
    u64 lookahead;
    // If their address is null, the coefficients were on the host and have come in `values`.
    Operand coefficients[2];
    u64 values_per_member;
    Stored values[VALUE_BYTES / sizeof(Stored)];
};

template <typename Element>
struct Pack {
    static constexpr int LENGTH = 16 / sizeof(Element);
    Element at[LENGTH];
};

struct alignas(16) Wide {
    u32 words[4];
};

template <typename Mix, typename Element>
INLINE void rotate_pack(const Mix& mix, Element* x, Element* y, u64 pack) {
    Wide &x_bits = reinterpret_cast<Wide*>(x)[pack], &y_bits = reinterpret_cast<Wide*>(y)[pack];
    auto xs = same_bits<Pack<Element>>(x_bits), ys = same_bits<Pack<Element>>(y_bits);
    UNROLL for (int k = 0; k < xs.LENGTH; ++k) mix(xs.at[k], ys.at[k]);
    x_bits = same_bits<Wide>(xs), y_bits = same_bits<Wide>(ys);
}

// A pack's worth of elements that lie `step` apart, so that neighbouring threads take neighbours.
template <typename Mix, typename Element, typename Arguments>
INLINE void rotate_spread(const Mix& mix, Element* x, Element* y, const Arguments& a, i64 start,
                          i64 step) {
    // More at a time would take registers that the other ways to rotate need for more blocks.
    constexpr int PACK = Pack<Element>::LENGTH, GROUP = PACK < 4 ? PACK : 4;
    const i64 x_step = step * a.x.increment, y_step = step * a.y.increment;
    DO_NOT_UNROLL for (int done = 0; done < PACK; done += GROUP, start += GROUP * step) {
        Element *own_x = x + start * a.x.increment, *own_y = y + start * a.y.increment;
        const i64 left = a.length - start;
        Element xs[GROUP] = {}, ys[GROUP] = {};
        UNROLL for (int k = 0; k < GROUP; ++k) {
            if (k * step < left) xs[k] = own_x[k * x_step], ys[k] = own_y[k * y_step];
        }
        UNROLL for (int k = 0; k < GROUP; ++k) mix(xs[k], ys[k]);
        UNROLL for (int k = 0; k < GROUP; ++k) {
            if (k * step < left) own_x[k * x_step] = xs[k], own_y[k * y_step] = ys[k];
        }
    }
}

// A block's share of a vector, as the scalars that it is made of. Threads take them in turn from
// the first whole cache line on, and then come round to the start, so that warps touch whole lines.
template <typename Scalar>
struct Tile {
    static constexpr u32 LINE_BYTES = 128, TURNS = 16 / sizeof(Scalar);

    Scalar* const start;
    const u32 count;
    Wide* const copy;
    const u32 first =
        -u32(reinterpret_cast<u64>(start)) % LINE_BYTES / sizeof(Scalar) + threadIdx.x;

    // Only the last turn can come round, so the others share one address.
    INLINE u64 index(u32 turn) const {
        return turn + 1 < TURNS ? u64(first) + turn * THREADS
                                : (first + turn * THREADS) % (TURNS * THREADS);
    }

    INLINE Pack<Scalar> load() const {
        Pack<Scalar> loaded = {};
        UNROLL for (u32 k = 0; k < TURNS; ++k) {
            if (u32(index(k)) < count) loaded.at[k] = start[index(k)];
        }
        return loaded;
    }

    INLINE void share(Pack<Scalar> loaded) const {
        UNROLL for (u32 k = 0; k < TURNS; ++k) reinterpret_cast<Scalar*>(copy)[index(k)] =
            loaded.at[k];
    }

    INLINE void store() const {
        UNROLL for (u32 k = 0; k < TURNS; ++k) {
            if (u32(index(k)) < count)
                start[index(k)] = reinterpret_cast<const Scalar*>(copy)[index(k)];
        }
    }
};

// For vectors at any addresses. The whole block takes part, and pairs them up in shared memory.
template <typename Mix, typename Element>
INLINE void rotate_tile(const Mix& mix, Element* x, Element* y, u32 length, Wide* shared) {
    using Scalar = typename Mix::Stored;
    const u32 count = length * (sizeof(Element) / sizeof(Scalar));
    const Tile<Scalar> xs{reinterpret_cast<Scalar*>(x), count, shared};
    const Tile<Scalar> ys{reinterpret_cast<Scalar*>(y), count, shared + THREADS};
    const auto loaded_x = xs.load(), loaded_y = ys.load();
    xs.share(loaded_x), ys.share(loaded_y);
    __syncthreads();
    rotate_pack(mix, reinterpret_cast<Element*>(xs.copy), reinterpret_cast<Element*>(ys.copy),
                threadIdx.x);
    __syncthreads();
    xs.store(), ys.store();
}

// For what follows the last whole pack, and for increments of zero, where each step needs the last.
template <typename Mix, typename Element, typename Arguments>
INLINE void rotate_in_turn(const Mix& mix, Element* x, Element* y, const Arguments& a, i64 start) {
    const i64 length = a.length;
#pragma unroll 1
    for (i64 i = start; i < length; ++i) mix(x[i * a.x.increment], y[i * a.y.increment]);
}

template <typename Mix, typename Arguments>
INLINE Mix mix_of(const Arguments& a, u64 member) {
    using Stored = typename Mix::Stored;
    const Operand &first = a.coefficients[0], &second = a.coefficients[1];
    // A constant index lets the compiler read the values straight from the arguments.
    constexpr bool ONE_SET = sizeof a.values < 10 * sizeof(double);
    const Stored* values = a.values + (ONE_SET ? 0 : member * a.values_per_member);
    // Given a choice of pointers instead, AMD's compiler would copy the values to scratch memory.
    Mix mix(values, values + 1);
    if (first.address) mix = Mix(first.of<Stored>(member), second.of<Stored>(member));
    return mix;
}

template <typename Mix, typename Element, typename Arguments>
INLINE void rotate(const Arguments& a, u64 task) {
    HIP_DYNAMIC_SHARED(Wide, shared)
    constexpr u64 PACK = Pack<Element>::LENGTH;
    const u64 step = a.tasks_per_member;
    const u64 member = a.members == 1 ? 0 : task / step, part = task - member * step;
    if (part == 0 && a.lookahead && member + a.lookahead < a.members) {
        a.x.start.prefetch(member + a.lookahead);
        a.y.start.prefetch(member + a.lookahead);
    }
    Element *x = a.x.template of<Element>(member), *y = a.y.template of<Element>(member);
    const Mix mix = mix_of<Mix>(a, member);
    if (mix.is_identity) return;

    // Only here is it known how the members of an array of pointers are aligned.
    const u32 low_bits = reinterpret_cast<u64>(x) | reinterpret_cast<u64>(y);
    const bool contiguous = a.x.increment == 1 && a.y.increment == 1;
    if (contiguous && low_bits % 128 != 0 && step % THREADS == 0) {
        const u64 first = (part - threadIdx.x) * PACK, left = a.length - first;
        rotate_tile(mix, x + first, y + first, left < THREADS * PACK ? left : THREADS * PACK,
                    shared);
    } else if (contiguous && low_bits % 16 == 0) {
        const u64 packs = a.length / PACK;
        if (part < packs) rotate_pack(mix, x, y, part);
        if (part == 0) rotate_in_turn(mix, x, y, a, packs * PACK);
    } else if (a.x.increment == 0 || a.y.increment == 0) {
        rotate_in_turn(mix, x, y, a, 0);
    } else {
        rotate_spread(mix, x, y, a, part, step);
    }
}

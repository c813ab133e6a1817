// What the general kernel is told: a pass as a list of phases, with a barrier after each. These are
// the same stages and operations that a specialised kernel has as template arguments.
//
// src/fft/gpu/general/phase.rs has the same structs, and writes the enums in front of this file.

// Divides any index by a multiplication.
struct Divisor {
    int value;
    u32 multiplier, shift;

    INLINE operator int() const { return value; }
};

INLINE int quotient(int index, const Divisor& divisor) {
    return static_cast<u64>(static_cast<u32>(index)) * divisor.multiplier >> divisor.shift;
}

struct AnyNest {
    i64 strides[MAX_LOOPS];
    Divisor lens[MAX_LOOPS];
    i64 count;

    OUT_OF_LINE i64 at(int index) const {
        i64 offset = 0;
        DO_NOT_UNROLL for (int loop = 0; loop < static_cast<int>(count); ++loop) {
            const int outer = quotient(index, lens[loop]);
            offset += (index - outer * lens[loop]) * strides[loop];
            index = outer;
        }
        return offset;
    }
};

// Offsets count reals, in the tile too.
struct PlaceFacts {
    AnyNest lines;
    i64 stride, gap;
    Memory memory;
    Parts parts;
    Scaling scaling;
    bool is_narrow;
    u32 unused;
};

// The roots 0, step, 2 step... of an order, which a specialised kernel has as constants.
struct RootsFacts {
    int count, step, order;
};

struct AnyOperation {
    const void* table;
    int weight, count;  // Of its extent.
    Divisor span;       // Or a Factor's length, or an OuterTwiddle's order.
    int steps[2];       // A Factor's.
    Code code;
    bool placed;
    unsigned short unused;
};

struct Phase {
    // As in `Shape`, with `Consecutive` rows, or `Mirrored` ones if `mirror_width` is not 0.
    AnyNest positions;
    Divisor step, rows, mirrored_pairs;
    int radix, lines_per_unit, mirror_width, along;
    int held_points;  // By each butterfly: its own, and any spare ones.
    int operation_count, side_by_side;
    // The half turns of a real transform, and the roots of a large prime factor of the radix.
    RootsFacts roots[2];
    PlaceFacts source, target;
    AnyOperation operations[MAX_OPERATIONS];
};

struct Sizes {
    int units, tile_units, blocks;
    // A block keeps its tile, and then two lists of roots, its origins and the held points. Shared
    // memory has all of that, or just the tile, or nothing, and the rest is in the overflow.
    int tile_points, origin_points, shared_points, overflow_points;
};

struct GeneralArguments {
    const Phase* phases;
    void* from[2];
    void* to[2];
    void* overflow;
    double scale;
    int phase_count;
    Sizes sizes;
};

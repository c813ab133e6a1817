// A problem whose sides are cut into bricks, and seeded draws of those.
#pragma once

#include "fft/problem.h"
#include "support/random.h"

// Each list has an entry for every axis, and then one for the batch.
struct Brick {
    Sizes lower, upper, strides = {};
    int rank = 0, device = 0;
};

// With no bricks, a side has the problem's own layout.
using Field = std::vector<Brick>;

struct Split {
    Problem problem;
    Field input, output;
    // Whether each side goes through a `Negator`.
    bool loads = false, stores = false;
};

// The elements of a side along each axis, and then the batch.
Sizes input_shape(const Problem& problem);
Sizes output_shape(const Problem& problem);

// Packed slabs of `shape` along `dim`: one for each device of each rank.
Field slabs(const Sizes& shape, size_t dim, int ranks, int devices = 1);

Field on_one_device(Field field);

// Any transform, as slabs, pencils, blocks or irregular bricks, with any strides and owners. Only
// `may_lack_field` lets a side be one array.
Split random_split(Random& random, int ranks, int devices, bool may_lack_field);

std::ostream& operator<<(std::ostream& out, const Split& split);

// Planning and running a split, on one process or together with others.
#pragma once

#include <functional>

#include "distributed/split.h"
#include "fft/handles.h"
#include "fft/reference.h"

struct World {
    int rank = 0, size = 1;
    // Points to an MPI_Comm. Null for a process on its own.
    void* communicator = nullptr;
    // Replaces rank 0's values with the sums over all ranks.
    std::function<void(Signal&)> add_up = [](Signal&) {};
};

// With this rank's bricks.
Description describe(const Split& split, const World& world = {});

// Runs each split on noise. Its result must be within the error bound of one device's, and it may
// write nothing but its output.
void check_splits(const std::vector<Split>& splits, const World& world = {});

// `count` of them, unless --random-cases says otherwise.
void check_random_splits(size_t count, int devices, const World& world = {});

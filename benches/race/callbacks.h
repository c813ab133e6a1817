// What a case with callbacks gives every contestant: a window on load, and a filter on store.
#pragma once

#include <string>

#include "race/machine.h"

struct FftProblem;

struct Callbacks {
    // Has `load` and `store` as cuFFT asks for them, and `c_load` and `c_store` as rocFFT does.
    std::string bitcode;
    // Each has a factor for every element of one transform, and serves the whole batch.
    size_t window_bytes, filter_bytes;
    Buffer window, filter;

    explicit Callbacks(const FftProblem& problem);
};

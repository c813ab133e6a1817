// What a case with callbacks gives every contestant: a window on load, and a filter on store.
#pragma once

#include <string>

#include "race/machine.h"

struct FftProblem;

struct Callbacks {
    // The bitcode has `name` as cuFFT asks for it, and `c_name` as rocFFT does.
    struct Code {
        std::string name, bitcode;
    };

    // Apart, since cuFFT would link shared code into one kernel twice.
    Code load, store;
    // Each has a factor for every element of one transform, and serves the whole batch.
    size_t window_bytes, filter_bytes;
    Buffer window, filter;

    explicit Callbacks(const FftProblem& problem);
};

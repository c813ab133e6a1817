#pragma once

#include "race/machine.h"

// From an idle device until it is idle again.
inline double wall_ms(const Action& run) {
    finish();
    return host_us([&] {
               run();
               finish();
           }) /
           1e3;
}

// The median time of a call that reads and writes `bytes` in all.
inline double time_us(
    size_t bytes, const Action& run, const Action& reset = [] {}) {
    constexpr int warm_ups = 2;
    constexpr double slow_sample_ms = 20;
    const int calls = calls_per_sample(bytes);
    const auto sample = [&] {
        for (int call = 0; call < calls; ++call) run();
    };
    reset();
    const int samples = wall_ms(sample) > slow_sample_ms ? 5 : 25;
    const std::vector<double> times = time_samples(warm_ups + samples, sample, reset);
    return median({times.begin() + warm_ups, times.end()}) / calls;
}

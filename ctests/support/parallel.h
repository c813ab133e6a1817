// Runs independent jobs side by side: on a GPU most of a job is compiling its kernels.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "support/options.h"

// Capped, since a job may hold gigabytes.
inline size_t worker_count() {
    return options().trace ? 1 : std::clamp(std::thread::hardware_concurrency(), 1u, 16u);
}

// Calls job(0) to job(count - 1). An exception reaches the caller once all threads are done.
template <typename Job>
void in_parallel(size_t count, const Job& job) {
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t index = next++; index < count; index = next++) job(index);
    };
    std::vector<std::future<void>> workers(std::min(worker_count(), count));
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.get();
}

// Calls every job on a thread of its own.
template <typename Job>
void all_at_once(size_t count, const Job& job) {
    std::vector<std::future<void>> jobs;
    for (size_t index = 0; index < count; ++index)
        jobs.push_back(std::async(std::launch::async, job, index));
    for (auto& started : jobs) started.get();
}

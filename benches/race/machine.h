// What the race needs of the machine it runs on. cpu/ and gpu/ each define all of it.
#pragma once

#include <memory>
#include <string>

#include "race/cases.h"
#include "race/result.h"
#include "race/support.h"

// Points our library at this machine, and returns its description with the peers' versions.
std::string open_machine();

// Cuts a case down to what suits this machine.
Case fitted(Case c);
Result race(const Case& c);

// The stream that all work goes to.
void* work_stream();
// Waits for all work. Throws if the device has faulted.
void finish();

using Buffer = std::unique_ptr<void, void (*)(void*)>;
Buffer allocate(size_t bytes);

void copy(void* to, const void* from, size_t bytes);
// Fills with NaN, so that output left unwritten fails the comparison.
void poison(void* data, size_t bytes);
// Fills with numbers of `width` bytes, uniform within `scale` / 2 of zero, the same on each call.
void randomize(void* data, size_t bytes, size_t width, double scale = 1);

// Of every `pitch` numbers, the first `used` are data and the rest padding.
struct Rows {
    size_t used = 1, pitch = 1;
};
double relative_l2(const void* got, const void* want, size_t bytes, size_t width, Rows rows = {});

// How many calls make a sample, for a call that reads and writes `bytes` in all.
int calls_per_sample(size_t bytes);
// Times `count` samples in microseconds. `reset` runs, untimed, before each.
std::vector<double> time_samples(int count, const Action& sample, const Action& reset);

// The fastest copy that reads and writes `bytes` in all.
double copy_floor_us(size_t bytes);

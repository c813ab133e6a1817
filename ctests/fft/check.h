// What tests assert about whole problems.
#pragma once

#include <vector>

#include "fft/handles.h"
#include "fft/reference.h"

// Plans and runs each problem on noise, on all cores, and checks its accuracy, its work memory and
// that it writes only its output. A failure prints the flags that rerun that case alone.
void check_all(const std::vector<Problem>& problems);

// Checks that `plan`, however it was made, solves `problem`.
void expect_solves(const Plan& plan, const Problem& problem);

// Checks a known answer, with one signal for each transform of the batch.
void expect_answer(const Problem& problem, const std::vector<Signal>& inputs,
                   const std::vector<Signal>& answers);

// What the CPU race uses beyond race/machine.h.
#pragma once

#include "race/fft_problem.h"

// For us, for FFTW and for the floor.
int thread_count();

// Readies FFTW's threads, and returns its name and version.
std::string open_fftw();
Result race_fftw(const FftProblem& problem);

// What the CPU race uses beyond race/machine.h.
#pragma once

#include "race/fft_problem.h"

// For us, for FFTW and for the floor.
int thread_count();

// Loads FFTW, and MKL if it is in $PEERS, and returns their names and versions.
std::string open_peers();
Result race_peers(const FftProblem& problem);

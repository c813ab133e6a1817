// The peers of the FFT race on the CPU. Both are opened at run time.
#pragma once

#include "race/fft.h"

// Each loads its library, and returns its name and version.
// FFTW and its wisdom come from `folder`. If that is empty, the system's FFTW starts afresh.
std::string open_fftw(const std::string& folder);
std::string open_mkl(const std::string& path);

// With FFTW_MEASURE, and with FFTW_ESTIMATE.
Planner fftw_planner(int threads);
Planner quick_fftw_planner();
// Measuring takes most of a first race, so what it found is kept for the next.
void save_fftw_wisdom(size_t width);

Planner mkl_planner(int threads);

// How long MKL's threads spin after a call. Ours stop sooner.
inline constexpr std::chrono::milliseconds mkl_spin{20};

// Valid problems drawn from the whole of rocFFT's space.
#pragma once

#include <cstdint>

#include "fft/problem.h"

// Consecutive indices go through the classes of lengths in turn, so that a small sample has each.
// A problem has at most about `max_points` points, its batch included; most have far fewer.
Problem random_problem(uint64_t seed, size_t index, size_t max_points);

// Pearson's test of a sample against the law of the call that drew it.
#pragma once

#include "rand/call.h"
#include "rand/sample.h"

// The statistic as a fraction of a limit that a true sample exceeds with a chance under 1e-9.
// It is infinite if a value cannot occur at all.
double misfit(const Call& call, const std::vector<double>& values);

// One value in 12 becomes the larger of itself and another, which tilts the density by 8%.
std::vector<double> skewed(std::vector<double> values);

double poisson_probability(double lambda, double k);

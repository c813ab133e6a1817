#include "rand/fit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>

#include "rand/functions.h"
#include "support/options.h"
#include "support/random.h"

double poisson_probability(double lambda, double k) {
    int sign;
    return std::exp(k * std::log(lambda) - lambda - lgamma_r(k + 1, &sign));
}

namespace {

// A cumulative distribution. That of an integer k is spread evenly over k - 0.5 to k + 0.5.
using Law = std::function<double(double)>;

Law poisson_law(double lambda) {
    const double reach = 10 * std::sqrt(lambda) + 10;
    const double first = std::floor(std::max(0.0, lambda - reach));
    std::vector<double> below = {0};
    for (double k = first; k < lambda + reach; ++k)
        below.push_back(below.back() + poisson_probability(lambda, k));
    return [=](double x) -> double {
        const double place = x + 0.5 - first;
        if (!(place >= 0 && place < below.size() - 1)) return NAN;
        const size_t cell = place;
        return std::lerp(below[cell], below[cell + 1], place - cell);
    };
}

Law law_of(const Call& call) {
    if (call.name == "poisson") return poisson_law(call.real(0));
    if (call.name.starts_with("uniform")) return [](double x) { return x; };
    if (element_of(call)->is_integer)
        return [range = std::exp2(8 * element_of(call)->bytes)](double x) {
            return (x + 0.5) / range;
        };
    const Law normal = [mean = call.real(0), stddev = call.real(1)](double x) {
        return std::erfc((mean - x) / stddev / std::numbers::sqrt2) / 2;
    };
    if (call.name.starts_with("normal")) return normal;
    return [normal](double x) { return x > 0 ? normal(std::log(x)) : NAN; };
}

// The width of the interval that rounds to `value`, where it is wide enough to matter.
double spacing(Element element, double value) {
    if (element.is_integer) return 1;
    return element.is_half() ? std::ldexp(1, std::max(std::ilogb(value), -14) - 10) : 0;
}

}  // namespace

// Each value is moved at random within its spacing, so that one continuous test serves every type.
double misfit(const Call& call, const std::vector<double>& values) {
    constexpr int bins = 64;
    const Element element = *element_of(call);
    const Law law = law_of(call);
    Random random(options().seed);
    std::array<double, bins> counts = {};
    for (const double value : values) {
        const double rank = law(value + (random.fraction() - 0.5) * spacing(element, value));
        if (!std::isfinite(value) || std::isnan(rank)) return INFINITY;
        ++counts[static_cast<size_t>(std::clamp(rank * bins, 0.0, bins - 1.0))];
    }
    const double expected = static_cast<double>(values.size()) / bins;
    double statistic = 0;
    for (const double count : counts)
        statistic += (count - expected) * (count - expected) / expected;
    // Laurent and Massart's bound on the tail of chi-squared.
    const double freedom = bins - 1, surprise = std::log(1e9);
    return statistic / (freedom + 2 * std::sqrt(freedom * surprise) + 2 * surprise);
}

std::vector<double> skewed(std::vector<double> values) {
    Random random(options().seed, 1);
    const auto any = [&]() -> double& { return values[random.between(0, values.size() - 1)]; };
    for (size_t change = 0; change < values.size() / 12; ++change) {
        double& value = any();
        value = std::max(value, any());
    }
    return values;
}

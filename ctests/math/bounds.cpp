// Measures rough and fine values against precise ones. Correct rounding rests on their bounds, and
// a result would show a broken bound only once in millions of arguments.

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "math/plan.h"
#include "math/reference.h"

namespace {

using namespace anyroc::ocml;

Scaled as_scaled(double y) { return {{y, 0}, 0}; }
Scaled as_scaled(Pair y) { return {y, 0}; }
Scaled as_scaled(Scaled y) { return y; }

double relative_error(Scaled y, Scaled precise) {
    y.exponent -= precise.exponent;
    return std::abs((unscaled(y) - precise.value).hi / precise.value.hi);
}

// NaN where there is nothing to measure.
template <typename F>
double float_error(Arguments arguments) {
    const auto error = [](auto... x) {
        const double y = F::rough(x...);
        return std::isnormal(float(y)) ? relative_error(as_scaled(y), as_scaled(F::precise(x...)))
                                       : NAN;
    };
    const double x = value_of(arguments.x, 32), y = value_of(arguments.y, 32);
    if constexpr (requires { F::rough(x); }) {
        return error(x);
    } else {
        return error(x, y);
    }
}

template <typename F>
double double_error(Arguments arguments) {
    const double x = value_of(arguments.x, 64);
    return std::isnormal(F::f64(x))
               ? relative_error(as_scaled(F::fine(x)), as_scaled(F::precise(x)))
               : NAN;
}

struct Measure {
    const char* label;
    double (*error)(Arguments);
};

#define ROUGH(name, F) \
    { #name "_f32", float_error < F> }
#define BOTH(name, F) \
    ROUGH(name, F), { #name "_f64", double_error < F> }

// clang-format off
const Measure measures[] = {
    BOTH(acos, Acos), ROUGH(acosh, Acosh), BOTH(asin, Asin), ROUGH(asinh, Asinh), ROUGH(atan, Atan),
    ROUGH(atan2, Atan2), ROUGH(atanh, Atanh), BOTH(cbrt, Cbrt), BOTH(cos, Cos), ROUGH(cosh, Cosh),
    ROUGH(cospi, Cospi), ROUGH(erf, Erf), BOTH(exp, Exp), BOTH(exp10, Exp10), BOTH(exp2, Exp2),
    BOTH(expm1, Expm1), ROUGH(hypot, Hypot), BOTH(log, Log), BOTH(log10, Log10), BOTH(log1p, Log1p),
    BOTH(log2, Log2), ROUGH(pow, Pow), BOTH(sin, Sin), ROUGH(sinh, Sinh), ROUGH(sinpi, Sinpi),
    BOTH(tan, Tan), ROUGH(tanh, Tanh),
};
// clang-format on

// Over the function's moderate range.
double worst_error(const Measure& measure, const Function& function, const Request& request) {
    double worst = 0;
    for (const Inputs& inputs : inputs_for(function, request, {}))
        for (uint64_t i = 0; i < inputs.count; ++i) {
            const Arguments arguments = inputs[i];
            const double x = value_of(arguments.x, function.width);
            if (x >= function.low && x <= function.high)
                worst = std::fmax(worst, measure.error(arguments));
        }
    return worst;
}

}  // namespace

int main(int argc, char** argv) {
    const Request request = parse_request(argc, argv);
    int failed = 0;
    for (size_t index : chosen_functions(request))
        for (const Measure& measure : measures) {
            const Function& function = functions[index];
            if (std::string(measure.label) != function.label) continue;
            const double worst = worst_error(measure, function, request);
            // Samples miss the very worst, so they must leave a factor of two.
            const bool passed =
                worst > 0 && 2 * worst < (function.width == 32 ? rough_error : fine_error);
            failed += !passed;
            std::printf("%-10s 2^%.1f%s\n", function.label, std::log2(worst),
                        passed ? "" : "  FAILED");
        }
    return failed != 0;
}

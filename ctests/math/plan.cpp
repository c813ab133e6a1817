#include "math/plan.h"

#include <fnmatch.h>

#include <cstdlib>
#include <iostream>

#include "support/text.h"

Request parse_request(int argc, char** argv) try {
    Request request;
    for (int i = 1; i < argc; ++i) {
        const auto [flag, value] = split_assignment(lower_case(argv[i]));
        if (flag == "--samples") {
            request.samples = parse_number<uint64_t>(value);
        } else if (flag == "--seed") {
            request.seed = parse_number<uint64_t>(value);
        } else if (flag == "--match") {
            request.match = value;
        } else if (flag == "--sweep" && value.empty()) {
            request.sweep = true;
        } else {
            throw std::invalid_argument(text("unknown flag ", argv[i]));
        }
    }
    if (chosen_functions(request).empty())
        throw std::invalid_argument(text("no function matches ", request.match));
    return request;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\nUsage: " << argv[0]
              << " [--match=GLOB] [--samples=N] [--seed=N] [--sweep]\n";
    std::exit(2);
}

std::vector<size_t> chosen_functions(const Request& request) {
    std::vector<size_t> chosen;
    for (size_t i = 0; i < std::size(functions); ++i)
        if (fnmatch(request.match.c_str(), functions[i].label, FNM_EXTMATCH) == 0)
            chosen.push_back(i);
    return chosen;
}

std::vector<Inputs> inputs_for(const Function& function, const Request& request,
                               const std::vector<Arguments>& edges) {
    const auto set = [&](Kind kind, uint64_t count) {
        const uint64_t seed = scramble(scramble(request.seed) + uint64_t(kind));
        return Inputs{kind,           count,        seed,          function.width,
                      function.arity, function.low, function.high, edges.data()};
    };
    if (function.arity * function.width <= (request.sweep ? 32 : 16))
        return {set(Kind::every, uint64_t{1} << function.width)};
    return {set(Kind::listed, edges.size()), set(Kind::bits, request.samples),
            set(Kind::moderate, request.samples), set(Kind::near, request.samples)};
}
